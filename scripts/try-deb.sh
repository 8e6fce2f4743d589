#!/bin/sh
# As root: installs, upgrades and removes a package in a fresh Debian 12 root, and runs the demo there.
# Usage: try-deb.sh PACKAGE
set -eu
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"
debootstrap --variant=minbase bookworm "$root" ${MIRROR:+"$MIRROR"} >/dev/null
cp "$1" "$root/benchpilot.deb"
unshare --mount --pid --fork --mount-proc="$root/proc" chroot "$root" sh -eux <<'INSIDE'
export DEBIAN_FRONTEND=noninteractive HOME=/root TMPDIR=/tmp
unset BENCHPILOT_MODELS
apt-get install -y -qq --no-install-recommends /benchpilot.deb </dev/null >/dev/null
cd /tmp
setpriv --reuid benchpilot --regid benchpilot --clear-groups env HOME=/tmp benchpilot demo </dev/null
echo '# mine' >>/etc/benchpilot/bench.toml
install -D benchpilot-demo/defect/result.json /var/lib/benchpilot/runs/1/result.json
dpkg --install /benchpilot.deb </dev/null
dpkg --remove benchpilot </dev/null
test ! -e /usr/bin/benchpilot
grep -q mine /etc/benchpilot/bench.toml
test -s /var/lib/benchpilot/runs/1/result.json
INSIDE
