#!/bin/sh
# Checks what can be checked of yocto/ without a build, with tools that it installs into a folder.
# Usage: check-yocto.sh TOOLS_FOLDER
set -eu
if [ $# -ne 1 ] || [ -z "$1" ]; then
    echo "usage: $0 TOOLS_FOLDER" >&2
    exit 2
fi

# A folder of its own, since TOOLS_FOLDER may hold other versions of the same libraries.
mkdir -p "$1/yocto"
tools=$(cd "$1/yocto" && pwd)
wanted="oelint-adv==9.11.2 oelint-data==1.5.26 oelint-parser==8.13.2 kas==5.5 bitbake-setup==2.19.0"
if [ "$(cat "$tools/installed" 2>/dev/null)" != "$wanted" ]; then
    # shellcheck disable=SC2086 # one line for the list
    python3 -m pip install --quiet --disable-pip-version-check --root-user-action ignore --no-warn-conflicts \
        --no-compile --upgrade --target "$tools" $wanted
    # bitbake-setup brings BitBake's parser, but not this client, which the parser imports and never calls.
    mkdir -p "$tools/hashserv"
    touch "$tools/hashserv/client.py"
    echo "$wanted" >"$tools/installed"
fi
export PYTHONPATH="$tools" PATH="$tools/bin:$PATH"
cd "$(dirname "$0")/.."

status=0
check() {
    name=$1
    shift
    "$@" || {
        echo "check-yocto: failed: $name" >&2
        status=1
    }
}

check "the lists of crates, sources and weights" python3 scripts/yocto-lists.py --check
check "the kas files and BitBake's syntax" python3 scripts/yocto-syntax.py

# The project has no home page or bug tracker to name, and one rule would open the address.
for release in wrynose scarthgap; do
    check "oelint-adv for $release" find yocto/meta-benchpilot \
        \( -name '*.bb' -o -name '*.bbappend' -o -name layer.conf -o -name benchpilot-kernel.inc \) \
        -exec oelint-adv --quiet --jobs 1 --release "$release" --constantmods +yocto/oelint-variables.json \
        --suppress oelint.vars.homepageping --suppress oelint.var.mandatoryvar.HOMEPAGE \
        --suppress oelint.var.suggestedvar.BUGTRACKER {} +
done

exit $status
