#!/bin/sh
# Installs stb-tester into a folder, for the benchmarks. Its own requirements would bring a linter and a GUI.
# Usage: install-peers.sh FOLDER
set -eu
[ ! -d "$1/stbt_core" ] || exit 0
python3 -m pip install --quiet --disable-pip-version-check --root-user-action ignore --no-deps --target "$1" \
    stbt_core==34.12.0 opencv-python-headless==4.14.0.94 numpy==2.4.6
