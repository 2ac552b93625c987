"""The names inside a worker's folder, which both sides of the sandbox use."""

SETUP = "setup.json"  # for the host, which removes it
SCRATCH = "scratch"  # the student's code and working folder, emptied for every fork
ORDERS = "orders"  # numbered files of calls to make; read-only to the student
BELL = "bell"  # a byte here says that the next order is ready
REPLIES = "replies"  # frames of doubles; write-only to the student
PROGRAM = ".program"  # in SCRATCH: a Python submission's definitions

# A frame answers one batch: its length, its serial number, then one outcome per call.
# An outcome is RETURNED or SEQUENCE, a count and that many values; or RAISED, a length and bytes.
# A value is its kind, its number of dimensions, its shape and, for NUMBERS, its entries by column.
RETURNED, SEQUENCE, RAISED = range(3)
NUMBERS, NOTHING, TEXT, COMPLEX, TOO_LARGE, OTHER = range(6)
MAX_ENTRIES = 20_000
MAX_OUTPUTS = 8
SEPARATOR = "\x1f"  # between an error's type, its message, and each frame's file and line
