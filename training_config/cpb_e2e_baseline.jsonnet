// Table 3: Baseline.
(import 'base.libsonnet') { syntax: 'none', end_to_end: true }
