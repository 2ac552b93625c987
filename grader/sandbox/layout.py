"""The names inside a worker's folder, which both sides of the sandbox use."""

SETUP = "setup.json"  # for the host, which removes it
SCRATCH = "scratch"  # the student's code and working folder, emptied for every fork
ORDERS = "orders"  # numbered files of calls to make; read-only to the student
BELL = "bell"  # a byte here says that the next order is ready
REPLIES = "replies"  # frames of doubles; write-only to the student
PROGRAM = ".program"  # in SCRATCH: a Python submission's definitions
