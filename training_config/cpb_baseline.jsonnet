// Tables 1 and 2: Baseline.
(import 'base.libsonnet') { syntax: 'none' }
