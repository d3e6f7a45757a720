# Every target first installs what it lacks, into .deps. Files in make/ add more targets.

VERIFY := target/release/verify
PYTHON := $(CURDIR)/.deps/venv/bin/python
# Ruff, mypy, pytest, CPython 3.13 and a stand-alone Z3.
export PATH := $(CURDIR)/.deps/venv/bin:$(CURDIR)/.deps/bin:$(PATH)

.PHONY: build demo test test-rust lint solvers tools

build: solvers
	@cargo build --release --locked

# The example has a bug, so the right exit status is 1.
demo: build
	$(VERIFY) examples/demo.py; test $$? = 1

test: lint test-rust

test-rust: solvers tools
	cargo test --release --locked --workspace --no-fail-fast

lint: solvers tools
	cargo fmt --all --check
	cargo clippy --release --locked --workspace --all-targets -- -D warnings
	$(PYTHON) -m ruff check
	$(PYTHON) -m ruff format --check
	$(PYTHON) -m mypy

solvers:
	@scripts/setup-solvers

tools:
	@scripts/setup-tools

# Both setup scripts may run apt, which takes a lock.
.NOTPARALLEL:

-include make/*.mk
