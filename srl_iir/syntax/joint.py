"""Multi-task learning with a parser: the two sides of figure 3."""

from allennlp.common import Lazy
from allennlp.modules import ScalarMix
from torch import Tensor

from srl_iir.embedders.words import Words
from srl_iir.modules.highway_lstm import HighwayLstm
from srl_iir.syntax.base import Encode, Syntax


@Syntax.register("hps")
class HardSharing(Syntax):
    """Hard parameter sharing: one encoder feeds both tasks' scorers."""

    shares_encoder = True

    def parser_input_dim(self, srl_encoder_dim: int) -> int:
        return srl_encoder_dim

    def parser_input(self, batch: Words, embed: Encode, srl_encode: Encode) -> Tensor:
        return srl_encode(batch)


@Syntax.register("iir")
class ImplicitRepresentations(Syntax):
    """The parser has its own encoder, and SRL reads a mix of its layers (equation 5).

    The SRL loss reaches that encoder through the mix.
    """

    def __init__(self, input_dim: int, encoder: Lazy[HighwayLstm] = Lazy(HighwayLstm)) -> None:
        super().__init__()
        self.encoder = encoder.construct(input_dim=input_dim)
        self.mix = ScalarMix(len(self.encoder.layers))
        self.output_dim = self.encoder.output_dim

    def forward(self, batch: Words, embedded: Tensor) -> Tensor:
        return self.mix(self.encoder(embedded, batch.layout))

    def parser_input_dim(self, srl_encoder_dim: int) -> int:
        return self.encoder.output_dim

    def parser_input(self, batch: Words, embed: Encode, srl_encode: Encode) -> Tensor:
        return self.encoder(embed(batch), batch.layout)[-1]
