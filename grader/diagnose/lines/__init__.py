"""Find the faulty line: by small edits to the code, and by tracing its values."""
