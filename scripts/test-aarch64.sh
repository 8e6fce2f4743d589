#!/bin/sh
# Builds for aarch64 with the oldest Rust that is promised, and runs the unit tests under qemu-user.
# Usage: test-aarch64.sh FOLDER
set -eu
rust=1.94.0
target=aarch64-unknown-linux-gnu
command -v micromamba >/dev/null || { echo "Install micromamba, which brings Rust $rust from conda-forge." >&2; exit 2; }
[ -x "$1/rust/bin/cargo" ] || micromamba create -q -y -p "$1/rust" -c conda-forge "rust=$rust" "rust-std-$target=$rust"
export PATH="$1/rust/bin:$PATH" CARGO_TARGET_DIR="$1"
export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
export BINDGEN_EXTRA_CLANG_ARGS="-I/usr/aarch64-linux-gnu/include"
rustc --version
cargo build --locked --target $target
printf '#!/bin/sh\nexec %s "%s" "$@"\n' "$CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER" "$1/$target/debug/benchpilot" >"$1/benchpilot"
chmod +x "$1/benchpilot"
scripts/fetch-test-weights.sh "$1/benchpilot" "$1/test-models"
cargo test --locked --target $target --lib
"$1/benchpilot" check config/demo/plan.toml --bench config/demo/bench.toml
