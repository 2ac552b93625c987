"""What a student starts from: stubs, a handout, data and a script, or all of it as a notebook."""
