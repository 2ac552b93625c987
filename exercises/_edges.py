"""Notes on the edge cases that several exercises share."""

SINGLE_ROW = (
    "It is wrong when there is only one row. Given a single row, Octave's sum and mean work "
    "across it unless told a dimension, as in sum(A, 1); in NumPy, squeeze drops that axis."
)
WIDE = (
    "It is wrong when X has more columns than rows. In Octave, length(X) is the longer side; "
    "size(X, 1) is the number of rows."
)
