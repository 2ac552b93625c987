"""Values as a stream of doubles, which any language can write and which nothing evaluates.

A frame answers one batch: its length, its serial number, then an outcome for each call.

    outcome   RETURNED n value*n printed changed  |  RAISED text printed
    value     a Tag, then what its comment lists
    text      a length, and that many bytes of UTF-8
    shape     a number of dimensions, and the size of each

`printed` is a text, and `changed` a count with that many positions. An error's text holds its
type, its message, and each frame's file and line, with SEPARATOR between them.
"""

from enum import IntEnum

RETURNED, RAISED = range(2)
SEPARATOR = "\x1f"
MAX_FRAME_BYTES = 64 * 2**20

# In the order of their codes. Those of 64 bits are sent as two halves, the low one first.
NUMBER_CLASSES = (
    "float64", "bool", "complex128", "float32", "complex64",
    "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64",
)  # fmt: skip


class Tag(IntEnum):
    ARRAY = 0  # class, shape, entries by column; complex ones as real and imaginary in turn
    NOTHING = 1
    TEXT = 2  # text
    CELLS = 3  # shape, values by column
    STRUCTS = 4  # shape, values by column
    TEXT_ROWS = 5  # shape, values by column
    MAPPING = 6  # n, then a key and a value n times
    HANDLE = 7  # a mapping of its code by language, and one of its variables
    TOO_LARGE = 8
    OTHER = 9
    LIST = 10  # n, values
    TUPLE = 11  # n, values
    SET = 12  # n, values
    FLOAT = 13  # the number
    BOOL = 14  # 0 or 1
    INTEGER = 15  # text, in hexadecimal
    SCALAR = 16  # as ARRAY, for a number of another class
