# The dev profile optimises enough for the demo, and shares its build with the tests.
TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
BENCHPILOT := $(TARGET)/debug/benchpilot

.PHONY: demo industrial pool-demo pool-bench test-setup test test-lab test-units quick trial verdicts verdicts-slice sentences widgets flakes vnc-servers fuzz bench growth soak schemas test-model corpus lint wheels try-wheels deb try-deb test-aarch64 install install-units

demo:
	@scripts/install-packages.sh demo
	cargo build --locked
	@$(BENCHPILOT) models fetch || echo "The demo goes on without the download."
	@$(BENCHPILOT) demo

# The industrial example: a Node-RED dashboard in a browser, with the bench as its PLC. See docs/field-buses.md.
industrial:
	@scripts/install-packages.sh industrial
	cargo build --locked
	@scripts/fetch-test-weights.sh $(BENCHPILOT) $(TARGET)/test-models
	BENCHPILOT_MODELS=$(TARGET)/test-models scripts/run-industrial-example.sh $(BENCHPILOT) $(TARGET)/industrial

# Three simulated benches as one pool. See docs/pool.md.
pool-demo:
	@scripts/install-packages.sh pool
	cargo build --locked
	@$(BENCHPILOT) models fetch || echo "The demo goes on without the download."
	@scripts/pool-demo.sh $(BENCHPILOT) $(TARGET)/pool-demo

test-setup:
	@scripts/install-packages.sh test
	cargo build --locked --bins --examples --test blackbox --test lab
	@scripts/fetch-test-weights.sh $(BENCHPILOT) $(TARGET)/test-models
	@scripts/install-python-tools.sh $(TARGET)/python-tools

# The unit tests take longer to optimise than to run, and many black-box tests only wait for a device.
UNIT_TESTS = cargo test --locked --lib --config profile.dev.package.benchpilot.opt-level=0
test: test-setup
	cargo test --locked --test blackbox -- --test-threads $$(($$(nproc) + 1))
	$(MAKE) --jobs 2 --output-sync=target test-lab test-units
	@$(VERDICTS) $(SLICE)

# The lab leaves a core free, and no unit test depends on the time that it takes.
test-lab:
	cargo test --locked --test lab

test-units:
	nice -n 19 $(UNIT_TESTS)
	nice -n 19 cargo test --locked --doc

# For the loop of changing and testing. It needs no optimised build, once `test-setup` has been made.
quick:
	@[ -d $(TARGET)/test-models ] || $(MAKE) test-setup
	$(UNIT_TESTS)

# False passes and false alarms, and flakes. They take SEED, REPLAYS and WORKERS. See docs/replay.md.
trial: test-setup
	cargo test --locked --test blackbox the_whole_measurement -- --ignored --nocapture

flakes: test-setup
	BENCHPILOT_READINGS= cargo test --locked --test blackbox never_flakes -- --ignored --nocapture

# False passes and false alarms on generated panels and behaviours. `verdicts` takes SEED (a new one) and COUNT (3000).
MEASURE = BENCHPILOT_MODELS=$(TARGET)/test-models PYTHONPATH=$(TARGET)/python-tools:$(CURDIR)/benches python3 -B -m
VERDICTS = $(MEASURE) verdicts $(BENCHPILOT) --out $(TARGET)/verdicts
SLICE = --seed 1 --count 160
verdicts: test-setup
	@$(VERDICTS) $(if $(SEED),--seed $(SEED)) $(if $(COUNT),--count $(COUNT))

verdicts-slice: test-setup
	@$(VERDICTS) $(SLICE)

# Plain-language tests and widget reading on real toolkits. HELD_OUT=1 takes what nothing was tuned on, and prints totals alone.
TOTALS = $(if $(HELD_OUT),--totals-only)
WIDGET_SET = $(if $(HELD_OUT),held-out,tuning)
WIDGET_PANELS = $(TARGET)/widgets/$(WIDGET_SET)$(if $(FOCUS),-focus)
sentences: test-setup
	@scripts/install-packages.sh toolkits
	@$(MEASURE) sentences $(BENCHPILOT) $(addprefix benches/sentences/,$(if $(HELD_OUT),held-out unseen,cases)) --replay $(TOTALS) --out $(TARGET)/sentences

widgets: test-setup
	@scripts/install-packages.sh toolkits
	@$(MEASURE) widgets render --set $(WIDGET_SET) $(if $(HELD_OUT),--seed 0 1 2) $(if $(FOCUS),--focus) --out $(WIDGET_PANELS)
	@$(MEASURE) widgets score $(BENCHPILOT) $(WIDGET_PANELS) $(TOTALS)

