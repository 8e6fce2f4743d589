#!/bin/sh
# Checks what the packages need on a target, and what no build on this machine would miss.
set -eu
cd "$(dirname "$0")/.."

fail() {
    echo "check-packages: $1" >&2
    status=1
}

status=0
# shellcheck disable=SC2013 # a program's name is one word
for program in $(sed -n 's/^Exec[A-Za-z]*=\([^ ]*\).*/\1/p' systemd/*.service | sort -u | grep -vx benchpilot); do
    package=$(dpkg-query --search "*bin/$program" | cut -d: -f1 | head -n 1)
    grep -q "^Depends:.* ${package:-$program}," scripts/build-deb.sh ||
        fail "a unit runs $program, but the Debian package does not depend on ${package:-its package}"
done
grep -q '^DEBUG_PREFIX_MAP .*CARGO_HOME' yocto/meta-benchpilot/recipes-benchpilot/benchpilot/benchpilot_*.bb ||
    fail "the Yocto recipe does not map CARGO_HOME, so a debug build would hold the build's paths"
exit $status
