"""Adam, the learning-rate schedule of section 4.1, and one for tuning BERT."""

from typing import Any, Optional

import torch
from allennlp.training.learning_rate_schedulers import LearningRateScheduler, PolynomialDecay
from allennlp.training.optimizers import Optimizer, ParameterGroupsType, make_parameter_groups


@Optimizer.register("fused_adam")
class FusedAdam(Optimizer, torch.optim.Adam):
    """Adam in one pass over the weights, where torch has that kernel."""

    def __init__(
        self,
        model_parameters: list[tuple[str, torch.nn.Parameter]],
        parameter_groups: Optional[ParameterGroupsType] = None,
        lr: float = 0.001,
        betas: tuple[float, float] = (0.9, 0.999),
    ) -> None:
        fused: dict[str, Any] = {"fused": True} if torch.__version__ >= "2.4" else {}
        super().__init__(
            make_parameter_groups(model_parameters, parameter_groups), lr=lr, betas=betas, **fused
        )


@LearningRateScheduler.register("stepwise_decay")
class StepwiseDecay(LearningRateScheduler):
    """Multiplies the rate by `factor` every `interval` steps, after a linear warm-up if asked."""

    def __init__(
        self,
        optimizer: torch.optim.Optimizer,
        factor: float = 0.999,
        interval: int = 100,
        warmup_steps: int = 0,
    ) -> None:
        super().__init__(optimizer)
        self.factor, self.interval, self.warmup_steps = factor, interval, warmup_steps
        self.steps_done = 0

    def get_values(self) -> list[float]:
        warmth = min(1.0, (self.steps_done + 1) / (self.warmup_steps + 1))
        return [
            rate * warmth * self.factor ** (self.steps_done // self.interval)
            for rate in self.base_values
        ]

    def step_batch(self, batch_num_total: int | None = None) -> None:
        # The trainer calls this before each update, counting from 1.
        self.steps_done = self.steps_done + 1 if batch_num_total is None else batch_num_total - 1
        for group, rate in zip(self.optimizer.param_groups, self.get_values(), strict=True):
            group["lr"] = rate


@LearningRateScheduler.register("linear_with_group_warmup")
class LinearWithGroupWarmup(PolynomialDecay):
    """Falls to zero over the run. Each parameter group warms up from its own first update, so
    layers that join late start gently too."""

    def __init__(
        self,
        optimizer: torch.optim.Optimizer,
        num_epochs: int,
        num_steps_per_epoch: int,
        warmup_steps: int = 100,
    ) -> None:
        self.group_warmup_steps = warmup_steps
        super().__init__(optimizer, num_epochs, num_steps_per_epoch)

    def get_values(self) -> list[float]:
        groups = zip(super().get_values(), self.optimizer.param_groups, strict=True)
        return [rate * self._warmth(group["params"]) for rate, group in groups]

    def _warmth(self, weights: list[torch.Tensor]) -> float:
        states = (self.optimizer.state.get(weight, {}) for weight in weights)
        updates = max((int(state.get("step", 0)) for state in states), default=0)
        return min(1.0, (updates + 1) / (self.group_warmup_steps + 1))
