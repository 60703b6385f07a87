// allennlp-models' BERT recipe, with smaller batches and fewer epochs for a small corpus.
local encoder = 'google-bert/bert-base-chinese';
{
  train_data_path: 'fixtures/small/train.jsonl',
  validation_data_path: 'fixtures/small/dev.jsonl',
  dataset_reader: { type: 'srl_bert_corpus', bert_model_name: encoder },
  data_loader: { batch_sampler: { type: 'bucket', batch_size: 16, padding_noise: 0.05 } },
  // The type srl_bert_bfloat16 trains faster on a CPU with AVX-512 BF16.
  model: { type: 'srl_bert', bert_model: encoder, embedding_dropout: 0.1 },
  trainer: {
    num_epochs: 3,
    validation_metric: '+f1-measure-overall',
    optimizer: { type: 'fused_adam', lr: 5e-5 },
    learning_rate_scheduler: { type: 'slanted_triangular' },
    grad_norm: 1,
    checkpointer: { keep_most_recent_by_count: 1 },
    run_confidence_checks: false,
  },
}
