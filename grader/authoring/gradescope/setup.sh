#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
# GRADESCOPE_ROOT, empty there, moves the whole layout into a folder for a trial.
set -euo pipefail
umask 022
autograder=${GRADESCOPE_ROOT:-}/autograder
runtime=${GRADESCOPE_ROOT:-}/opt/grade

apt_install() {
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

apt-get update
apt_install ca-certificates libseccomp2 octave python3-venv
python=/usr/bin/python3
if ! $python -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  # Ubuntu 22.04 has 3.10, and a release candidate of 3.11 that serves if the PPA is down.
  apt_install gnupg software-properties-common
  add-apt-repository -y ppa:deadsnakes/ppa || echo "Going on with the system's own Python 3.11."
  apt_install python3.11-venv
  python=/usr/bin/python3.11
fi

# Student code can read the runtime, so only libraries go there. The grader stays in source.
$python -m venv "$runtime"
cd "$autograder/source"
"$runtime/bin/python" -m pip install --no-cache-dir -r requirements.txt
"$runtime/bin/python" -m compileall -q packages
PYTHONPATH=packages "$runtime/bin/python" -c \
  'from grader.authoring.gradescope.runner import check; check()'
