"""Faster linear layers for a transformer on x86 processors, where they take most of the time."""

from dataclasses import dataclass
from typing import Any, cast

import torch
from torch.nn.functional import linear

# In these, padding cannot affect a token. It may in a model with convolutions or pooling.
_PADDING_INVARIANT_MODELS = ("bert", "camembert", "distilbert", "roberta", "xlm-roberta")
# The number of input rows for which oneDNN optimizes the layout of a weight matrix.
_TYPICAL_ROW_COUNT = 256


@dataclass
class BatchState:
    """The state of the current batch, which all layers of one model share.

    Attributes
    ----------
    use_bfloat16 : bool
    padded_shape : tuple of int
        The number of sequences, and their padded length.
    token_indices : Tensor or None
        The flat indices of the tokens that are not padding, or None if there is no padding.
    """

    use_bfloat16: bool = False
    padded_shape: tuple[int, ...] = ()
    token_indices: torch.Tensor | None = None

    def record_padding(self, model: torch.nn.Module, args: Any, kwargs: dict[str, Any]) -> None:
        """Read the attention mask. This is a forward pre-hook of the model."""
        mask = kwargs.get("attention_mask")
        self.token_indices = None
        if mask is not None and not mask.all():
            self.padded_shape = mask.shape
            self.token_indices = mask.flatten().nonzero()[:, 0]


class OneDnnLinear(torch.nn.Module):
    """Applies the weights of `layer` through oneDNN, and skips the padding.

    PyTorch's default float32 product reaches only half of oneDNN's speed on AMD processors.
    """

    def __init__(self, layer: torch.nn.Linear, batch_state: BatchState) -> None:
        super().__init__()
        self.weight = layer.weight
        self.bias = layer.bias
        self._batch_state = batch_state
        self._bfloat16_weight: torch.Tensor | None = None

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        """Apply the layer to padded inputs, or to packed ones of shape (1, n_tokens, 1, width)."""
        padded_shape = self._batch_state.padded_shape
        token_indices = self._batch_state.token_indices
        if token_indices is None:
            return self._apply_weights(inputs)
        if inputs.shape[:-1] == padded_shape:
            rows = self._apply_weights(inputs.flatten(0, 1).index_select(0, token_indices))
        elif inputs.shape[:-1] == (1, len(token_indices), 1):
            rows = self._apply_weights(inputs[0, :, 0])
        else:
            return self._apply_weights(inputs)
        if rows.shape[1] > inputs.shape[-1]:
            # The expanding layer of a feed-forward block passes packed rows to the next layer.
            return rows[None, :, None]
        outputs = rows.new_zeros(*padded_shape, rows.shape[1])
        outputs.flatten(0, 1).index_copy_(0, token_indices, rows)
        return outputs

    def _apply_weights(self, inputs: torch.Tensor) -> torch.Tensor:
        if not self._batch_state.use_bfloat16:
            return linear(inputs.to_mkldnn(), self.weight, self.bias).to_dense()
        onednn = torch.ops.mkldnn
        if self._bfloat16_weight is None:
            # Reorder the weights once, and not for every small batch.
            weight = self.weight.detach().bfloat16()
            self._bfloat16_weight = onednn._reorder_linear_weight(weight, _TYPICAL_ROW_COUNT)
        product = onednn._linear_pointwise(
            inputs.bfloat16(), self._bfloat16_weight, None, "none", [], ""
        )
        outputs: torch.Tensor = product.float()
        return outputs if self.bias is None else outputs.add_(self.bias)


def has_native_bfloat16() -> bool:
    """Return whether the processor has bfloat16 instructions. Emulation is slower than float32."""
    return cast(bool, torch.cpu.get_capabilities().get("avx512_bf16", False))


def replace_linear_layers(model: Any) -> BatchState | None:
    """Install `OneDnnLinear` layers and return their shared state, or None on Arm or a GPU."""
    has_onednn = torch.backends.mkldnn.is_available()  # type: ignore[no-untyped-call]
    if not (has_onednn and torch.cpu.get_capabilities().get("avx2")):
        return None
    if next(model.parameters()).device.type != "cpu":
        return None
    batch_state = BatchState()
    for parent in list(model.modules()):
        for name, child in list(parent.named_children()):
            if type(child) is torch.nn.Linear:
                setattr(parent, name, OneDnnLinear(child, batch_state))
    if model.config.model_type in _PADDING_INVARIANT_MODELS:
        model.register_forward_pre_hook(batch_state.record_padding, with_kwargs=True)
    return batch_state
