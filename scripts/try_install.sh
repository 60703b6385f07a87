#!/usr/bin/env bash
# Install SOURCE (a wheel or a git URL) as the README says, with plain pip and away from the
# checkout, then init, train and label. Downloads bert-base-chinese.
set -euo pipefail
source=$1
[[ -f $source ]] && source=$(realpath "$source")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
"${PYTHON:-python3}" -m venv "$folder/venv"
cd "$folder"
PATH=$folder/venv/bin:$PATH

pip install --quiet "$source"
pip install --quiet --no-deps allennlp==2.10.1 allennlp-models==2.10.1
mkdir -p venv/nltk_data/tokenizers/punkt

srl-iir init project
cd project
ALLENNLP_LOG_LEVEL=ERROR allennlp train training_config/cpb_e2e_iir.jsonnet -s runs/iir \
    --include-package srl_iir -o '{"trainer.max_steps": 3, "dataset_reader.max_instances": 60}'
echo 她买了一本书。 | srl-iir label --model runs/iir/model.tar.gz | grep 她
echo 她买了一本书。 | srl-iir label | grep 'A0.*她'
echo 她买了一本书。 | srl-iir label --format html | grep -c A0
