#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
# GRADESCOPE_ROOT, empty there, moves the whole layout into a folder for a trial.
set -euo pipefail
umask 022
autograder=${GRADESCOPE_ROOT:-}/autograder
runtime=${GRADESCOPE_ROOT:-}/opt/grade

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
  ca-certificates libseccomp2 octave python3-venv

# Student code can read the runtime, so only libraries go there. The grader stays in source.
cd "$autograder/source"
PYTHON=/usr/bin/python3 bash conda_install.sh "$runtime" python=3.15 pip
"$runtime/bin/python" -m pip install --no-cache-dir --root-user-action ignore -r requirements.txt
"$runtime/bin/python" -m compileall -q packages
PYTHONPATH=packages "$runtime/bin/python" -c \
  'from grader.authoring.gradescope.runner import check; check()'
