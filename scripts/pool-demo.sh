#!/bin/sh
# Runs the demo's plan twice on a pool of three simulated cockpits, all on this machine.
# Usage: pool-demo.sh BENCHPILOT FOLDER; PORT names another port than 14222.
set -eu
benchpilot=$(realpath "$1")
demo=$(realpath "$(dirname "$0")/../config/demo")
server=127.0.0.1:${PORT:-14222}
pool=nats://$server/cockpit
mkdir -p "$2"
cd "$2"
rm -rf server bench-1 bench-2 bench-3

"$benchpilot" pool serve --state server --listen "$server" 2>server.log &
started=$!
# shellcheck disable=SC2086 # a list of process ids
trap 'kill $started 2>/dev/null; wait' EXIT
trap 'exit 130' INT TERM

# Runs its arguments until they succeed.
await() {
    for _ in $(seq 300); do
        "$@" && return
        sleep 0.2
    done
    echo "gave up waiting; see the logs in $PWD" >&2
    exit 1
}

are_all_idle() {
    [ "$("$benchpilot" pool status --pool "$pool" | grep -c ' idle')" = 3 ]
}

await grep -q 'Server is ready' server.log
BENCHPILOT_POOL_TOKEN=$(cat server/token)
export BENCHPILOT_POOL_TOKEN BENCHPILOT_POOL_CERTIFICATE="$PWD/server/server.crt"
for bench in bench-1 bench-2 bench-3; do
    mkdir "$bench"
    cp "$demo"/*.dbc "$demo"/*.png "$bench"
    sed "s/demo-cockpit/$bench/" "$demo/bench.toml" >"$bench/bench.toml"
    printf '\n[pool]\nurl = "nats://%s"\nnames = ["cockpit"]\n' "$server" >>"$bench/bench.toml"
    "$benchpilot" serve --bench "$bench/bench.toml" 2>"$bench/service.log" &
    started="$! $started"
done
await are_all_idle

cp "$demo/plan.toml" .
"$benchpilot" run plan.toml --pool "$pool" --repeat 2 --out "$PWD/out"
echo
"$benchpilot" pool status --pool "$pool"
