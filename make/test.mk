# The tests that drive the built binary: labelled programs, comparisons with CPython, and the manual's tables.

DIFFERENTIAL := $(PYTHON) -m tests.differential

.PHONY: test-regression test-differential test-python

test: test-regression test-differential test-python

# These take 20 seconds or more on two busy cores. `verify suite regression` runs them too.
SLOW_TASKS := control/batch_pipeline floats/round_half_away ints/luhn_typo_detection mappings/config_layers \
	mappings/order_fulfilment objects/search_tree_removal

test-regression: build
	@$(VERIFY) suite regression/faults \
		$(filter-out $(SLOW_TASKS:%=regression/tasks/%.py),$(wildcard regression/tasks/*/*.py))

# UNKNOWN is never a disagreement, so a floor on agreement keeps these from passing by deciding nothing.
test-differential: build tools
	$(DIFFERENTIAL) cases tests/cases --samples 10 --concrete 3 --seconds 5 --at-least 95
	$(DIFFERENTIAL) generated --count 100 --seconds 5 --at-least 95

test-python: build tools
	$(PYTHON) -m pytest -q tests
