#!/usr/bin/env bash
# The tables of docs/results.md. Run it again to resume.
#
#     benchmarks/claims.sh DATA FOLDER english|spans|heads|end_to_end
set -euo pipefail
small=$(realpath "$(dirname "$0")/small.libsonnet")
data=$(realpath "$1")
if [[ ! -d $2 ]]; then
    srl-iir init "$2"
    for config in "$2"/training_config/*.jsonnet; do cat "$small" >>"$config"; done
fi
cd "$2/training_config"

experiment=(srl-iir experiment --seeds 1 -s "../$3")
chinese=(
    --max-steps 1200 --vectors "$data/vectors/zh.300d.txt.gz"
    --treebank "$data/gsd-trees/train.conll" --treebank-dev "$data/gsd-trees/dev.conll"
)
spans=(--train "$data/up-zh/train.jsonl" --dev "$data/up-zh/dev.jsonl")
case $3 in
english)
    "${experiment[@]}" cpb_{baseline,iir}.jsonnet --max-steps 2000 \
        --train "$data/ewt-en/train.jsonl" --dev "$data/ewt-en/dev.jsonl" \
        --treebank "$data/ewt-en/train.conll"
    ;;
spans)
    "${experiment[@]}" cpb_{baseline,tree_gru,fir,hps,iir,baseline_bert,iir_bert}.jsonnet \
        "${chinese[@]}" "${spans[@]}"
    ;;
heads)
    "${experiment[@]}" conll09_{baseline,iir}.jsonnet "${chinese[@]}" \
        --train "$data/up-zh/train.conll09" --dev "$data/up-zh/dev.conll09"
    ;;
end_to_end)
    "${experiment[@]}" cpb_e2e_{baseline,iir}.jsonnet "${chinese[@]}" "${spans[@]}"
    ;;
*)
    echo "no table is called $3" >&2
    exit 2
    ;;
esac
