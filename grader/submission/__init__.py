"""From paths and archives to the files of one hand-in."""
