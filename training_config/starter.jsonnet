// The bundled model: end-to-end IIR with frozen BERT, sized to fit the package and a CPU.
(import 'base.libsonnet') {
  syntax: 'iir',
  bert: true,
  end_to_end: true,
  data_loader+: { max_words: 400 },
  model+: {
    characters: { embedding_dim: 64, num_filters: 64, widths: [1, 2, 3] },
    embedding_dropout: 0.4,
    bert+: { dropout: 0.2 },
    syntax+: { encoder: { hidden_dim: 100, num_layers: 2, dropout: 0.3, recurrent_dropout: 0.2 } },
    encoder: { num_layers: 2, dropout: 0.25, recurrent_dropout: 0.2 },
    ranker+: { max_width: 40, argument_ratio: 1, predicate_ratio: 0.5, gold_in_beam: true, hidden_dim: 200, dropout: 0.1 },
    parser: { arc_dim: 150, label_dim: 40 },
    alpha: 0.3,
  },
  trainer+: {
    max_steps: 4500,
    optimizer+: { lr: 0.002, betas: [0.9, 0.98] },
    moving_average: { type: 'exponential', decay: 0.998 },
    learning_rate_scheduler+: { factor: 0.95, warmup_steps: 100 },
  },
}
