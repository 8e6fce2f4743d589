#!/bin/sh
# Packs a built binary for this machine's architecture.
# Usage: build-deb.sh BENCHPILOT FOLDER
set -eu
umask 022
benchpilot=$(realpath "$1")
mkdir -p "$2"
out=$(realpath "$2")
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/root
share=$root/usr/share
doc=$share/doc/benchpilot

install -Ds "$benchpilot" "$root/usr/bin/benchpilot"
make --silent install-units DESTDIR="$root"
install -Dm644 packaging/bench.toml "$root/etc/benchpilot/bench.toml"
mkdir -p "$doc" "$share/bash-completion/completions" "$share/zsh/vendor-completions" "$share/fish/vendor_completions.d"
"$benchpilot" completions bash >"$share/bash-completion/completions/benchpilot"
"$benchpilot" completions zsh >"$share/zsh/vendor-completions/_benchpilot"
"$benchpilot" completions fish >"$share/fish/vendor_completions.d/benchpilot.fish"
"$benchpilot" manual --out "$share/man/man1"
gzip -9n "$share"/man/man1/*
tar -c --exclude=state README.md docs config examples LICENSE-* NOTICE assets/fonts/OFL.txt crates/vision/NOTICE src/vocabulary/*.toml \
    systemd/journal-upload.conf systemd/benchpilot.catalog | tar -xC "$doc" --no-same-permissions
cat LICENSE-MIT LICENSE-APACHE NOTICE assets/fonts/OFL.txt crates/vision/NOTICE >"$doc/copyright"

install -Dt "$root/DEBIAN" packaging/debian/postinst packaging/debian/prerm
echo /etc/benchpilot/bench.toml >"$root/DEBIAN/conffiles"
# dpkg-shlibdeps insists on a source package around it.
mkdir "$work/debian" && touch "$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O root/usr/bin/benchpilot | cut -d= -f2-)
cat >"$root/DEBIAN/control" <<CONTROL
Package: benchpilot
Version: $("$benchpilot" --version | cut -d' ' -f2)
Architecture: $(dpkg --print-architecture)
Maintainer: ${MAINTAINER:-The benchpilot authors <root@localhost>}
Installed-Size: $(du -sk "$root" | cut -f1)
Depends: $libraries, ca-certificates, procps, tesseract-ocr, tesseract-ocr-eng, systemd | systemd-sysusers
Suggests: nats-server
Section: devel
Priority: optional
Description: test bench for the user interfaces of devices
 It sees a device's display, touches it, drives and reads CAN signals, and
 runs test plans that are written as goals, on a schedule.
CONTROL
dpkg-deb --root-owner-group --build "$root" "$out"
