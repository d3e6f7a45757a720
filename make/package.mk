# Packaging. The wheel holds `verify`, both solvers and the `verifypy` package.

PREFIX ?= $(HOME)/.local

.PHONY: wheel install

wheel: tools
	scripts/build-wheel

# The command alone, with Z3, its completions and the licences. It needs no Python environment afterwards.
install: build
	python3 scripts/build_backend.py
	install -D $(VERIFY) "$(DESTDIR)$(PREFIX)/bin/verify"
	cp -R --remove-destination .deps/wheel/data/. "$(DESTDIR)$(PREFIX)"
