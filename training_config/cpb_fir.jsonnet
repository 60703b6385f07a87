// Table 1: Baseline + Dep (FIR). Train codt_parser.jsonnet first.
(import 'base.libsonnet') { syntax: 'fir' }
