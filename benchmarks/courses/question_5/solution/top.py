import heapq


def top_k(lst, k):
    """Return the k greatest values as a list, the greatest first."""
    return heapq.nlargest(k, lst)
