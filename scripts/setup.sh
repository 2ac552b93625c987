#!/usr/bin/env bash
# Install what a checkout lacks: Python, Octave, libseccomp and .venv. PYTHON chooses the Python.
# Arguments name further programs to install.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$1" >&2
  exit 2
}

install_package() {
  echo "Installing $1"
  if has apt-get && { ((EUID == 0)) || has sudo; }; then
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    # One unreachable source fails the update, though the package may well be had.
    [[ ${updated:-} ]] || "${as_root[@]}" apt-get update -q || true
    updated=yes
    "${as_root[@]}" apt-get install -q -y --no-install-recommends "$1"
  elif [[ $OSTYPE == darwin* ]] && has brew; then
    brew install "$1"
  else
    fail "That takes apt with root or sudo, or Homebrew on macOS. Install $1 and run this again."
  fi
}

find_python() {
  for python in ${PYTHON:-.venv/bin/python python3 python3.14 python3.13 python3.12 python3.11}; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
  done
  return 1
}

makes_venvs() { "$1" -c 'import ensurepip' 2>/dev/null; }

for program in "$@"; do
  has "$program" || install_package "$program"
done

find_python || [[ ${PYTHON:-} ]] || install_package python3
find_python || [[ ${PYTHON:-} ]] || install_package python3.11 || true # Ubuntu 22.04 has 3.10
find_python || fail "grade needs Python 3.11 or later. Install one, and set PYTHON to its path."
makes_venvs "$python" ||
  install_package "$("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"

has "${OCTAVE_EXECUTABLE:-octave-cli}" || has octave || install_package octave
if [[ $OSTYPE == linux* ]]; then
  "$python" -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null ||
    install_package libseccomp2
fi

# The Gradescope tests build on the system's Python. That is not worth a password to a student.
if has apt-get && { ((EUID == 0)) || [[ ${CI:-} ]]; }; then
  makes_venvs /usr/bin/python3 || install_package python3-venv
fi

if ! cmp -s pyproject.toml .venv/installed.toml; then
  [[ -x .venv/bin/pip ]] || "$python" -m venv .venv
  .venv/bin/python -m pip install --quiet --editable '.[dev]'
  cp pyproject.toml .venv/installed.toml
fi
