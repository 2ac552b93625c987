.PHONY: demo test setup

demo: setup
	.venv/bin/grade ex1 examples/python/right.py
	@echo
	@# This one has mistakes on purpose, so its status is 1.
	.venv/bin/grade ex1 examples/octave/partly-wrong/; test $$? -eq 1

test: setup
	PATH="$(CURDIR)/.venv/bin:$$PATH" .venv/bin/pytest -n auto

setup:
	@bash scripts/setup.sh
