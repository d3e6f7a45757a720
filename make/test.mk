# The tests that drive the built binary: labelled programs, comparisons with CPython, and the manual's tables.

DIFFERENTIAL := $(PYTHON) -m tests.differential

.PHONY: test-regression test-differential test-python test-heavy test-all

test: test-regression test-differential test-python

test-regression: build
	@$(VERIFY) suite regression

# UNKNOWN is never a disagreement, so a floor on agreement keeps these from passing by deciding nothing.
test-differential: build tools
	$(DIFFERENTIAL) cases tests/cases --samples 10 --concrete 3 --seconds 5 --at-least 95
	$(DIFFERENTIAL) cases tests/cases/shortcuts.py --levels 1 --samples 40 --concrete 40 --at-least 99
	$(DIFFERENTIAL) cases tests/cases/shortcuts.py --levels 1 --samples 40 --concrete 40 --at-least 99 --no-shortcuts
	$(DIFFERENTIAL) generated --count 100 --seconds 5 --at-least 95

test-python: build tools
	$(PYTHON) -m pytest -q -n auto --dist worksteal -m 'not heavy' tests

test-all: test test-heavy

test-heavy: build wheel
	@scripts/setup-tools heavy
	$(PYTHON) -m pytest -q -m heavy tests
