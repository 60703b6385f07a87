// Table 2: Baseline + BERT + Dep (HPS).
(import 'base.libsonnet') { syntax: 'hps', bert: true }
