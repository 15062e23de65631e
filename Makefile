# The interpreter for a new .venv/. By default it is the first of CANDIDATES that passes is_supported.
PYTHON ?=
# Further arguments for Snakemake, pytest or the benchmarks: make run ARGS="--config corpus=books"
ARGS ?=

BIN := .venv/bin
RUNTIME := .venv/installed-requirements.txt
LIBRARY := .venv/library/linked
DEVELOPMENT := .venv/installed-requirements-dev.txt

VERSION := $(shell cat .python-version)
CANDIDATES := python$(VERSION) python3 python \
	"$${PYENV_ROOT:-$$HOME/.pyenv}"/versions/$(VERSION)*/bin/python3 \
	"$${UV_PYTHON_INSTALL_DIR:-$$HOME/.local/share/uv/python}"/cpython-$(VERSION)*/bin/python3
# Run the interpreter, since a pyenv shim can fail or start another version. The ABI tag also
# excludes PyPy and free-threaded builds (cpython-314t), for which GUDHI has no wheel.
is_supported = $(1) -I -c 'import sysconfig; print(sysconfig.get_config_var("SOABI"))' 2>/dev/null \
	| grep -q '^cpython-$(subst .,,$(VERSION))-'
NO_PYTHON := $(if $(PYTHON),PYTHON=$(PYTHON) is not,Cannot find) a standard CPython $(VERSION). \
	Install one with 'uv python install $(VERSION)' or 'pyenv install $(VERSION)', or pass its path as PYTHON=.
IS_VENV_VALID := $(shell test -e $(RUNTIME) && $(call is_supported,$(BIN)/python) && echo yes)

# pip's output is shown only if it fails.
install = $(BIN)/python -m pip install --use-pep517 --no-input $(1) >.venv/install.log 2>&1 || { \
	tail -n 15 .venv/install.log; \
	echo "The installation failed. Check the network and the free space, and run it again."; \
	exit 1; } >&2

.PHONY: run tagger develop test test-slow test-all lint bench precomputed FORCE

run: $(LIBRARY)
	@$(BIN)/python -m snakemake --cores all $(ARGS)

# A run does this by itself when it first has a book to tag.
tagger: $(LIBRARY)
	@$(BIN)/python -m novel_topology.ner.installation

develop: $(DEVELOPMENT) tagger

test: develop
	$(BIN)/python -m pytest -n auto -m "not slow" $(ARGS)

# These wait for Slurm and for downloads much of the time, so more workers than cores pay.
test-slow: develop
	$(BIN)/python -m pytest -n 4 -m slow $(ARGS)

test-all: develop
	$(BIN)/python -m pytest -n 4 $(ARGS)

lint: develop
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m mypy
	cd workflow_scripts && ../$(BIN)/lint-imports --no-cache ../pyproject.toml
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/python -m snakemake --lint

bench: develop
	$(BIN)/python benchmarks/run.py $(ARGS)

precomputed: $(LIBRARY)
	$(BIN)/python -m snakemake pack_precomputed --cores all --config precomputed=false $(ARGS)
	cp results/precomputed/* resources/precomputed

# The stamp is written last, so an interrupted installation also makes .venv/ invalid.
$(RUNTIME): requirements.txt $(if $(IS_VENV_VALID),,FORCE)
ifndef IS_VENV_VALID
	@for python in $(if $(PYTHON),"$(PYTHON)",$(CANDIDATES)); do \
		if $(call is_supported,"$$python"); then \
			"$$python" -I workflow_scripts/check_system.py && exec "$$python" -m venv --clear .venv; \
			exit 1; \
		fi; \
	done; \
	echo "$(NO_PYTHON)" >&2; exit 1
endif
	@echo "Installing the workflow's packages in .venv/. This downloads up to 200 MB."
	@rm -f $@
	@$(call install,-r $<)
	@cp $< $@

# For `import novel_topology` from any folder. The link keeps the rules' scripts off Python's path.
$(LIBRARY): $(RUNTIME)
	@mkdir -p $(@D)
	@$(BIN)/python -c 'import pathlib, sysconfig; \
		pathlib.Path(sysconfig.get_path("purelib"), "novel_topology.pth").write_text("../../../library")'
	@ln -sfn ../../workflow_scripts/novel_topology $(@D)/novel_topology
	@$(BIN)/python -m compileall -q workflow_scripts
	@touch $@

$(DEVELOPMENT): requirements-dev.txt $(LIBRARY)
	@echo "Installing the packages for tests and linters in .venv/."
	@$(call install,-r requirements.txt -r $<)
	@cp $< $@
