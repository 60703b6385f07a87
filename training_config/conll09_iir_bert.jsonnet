// Table 4: Baseline + BERT + Dep (IIR).
(import 'base.libsonnet') { syntax: 'iir', head_words: true, bert: true }