# The VNC servers that `test` leaves out for their size.
vnc-servers: test-setup
	@scripts/install-packages.sh vnc-servers
	cargo test --locked --test blackbox vnc_servers -- --ignored

# The property tests, with FUZZ times the cases and new ones each time.
fuzz: test-setup
	FUZZ=$(or $(FUZZ),100) $(UNIT_TESTS) -- panic damaged

# With a release build. See docs/speed.md.
CORPUS ?= ../shared/dbc
bench: PARTS = replay tabs vision intake restbus memory growth decoding scripting tags
bench: export JOBS = runs
growth: PARTS = growth
soak: PARTS = night
pool-bench: PARTS = pool
bench growth soak pool-bench:
	@scripts/install-packages.sh test
	cargo build --locked --release
	@scripts/fetch-test-weights.sh $(TARGET)/release/benchpilot $(TARGET)/test-models
	@scripts/install-python-tools.sh $(TARGET)/python-tools
	@scripts/install-peers.sh $(TARGET)/peers
	@BENCHPILOT_MODELS=$(TARGET)/test-models PYTHONPATH=$(TARGET)/python-tools:$(TARGET)/peers CORPUS="$(abspath $(CORPUS))" \
		python3 -B benches/main.py $(TARGET)/release/benchpilot $(PARTS)

schemas:
	cargo build --locked
	for kind in bench plan; do $(BENCHPILOT) schema $$kind >config/schemas/$$kind.schema.json; done

# Runs `models eval` against a real llama-server with two small models. See docs/models.md.
CASES ?= $(addprefix --test=,media dead-button range wrong-range)
test-model:
	cargo build --locked
	@scripts/fetch-test-weights.sh $(BENCHPILOT) $(TARGET)/test-models
	scripts/prepare-test-model.sh $(TARGET)/test-model
	BENCHPILOT_MODELS=$(TARGET)/test-models scripts/evaluate-test-model.sh $(BENCHPILOT) $(TARGET)/test-model $(CASES)

# Decodes and encodes folders of real DBC and ARXML files, which are not part of the project. See docs/testing.md.
ARXML ?= $(CORPUS)/../arxml
corpus:
	@scripts/install-python-tools.sh $(TARGET)/python-tools
	CORPUS="$(abspath $(CORPUS))" ARXML="$(abspath $(ARXML))" cargo test --locked --test blackbox corpus -- --ignored --nocapture

lint:
	@scripts/install-packages.sh lint
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	shellcheck .ci/run scripts/*.sh tests/kernel-lab/* tests/blackbox/support/*.sh packaging/debian/* yocto/meta-benchpilot/recipes-core/images/files/preinit.sh.in
	@scripts/install-python-tools.sh $(TARGET)/python-tools
	$(TARGET)/python-tools/bin/ruff check --no-cache benches python scripts tests
	PYTHONPATH=$(TARGET)/python-tools python3 -m mypy --strict --ignore-missing-imports --cache-dir $(TARGET)/mypy benches scripts python/benchpilot python/BenchpilotLibrary
	scripts/check-packages.sh
	scripts/check-yocto.sh $(TARGET)/yocto-tools

# The Python client, the binary for pip, and the Robot keywords' page. PROFILE=dev is quicker to build.
wheels:
	@scripts/install-packages.sh lint
	scripts/build-wheels.sh $(TARGET)/wheel-tools $(or $(PROFILE),release) dist

# Installs them into a fresh environment, and runs the demo and the Python tests with that.
try-wheels: wheels test-setup
	BENCHPILOT_MODELS=$(TARGET)/test-models scripts/try-wheels.sh dist

deb:
	@scripts/install-packages.sh deb
	cargo build --locked --release
	scripts/build-deb.sh $(TARGET)/release/benchpilot $(TARGET)/debian

# As root. MIRROR names another Debian mirror.
try-deb: deb
	scripts/try-deb.sh $(TARGET)/debian/benchpilot_*.deb

test-aarch64:
	@scripts/install-packages.sh aarch64
	scripts/test-aarch64.sh $(TARGET)/aarch64

# As root, after `make install`. The binary must be in /usr/bin or /usr/local/bin.
install-units:
	install -Dm644 -t $(DESTDIR)/usr/lib/systemd/system systemd/*.service
	install -Dm644 -t $(DESTDIR)/usr/lib/systemd/catalog systemd/benchpilot.catalog
	install -Dm644 -t $(DESTDIR)/usr/lib/udev/rules.d systemd/60-benchpilot.rules
	install -Dm644 systemd/benchpilot.sysusers $(DESTDIR)/usr/lib/sysusers.d/benchpilot.conf

install:
	@scripts/install-packages.sh demo
	cargo install --locked --path .
