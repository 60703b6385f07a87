"""The registered models, and the parts of them that know the vocabulary."""
