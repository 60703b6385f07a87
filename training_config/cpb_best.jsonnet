// Not in the paper: IIR with a tuned BERT, reading each predicate apart. See docs/results.md.
local tuned_layers = 8;
local lstm = { hidden_dim: 150, dropout: 0.33, recurrent_dropout: 0.2 };

(import 'base.libsonnet') {
  syntax: 'iir',
  bert: true,
  data_loader+: { by_length: true, own_trees: true, max_words: 350 },
  model+: {
    characters: { embedding_dim: 32, num_filters: 32, widths: [1, 2] },
    embedding_dropout: 0.3,
    bert+: { tuned_layers: tuned_layers, frozen_share: 0.4, dropout: 0.25 },
    parser_reads_bert: true,
    syntax+: { encoder: lstm { num_layers: 1 } },
    focus: {},
    encoder: lstm { num_layers: 2 },
    ranker+: { max_width: 40, argument_ratio: 1.5, gold_in_beam: true },
    min_probability: 0.3,
    parser: { arc_dim: 200, label_dim: 50 },
    alpha: 0.3,
  },
  trainer+: {
    num_epochs: 5,
    optimizer+: {
      lr: 0.0025,
      betas: [0.9, 0.98],
      // Each of BERT's layers learns more slowly than the one above it.
      parameter_groups: [
        [[@'^bert\.tuned\.%d\.' % layer], { lr: 2e-4 * std.pow(0.9, tuned_layers - 1 - layer) }]
        for layer in std.range(0, tuned_layers - 1)
      ],
    },
    learning_rate_scheduler: { type: 'linear_with_group_warmup', warmup_steps: 60 },
    moving_average: { type: 'exponential', decay: 0.99 },
  },
}
