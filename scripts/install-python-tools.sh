#!/bin/sh
# Installs into a folder the independent clients and readers that the tests use, and their linters.
# Usage: install-python-tools.sh FOLDER
set -eu
wanted="cantools==45.1.0 python-can==4.6.1 autosar-e2e==1.0.0 doip-server==2026.6.14.post116
    mcp==2.4.1 playwright==1.66.1 openapi-spec-validator==0.9.0 openpyxl==3.1.5
    pillow==13.0.0 ruff==0.17.8 mypy==2.5.0 pytest==9.2.0 robotframework==7.5.1 pydantic==2.14.4 python-docx==1.2.0
    python-pptx==1.0.2 pymodbus==3.16.3 pyserial==3.5 asyncua==2.2.0 labgrid==26.0.1"
[ "$(cat "$1/installed" 2>/dev/null)" != "$wanted" ] || exit 0
# shellcheck disable=SC2086 # one line for the list
python3 -m pip install --quiet --disable-pip-version-check --root-user-action ignore --no-warn-conflicts \
    --upgrade --target "$1" $wanted
echo "$wanted" >"$1/installed"
