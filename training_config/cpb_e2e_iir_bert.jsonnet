// Table 3: Baseline + BERT + Dep (IIR).
(import 'base.libsonnet') { syntax: 'iir', end_to_end: true, bert: true }
