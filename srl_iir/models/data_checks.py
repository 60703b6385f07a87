"""Gold arguments that a model cannot reach. They are reported, and still count against recall."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise

from srl_iir.errors import InputError
from srl_iir.example import Example
from srl_iir.scoring.roles import split_role

logger = logging.getLogger(__name__)


class DataChecks:
    def __init__(self, roles: Collection[str], max_width: int) -> None:
        self.roles = roles
        self.max_width = max_width
        self._told: set[str] = set()

    def check(self, examples: Iterable[Example]) -> None:
        """Refuse data on which the score would mislead, and name each unknown role once."""
        for example in examples:
            origin = example.sentence.origin
            if example.head_words and self.max_width > 1:
                self._tell(
                    "heads",
                    f"{origin}: these arguments are head words, and the model finds spans; "
                    "the conll09_* configs are for this data",
                )
            for argument in (a for frame in example.sentence.frames for a in frame.arguments):
                if self.max_width == 1 and argument.end - argument.start > 1:
                    raise InputError(
                        f"{origin}: this {argument.role} is a span, and the model finds head "
                        "words; give it CoNLL-2009 data, or use a cpb_* config"
                    )
                if argument.role not in self.roles:
                    self._unknown(argument.role, origin)

    def _unknown(self, role: str, origin: str) -> None:
        twin = next((known for known in self.roles if split_role(known) == split_role(role)), None)
        if twin and re.fullmatch(r"A\d", split_role(role)[1]):
            raise InputError(
                f"{origin}: the role {role} is spelt {twin} in the model's training data, so it "
                "could never be right; spell the roles alike in both"
            )
        hint = f" (is it {twin}?)" if twin else ""
        self._tell(role, f"{origin}: training has no role {role}{hint}; every one counts as missed")

    def _tell(self, topic: str, message: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            logger.warning(message)

    def report(self, name: str, examples: Iterable[Example]) -> None:
        counts: Counter[str] = Counter()
        total = 0
        for frame in (frame for example in examples for frame in example.sentence.frames):
            arguments = frame.arguments
            total += len(arguments)
            counts[f"are over {self.max_width} words wide"] += sum(
                a.end - a.start > self.max_width for a in arguments
            )
            counts["cover their predicate"] += sum(
                a.start <= frame.predicate < a.end for a in arguments
            )
            counts["overlap the one before"] += sum(a.end > b.start for a, b in pairwise(arguments))
        if +counts:
            reasons = ", ".join(f"{count} {reason}" for reason, count in (+counts).items())
            logger.warning(
                "Of %d %s arguments, %s. The model cannot give these.", total, name, reasons
            )
