"""Grade from where a student works: Octave's prompt, and a notebook."""
