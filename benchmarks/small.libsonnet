// Appended to each config by claims.sh: smaller layers and a quicker schedule.
+ {
  local encoder = { hidden_dim: 100, num_layers: 2, dropout: 0.25, recurrent_dropout: 0.2 },
  local srl = super.model.type == 'srl_iir',
  data_loader+: { by_length: true },
  model+: {
    characters: { embedding_dim: 50, num_filters: 50 },
    embedding_dropout: 0.3,
    encoder: encoder,
    parser: { arc_dim: 150, label_dim: 40 },
    [if srl then 'ranker']+: { gold_in_beam: true },
    [if $.syntax == 'iir' then 'syntax']+: { encoder: encoder },
  },
  trainer+: {
    optimizer+: { lr: 0.004, betas: [0.9, 0.98] },
    learning_rate_scheduler+: { factor: 0.95, warmup_steps: 50 },
    moving_average: { type: 'exponential', decay: 0.99 },
  },
}
