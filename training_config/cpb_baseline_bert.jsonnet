// Table 2: Baseline + BERT.
(import 'base.libsonnet') { syntax: 'none', bert: true }
