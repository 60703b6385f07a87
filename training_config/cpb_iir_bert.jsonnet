// Table 2: Baseline + BERT + Dep (IIR).
(import 'base.libsonnet') { syntax: 'iir', bert: true }
