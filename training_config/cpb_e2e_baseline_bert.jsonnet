// Table 3: Baseline + BERT.
(import 'base.libsonnet') { syntax: 'none', end_to_end: true, bert: true }
