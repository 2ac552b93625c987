"""Find the graded functions among the files of one hand-in."""
