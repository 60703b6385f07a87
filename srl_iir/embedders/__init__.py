"""The input layer of section 2.1: characters, word vectors and BERT."""
