#!/bin/sh
# Installs into a folder the independent CAN readers that the tests compare against, and their linter.
# Usage: install-python-tools.sh FOLDER
set -eu
[ -x "$1/bin/ruff" ] || python3 -m pip install --quiet --disable-pip-version-check --root-user-action ignore \
    --upgrade --target "$1" cantools==45.1.0 python-can==4.6.1 'ruff>=0.14,<1'
