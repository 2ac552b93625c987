"""An autograder for Gradescope: `build` makes the zip, and `runner` grades from inside it."""

# Names inside the zip, which the builder writes and the runner reads.
EXERCISE_NAME = "exercise.txt"
SETTINGS = "grade.toml"
