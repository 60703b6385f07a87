// The bundled model, trained further on a few hundred sentences of your own: see docs/model-card.md.
// The starter treebank keeps the parser in practice, so you need no trees.
(import 'starter.jsonnet') {
  train_data_path+: { srl: 'fixtures/small/train.jsonl' },
  validation_data_path: 'fixtures/small/dev.jsonl',
  vocabulary: { type: 'extend_archive', archive: null },
  model+: { initializer: { regexes: [['.*', { type: 'from_archive', archive: null }]] } },
  trainer+: {
    max_steps: 500,
    patience: 10,
    optimizer+: { lr: 0.0005 },
    learning_rate_scheduler+: { warmup_steps: 20 },
  },
}
