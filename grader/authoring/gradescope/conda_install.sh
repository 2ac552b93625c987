#!/usr/bin/env bash
# conda_install.sh FOLDER PACKAGE...
# Install packages from conda-forge into FOLDER, on a machine that has no conda.
# It takes Python 3.10 or later with venv: python3, or the one that PYTHON names.
set -euo pipefail

tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
"${PYTHON:-python3}" -m venv "$tools"
"$tools/bin/python" -m pip install --quiet --no-compile --only-binary :all: 'py-rattler>=0.30.2'

"$tools/bin/python" - "$@" <<'PYTHON'
import asyncio
import os
import sys

import rattler


async def install(folder, *packages):
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=machine)
    await rattler.install(records, os.path.abspath(folder), show_progress=False)


asyncio.run(install(*sys.argv[1:]))
os._exit(0)  # all is done, and its Rust threads should not meet an interpreter shutting down
PYTHON
