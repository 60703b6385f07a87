// Table 4: Baseline + BERT.
(import 'base.libsonnet') { syntax: 'none', head_words: true, bert: true }
