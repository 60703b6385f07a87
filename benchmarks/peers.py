"""The SRL models of allennlp-models, driven as their predictor drives them."""

from collections.abc import Sequence
from dataclasses import dataclass

from allennlp.common.util import lazy_groups_of
from allennlp.data import Token, Vocabulary
from allennlp.data.token_indexers import SingleIdTokenIndexer
from allennlp.models import Model
from allennlp.modules.seq2seq_encoders import StackedAlternatingLstmSeq2SeqEncoder
from allennlp.modules.text_field_embedders import BasicTextFieldEmbedder
from allennlp.modules.token_embedders import Embedding
from allennlp_models.structured_prediction import SemanticRoleLabeler, SrlBert, SrlReader

from srl_iir import Sentence


@dataclass
class Peer:
    reader: SrlReader
    model: Model

    def label(self, sentences: Sequence[Sentence], batch_size: int) -> list[list[str]]:
        """Each predicate's tags. The peer too gets batches of like length."""
        instances = [
            self.reader.text_to_instance(
                [Token(word) for word in sentence.words],
                [int(index == predicate) for index in range(len(sentence.words))],
            )
            for sentence in sentences
            for predicate in sentence.predicates
        ]
        instances.sort(key=lambda instance: len(instance["tokens"]))
        batches = lazy_groups_of(instances, batch_size)
        return [out["tags"] for batch in batches for out in self.model.forward_on_instances(batch)]


def _vocabulary(train: Sequence[Sentence]) -> Vocabulary:
    roles = sorted({"V", *(a.role for s in train for f in s.frames for a in f.arguments)})
    labels = ["O", *(f"{prefix}-{role}" for role in roles for prefix in "BI")]
    words = sorted({word.lower() for sentence in train for word in sentence.words})
    return Vocabulary(tokens_to_add={"labels": labels, "tokens": words})


def stock_srl(train: Sequence[Sentence]) -> Peer:
    """He et al. (2017): eight alternating highway layers of 300, over 100 + 100 inputs."""
    vocab = _vocabulary(train)
    embedder = BasicTextFieldEmbedder({"tokens": Embedding(100, vocab=vocab)})
    encoder = StackedAlternatingLstmSeq2SeqEncoder(200, 300, 8, 0.1, use_highway=True)
    model = SemanticRoleLabeler(vocab, embedder, encoder, binary_feature_dim=100)
    return Peer(SrlReader({"tokens": SingleIdTokenIndexer(lowercase_tokens=True)}), model.eval())


def stock_srl_bert(train: Sequence[Sentence], encoder: str) -> Peer:
    return Peer(SrlReader(bert_model_name=encoder), SrlBert(_vocabulary(train), encoder).eval())
