// What all the systems share. A config sets the hidden fields (those with `::`) in which it differs.
// Layer sizes are the classes' defaults, which are the paper's: see docs/configuration.md.
{
  local config = self,

  syntax:: error 'set `syntax` to none, tree_gru, fir, hps or iir',
  bert:: false,
  end_to_end:: false,
  head_words:: false,

  // The default data, so that every config runs as it stands.
  data:: if self.head_words then 'fixtures/small' else 'fixtures/starter',
  local suffix = if self.head_words then '.conll09' else '.jsonl',
  local joint = std.member(['hps', 'iir'], self.syntax),
  local pretrained = std.member(['tree_gru', 'fir'], self.syntax),
  local treebank_reader = if joint then { type: 'codt' },

  train_data_path: {
    srl: config.data + '/train' + suffix,
    dep: if joint then config.data + '/train.conll',
  },
  validation_data_path: self.data + '/dev' + suffix,
  test_data_path: null,
  evaluate_on_test: true,
  datasets_for_vocab_creation: ['train'],

  dataset_reader: { type: if config.head_words then 'conll2009' else 'cpb' },
  data_loader: {
    type: 'mixed',
    treebank_reader: treebank_reader,
    shuffle: true,
    by_length: false,
    batch_size: 40,
    max_words: 700,
    max_length: 100,
  },
  validation_data_loader: { type: 'mixed', treebank_reader: treebank_reader, max_words: 2000 },

  // An empty section is there so that `-o` can set a key within it.
  model: {
    type: 'srl_iir',
    characters: {},
    vectors: null,
    bert: if config.bert then { model_name: 'google-bert/bert-base-chinese' },
    syntax: {
      type: config.syntax,
      [if config.syntax == 'iir' then 'encoder']: {},
      [if pretrained then 'parser_archive']: 'runs/codt_parser/model.tar.gz',
    },
    encoder: {},
    ranker: { end_to_end: config.end_to_end, max_width: if config.head_words then 1 else 30 },
    parser: {},
    alpha: 1,
    senses: config.head_words,
  },

  trainer: {
    type: 'budgeted',
    max_steps: if config.syntax == 'none' then 180000 else 100000,
    num_epochs: null,
    patience: 50,
    validation_metric: '+f1',
    optimizer: { type: 'fused_adam', lr: 0.001 },
    learning_rate_scheduler: { type: 'stepwise_decay', factor: 0.999, interval: 100 },
    grad_norm: 1,
    bfloat16: false,
    checkpointer: { type: 'atomic', keep_most_recent_by_count: 1 },
    callbacks: [{ type: 'tensorboard_with_mix' }],
    run_confidence_checks: false,  // they look for a bias before batch normalisation
  },
  include_in_archive: ['frozen'],

  random_seed: 666,
  numpy_seed: 666,
  pytorch_seed: 666,
}
