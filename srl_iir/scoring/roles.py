"""The several ways to spell one role."""

import re
from collections import Counter
from collections.abc import Iterable

from srl_iir.sentence import Sentence


def count_roles(sentences: Iterable[Sentence]) -> Counter[str]:
    return Counter(a.role for s in sentences for frame in s.frames for a in frame.arguments)


def split_role(role: str) -> tuple[str, str]:
    """The `C-` or `R-` prefix, and the rest in one spelling: `ARG0` is `A0`, `AM-TMP` is `TMP`."""
    name = re.sub(r"^([CR]-)+", "", role.upper())
    return role.upper().removesuffix(name), re.sub(r"^(ARGM-|AM-)|(?<=^A)RG(?=\d)", "", name)


def gold_spellings(gold: Counter[str], system: Counter[str]) -> dict[str, str]:
    """The system's roles that gold has only in another spelling, each with that spelling."""
    spellings = {}
    for role, _ in reversed(gold.most_common()):
        prefix, name = split_role(role)
        spellings[name] = role[len(prefix) :]
    respelt = {}
    for role, _ in system.most_common():
        prefix, name = split_role(role)
        if role not in gold and name in spellings and role != prefix + spellings[name]:
            respelt[role] = prefix + spellings[name]
    return respelt
