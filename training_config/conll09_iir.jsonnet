// Table 4: Baseline + Dep (IIR).
(import 'base.libsonnet') { syntax: 'iir', head_words: true }
