def search(x, seq):
    """Return the first place where x could be put into the sorted seq."""
    return sum(item < x for item in seq)
