// Table 4: Baseline.
(import 'base.libsonnet') { syntax: 'none', head_words: true }
