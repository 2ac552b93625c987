"""Tools for those who write exercises and hand them out."""
