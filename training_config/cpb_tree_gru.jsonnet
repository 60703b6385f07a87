// Table 1: Baseline + Dep (Tree-GRU). Train codt_parser.jsonnet first.
(import 'base.libsonnet') { syntax: 'tree_gru' }
