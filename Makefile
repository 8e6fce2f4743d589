# The dev profile optimises enough for the demo, and shares its build with the tests.
TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
BENCHPILOT := $(TARGET)/debug/benchpilot

.PHONY: demo test lint install

demo:
	@scripts/install-packages.sh demo
	cargo build --locked
	@$(BENCHPILOT) models fetch || echo "The demo goes on without the download."
	@$(BENCHPILOT) demo

test:
	@scripts/install-packages.sh test
	cargo build --locked --all-targets
	@scripts/fetch-test-weights.sh $(BENCHPILOT) $(TARGET)/test-models
	cargo test --locked

lint:
	@scripts/install-packages.sh lint
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	shellcheck .ci/run scripts/*.sh

install:
	@scripts/install-packages.sh demo
	cargo install --locked --path .
