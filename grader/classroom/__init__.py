"""Grade a whole class, from the LMS's download to the gradebook."""
