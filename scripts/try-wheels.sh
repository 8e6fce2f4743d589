#!/bin/sh
# Installs the wheels into a fresh environment outside the checkout, and runs the demo and the Python tests there.
# Usage: try-wheels.sh FOLDER
set -eu
project=$(realpath "$(dirname "$0")/..")
wheels=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
python3 -m venv environment
environment/bin/pip install --quiet --disable-pip-version-check "$wheels"/*.whl \
    pytest robotframework pydantic openpyxl python-docx python-pptx
environment/bin/benchpilot demo >demo.log
tail -n 3 demo.log
unset PYTHONPATH
INSTALLED=1 BENCHPILOT="$folder/environment/bin/benchpilot" environment/bin/python -B -m pytest -q -p no:cacheprovider \
    "$project/python/tests/test_client.py" "$project/python/tests/test_frameworks.py"
