"""Faster arithmetic for prediction."""

from functools import cache

import torch
from torch import Tensor, nn

from srl_iir.errors import InputError

PRECISIONS = ("auto", "float32", "int8", "mixed")


def choose_precision(wanted: str, device: torch.device) -> str:
    if wanted not in PRECISIONS:
        raise InputError(f"there is no precision {wanted!r}; use one of {', '.join(PRECISIONS)}")
    int8 = device.type == "cpu" and has_int8()
    if wanted == "int8" and not int8:
        raise InputError("int8 needs torch 2.6 or later and a CPU with AVX-512 VNNI; use float32")
    if wanted == "auto":
        return "mixed" if device.type == "cuda" else "int8" if int8 else "float32"
    return wanted


@cache
def has_int8() -> bool:
    """Without VNNI instructions, 8-bit products are slow or overflow."""
    return torch.__version__ >= "2.6" and torch.cpu._is_vnni_supported()


class Int8Linear(nn.Module):
    """A linear layer in 8-bit integers, with a scale for each output and each row of input.

    Torch's dynamic quantisation has one scale for the batch, so that a sentence's neighbours
    would change its result.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.scales = layer.weight.abs().amax(dim=1).clamp(min=1e-12) / 127
        integers = (layer.weight / self.scales[:, None]).round().to(torch.int8)
        self.packed = torch.ops.onednn.qlinear_prepack(integers, None)
        self.zeros = torch.zeros(len(integers), dtype=torch.long)
        self.bias = torch.zeros_like(self.scales) if layer.bias is None else layer.bias

    def forward(self, inputs: Tensor) -> Tensor:
        low, high = inputs.amin(dim=-1, keepdim=True), inputs.amax(dim=-1, keepdim=True)
        scales = torch.maximum(-low, high).clamp_(min=1e-12) / 127
        integers = torch.addcdiv(inputs.new_tensor(128.5), inputs, scales).to(torch.uint8)
        products = torch.ops.onednn.qlinear_pointwise(
            integers,
            1.0,
            128,
            self.packed,
            self.scales,
            self.zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        return torch.addcmul(self.bias, products, scales, out=products)


def quantize(module: nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, Int8Linear(child))
        else:
            quantize(child)
