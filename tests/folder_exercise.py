"""The files of a small exercise that is a folder, and a right answer to it in each language."""

FOLDER_EXERCISE = {
    "exercise.toml": """
title = "Norms"

[[part]]
setup = "x = randn(1, 6) - 1;"
call = "total = taxicab(x)"
points = 8
""",
    "solution/taxicab.m": """function total = taxicab(x)
  % Return the sum of the magnitudes of the entries of x.
  total = norm(x, 1);
end
""",
}
FOLDER_ANSWERS = {
    "python": {"taxicab.py": "def taxicab(x):\n    return (abs(x)).sum()\n"},
    "octave": {"taxicab.m": "function total = taxicab(x)\n  total = sum(abs(x));\nend\n"},
}
