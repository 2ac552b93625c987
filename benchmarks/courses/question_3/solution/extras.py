def remove_extras(lst):
    """Return a list of the first occurrence of each element, in order."""
    return list(dict.fromkeys(lst))
