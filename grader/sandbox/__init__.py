"""Linux confinement: which files, which system calls, which user, and how much."""
