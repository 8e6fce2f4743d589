#!/bin/sh
# Runs config/industrial against a Node-RED dashboard, and then once more with a wrong scale, which must fail.
# Usage: run-industrial-example.sh BENCHPILOT FOLDER
set -eu
example=$(realpath "$(dirname "$0")/../config/industrial")
benchpilot=$(realpath "$1")
mkdir -p "$2"
cd "$2"
[ -x node_modules/.bin/node-red ] ||
    npm install --loglevel error --no-audit --no-fund --omit optional --prefix . node-red@4.1.18 node-red-dashboard@3.6.6 modbus-serial@8.0.25
rm -rf browser state right-scale wrong-scale
cp "$example"/* .

started=
# shellcheck disable=SC2086 # a list of process ids
trap 'kill $started' EXIT
Xvnc :31 -geometry 800x600 -depth 24 -SecurityTypes None -interface 127.0.0.1 -rfbport 5931 -nolisten tcp 2>vnc.log &
started=$!
node_modules/.bin/node-red --userDir . --port 1881 --no-telemetry -D uiHost=127.0.0.1 -D httpAdminRoot=false -D functionExternalModules=true \
    panel.json >node-red.log 2>&1 &
started="$! $started"
page=http://127.0.0.1:1881/ui/
curl --silent --fail --retry 120 --retry-delay 1 --retry-all-errors --output /dev/null "$page"

# As root, Chromium starts only without its sandbox.
# shellcheck disable=SC2046 # no word if it is not root
DISPLAY=:31 chromium $([ "$(id -u)" != 0 ] || echo --no-sandbox --test-type) --user-data-dir=browser --no-first-run \
    --disable-gpu --disable-background-networking --disable-component-update --disable-sync --disable-quic \
    --force-device-scale-factor=1.5 --window-position=0,0 --window-size=534,400 --app="$page" >browser.log 2>&1 &
started="$! $started"
tries=0
until "$benchpilot" screen find "Start pump" --bench bench.toml >/dev/null 2>&1; do
    [ $((tries += 1)) -lt 60 ] || { echo "The panel did not come up; see the logs in $PWD." >&2 && exit 1; }
    sleep 1
done

"$benchpilot" run plan.csv --bench bench.toml --out right-scale
echo "Now the tag list has a scale of 0.5 for the level, where the panel has 0.1."
sed -i 's/UINT,0.1/UINT,0.5/' tags.csv
status=0
"$benchpilot" run plan.csv --bench bench.toml --out wrong-scale --test TK-1 || status=$?
[ "$status" = 1 ]
