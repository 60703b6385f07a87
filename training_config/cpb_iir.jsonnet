// Tables 1 and 2: Baseline + Dep (IIR).
(import 'base.libsonnet') { syntax: 'iir' }
