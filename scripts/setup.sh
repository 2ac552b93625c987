#!/usr/bin/env bash
# Install what a checkout lacks: Python 3.15, Octave, libseccomp and .venv.
# PYTHON chooses the Python. With --dev, also install what the tests need.
set -euo pipefail
cd "$(dirname "$0")/.."
version=$(<.python-version)
dev=
[[ ${1:-} != --dev ]] || dev=yes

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

# find_python VERSION CANDIDATE...: set $python to the first that is as new, and can make a venv.
find_python() {
  local check="import ensurepip, sys; sys.exit(sys.version_info < (${1/./, }))"
  for python in "${@:2}"; do
    "$python" -c "$check" 2>/dev/null && return
  done
  return 1
}

# Few systems package Python 3.15, so an older one fetches it from conda-forge, into .python.
install_python() {
  if ! find_python 3.10 python3 /usr/bin/python3; then
    if has apt-get; then install_package python3-venv; else install_package python3; fi
    hash -r
    find_python 3.10 python3 /usr/bin/python3 ||
      fail "grade needs Python $version. Install it, and set PYTHON to its path."
  fi
  echo "Installing Python $version in .python"
  PYTHON=$python bash grader/authoring/gradescope/conda_install.sh .python "python=$version"
  python=.python/bin/python
}

if [[ ${PYTHON:-} ]]; then
  find_python "$version" "$PYTHON" || fail "$PYTHON is not Python $version or later with venv."
else
  find_python "$version" .venv/bin/python .python/bin/python "python$version" python3 ||
    install_python
fi

has "${OCTAVE_EXECUTABLE:-octave-cli}" || has octave || install_package octave
if [[ $OSTYPE == linux* ]]; then
  "$python" -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null ||
    install_package libseccomp2
fi

if [[ $dev ]] && has apt-get; then
  has git || install_package git
  has chromium || install_package chromium
  # The Gradescope tests start from the system's own Python, as its image does.
  /usr/bin/python3 -c 'import ensurepip' 2>/dev/null || install_package python3-venv
fi

if ! .venv/bin/python -c "import pip, sys; sys.exit(sys.version_info < (${version/./, }))" \
  2>/dev/null; then
  "$python" -m venv --clear .venv
fi
stamp=.venv/installed${dev:+-dev}.toml
if ! cmp -s pyproject.toml "$stamp"; then
  .venv/bin/python -m pip install --quiet --editable ".[octave${dev:+,dev}]"
  cp pyproject.toml "$stamp"
fi
