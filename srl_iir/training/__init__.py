"""The paper's training procedure, on AllenNLP's trainer."""
