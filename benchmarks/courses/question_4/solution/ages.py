def sort_age(lst):
    """Return the (gender, age) pairs, the oldest first. No two have the same age."""
    return sorted(lst, key=lambda person: -person[1])
