#!/bin/sh
# Serves each model of prepare-test-model.sh in turn, and runs `models eval` on it. Only a false pass fails it.
# Usage: evaluate-test-model.sh BENCHPILOT FOLDER [OPTION...]
set -eu
benchpilot=$1
cd "$2"
shift 2
port=${PORT:-19931}
server=
trap '[ -z "$server" ] || kill "$server"' EXIT

for kind in ${KINDS:-text vision}; do
    if [ "$kind" = text ]; then sees=false projector=; else sees=true projector=projector.gguf; fi
    env/bin/llama-server --host 127.0.0.1 --port "$port" --model "$kind.gguf" ${projector:+--mmproj "$projector"} \
        --jinja --chat-template-file tools.jinja --ctx-size 8192 --parallel 1 --seed 1 >"$kind.log" 2>&1 &
    server=$!
    cat >bench.toml <<BENCH
display.kind = "sim"
planning.exclude_tools = ["step", "check", "wait_until", "swipe", "long_press", "drag", "note", "save_screenshot", "read_console"]
[model]
provider = "openai-chat"
url = "http://127.0.0.1:$port/v1"
name = "$kind"
vision = $sees
max_tokens = 200
temperature = 0
retries = 8
BENCH
    "$benchpilot" models eval --bench bench.toml --out "eval-$kind" --max-steps 4 "$@"
    kill "$server"
    wait "$server" || true
    server=
done
