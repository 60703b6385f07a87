// The biaffine parser alone (section 4.2), which FIR and Tree-GRU build on.
(import 'base.libsonnet') {
  syntax: 'none',
  train_data_path: { dep: $.data + '/train.conll' },
  validation_data_path: $.data + '/dev.conll',
  dataset_reader: { type: 'codt' },
  model: { type: 'codt_parser', characters: {}, vectors: null, encoder: {}, parser: {} },
  trainer+: { max_steps: 100000, validation_metric: '+las' },
}
