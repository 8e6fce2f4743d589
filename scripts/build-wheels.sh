#!/bin/sh
# Builds the client's wheel, the binary's wheel and the page of the Robot keywords.
# Usage: build-wheels.sh TOOLS_FOLDER CARGO_PROFILE OUT
set -eu
python3 -m pip install --quiet --disable-pip-version-check --root-user-action ignore --no-warn-conflicts \
    --upgrade --target "$1" maturin==1.17.1 robotframework==7.5.1
rm -f "$3"/benchpilot*.whl
python3 -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir "$3" ./python
"$1/bin/maturin" build --profile "$2" --out "$3"
PYTHONPATH="$1:python" python3 -B -m robot.libdoc BenchpilotLibrary "$3/robot-keywords.html"
