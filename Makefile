.PHONY: demo test conformance benchmark setup

demo: setup
	.venv/bin/grade ex1 examples/python/right.py
	@echo
	@# This one has mistakes on purpose, so its status is 1.
	.venv/bin/grade ex1 examples/octave/partly-wrong/; test $$? -eq 1

test: setup
	PATH="$(CURDIR)/.venv/bin:$$PATH" .venv/bin/pytest -n auto

conformance: setup
	.venv/bin/pytest -n auto tests/test_conformance.py --seeds 200

# The peers get an environment of their own, so that they add nothing to ours.
benchmark: setup
	.venv/bin/python -m venv .venv/peers
	.venv/peers/bin/pip install --quiet numpy check50 otter-grader ipykernel
	.venv/bin/python benchmarks/speed.py --peers .venv/peers/bin

setup:
	@bash scripts/setup.sh
