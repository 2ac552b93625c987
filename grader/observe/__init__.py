"""Make calls to a program in the sandbox, and report what came of them."""
