"""Load an exercise from a module, a folder or a pack, and get its cases from its oracle."""
