// Tables 1 and 2: Baseline + Dep (HPS).
(import 'base.libsonnet') { syntax: 'hps' }
