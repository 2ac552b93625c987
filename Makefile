.PHONY: demo test test-octave10 conformance benchmark setup setup-dev

demo: setup
	.venv/bin/grade ex1 examples/python/right.py
	@echo
	@# This one has mistakes on purpose, so its status is 1.
	.venv/bin/grade ex1 examples/octave/partly-wrong/; test $$? -eq 1

PYTEST = PATH="$(CURDIR)/.venv/bin:$$PATH" .venv/bin/pytest -n auto

test: setup-dev
	$(PYTEST)

# Every test with "octave" in its path, its name or a parameter, less those that build an image.
test-octave10: setup-dev .venv/octave10/bin/octave-cli
	OCTAVE_EXECUTABLE="$(CURDIR)/.venv/octave10/bin/octave-cli" \
		$(PYTEST) -k "octave and not test_gradescope"

.venv/octave10/bin/octave-cli: | setup-dev
	PYTHON=.venv/bin/python bash grader/authoring/gradescope/conda_install.sh .venv/octave10 octave=10

conformance: setup-dev
	$(PYTEST) tests/test_conformance.py --seeds 200

# The peers get an environment of their own, so that they add nothing to ours.
benchmark: setup-dev
	.venv/bin/python -m venv .venv/peers
	.venv/peers/bin/pip install --quiet numpy check50 otter-grader ipykernel
	.venv/bin/python benchmarks/speed.py --peers .venv/peers/bin

setup:
	@bash scripts/setup.sh

setup-dev:
	@bash scripts/setup.sh --dev
