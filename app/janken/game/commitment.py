"""Proof that the computer chose before the chant."""

import hashlib
import secrets
from dataclasses import dataclass, field

from janken.hands import Hand

SHOWN_DIGITS = 12


@dataclass(frozen=True)
class Commitment:
    hand: Hand
    # Never from `--seed`: whoever knew the salt could try all three hands.
    salt: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def text(self) -> str:
        return f"{self.hand}:{self.salt}"

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:SHOWN_DIGITS]
