// Table 3: Baseline + Dep (IIR).
(import 'base.libsonnet') { syntax: 'iir', end_to_end: true }
