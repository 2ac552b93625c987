"""The NumPy functions of the Machine Learning Specialization, a module for each topic.

Names, argument order and outputs are those of its notebooks, and so are the conventions: vectors
are 1-D, indices count from 0, and X has no column of ones, since the bias b stands apart from the
weights w. Two labs use the same names for other functions, so import from the topic's module.

>>> from reference.specialization.linear import compute_cost
>>> compute_cost([2, 4, 6, 8], [7, 11, 15, 19], w=2, b=1)
2.0
"""
