PYTHON ?= python3
VENV ?= .venv
BENCH_DATA ?= $(error set BENCH_DATA to the folder that docs/performance.md describes)
BENCH_JSON ?=

BIN := $(VENV)/bin
READY := $(VENV)/.ready
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python
TRAIN := $(BIN)/allennlp train --include-package srl_iir --force

.PHONY: setup demo test lint pytest wheel-test bench bundled lock

setup: $(READY)

# allennlp-models downloads NLTK data at import unless the `punkt` folder exists. Nothing here uses it.
$(READY): requirements.txt setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet uv
	$(INSTALL) --no-deps --requirement requirements.txt
	$(INSTALL) --no-deps allennlp==2.10.1 allennlp-models==2.10.1 --editable .
	mkdir -p $(VENV)/nltk_data/tokenizers/punkt
	touch $@

# The bundled model's config, smaller, for a few minutes, and without BERT so as to need no download.
DEMO := {"model.bert": null, "model.encoder.hidden_dim": 100, "model.ranker.hidden_dim": 100, \
	"data_loader.by_length": true, "trainer.max_steps": 900, "trainer.optimizer.lr": 0.004, \
	"trainer.moving_average.decay": 0.99}

demo: $(READY)
	ALLENNLP_LOG_LEVEL=WARNING PYTHONWARNINGS=ignore::FutureWarning \
		$(TRAIN) training_config/starter.jsonnet -s runs/demo \
		-o '$(DEMO)'
	grep best_validation_f1 runs/demo/metrics.json
	$(BIN)/srl-iir label --model runs/demo/model.tar.gz examples/sentences.txt

test: lint pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: $(READY)
	$(BIN)/pytest -q -n 2 --dist loadfile

wheel-test: $(READY)
	rm -rf build dist
	$(BIN)/uv build --quiet --wheel --python $(BIN)/python
	PYTHON=$(PYTHON) scripts/try_install.sh dist/*.whl

bench: $(READY)
	$(BIN)/python -m benchmarks.speed $(BENCH_DATA) $(BENCH_JSON)

bundled: $(READY)
	$(BIN)/python scripts/train_segmenter.py fixtures/starter/train.jsonl fixtures/starter/dev.jsonl
	$(TRAIN) training_config/starter.jsonnet -s runs/starter
	$(BIN)/srl-iir export runs/starter/model.tar.gz srl_iir/bundled/starter.tar.gz

lock:
	$(BIN)/uv pip compile setup.cfg --extra dev --universal --python-version 3.10 \
		--no-header --no-annotate --quiet --output-file requirements.txt
