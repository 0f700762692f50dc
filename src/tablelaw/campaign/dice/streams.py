"""Where dice come from: HMAC-SHA256 of a seed and a counter that never goes back.

Open dice share one stream. Each creature that the GM runs has a secret stream of its own, so that
nothing a player can see depends on how many secret dice were drawn.
"""

import hashlib
import hmac
import os

from msgspec import Struct

from tablelaw.campaign.records import Draw
from tablelaw.engine.state.creature import Creature

PUBLIC = "public"


def new_seed() -> str:
    return os.urandom(32).hex()


def commitment_to(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def face_from(key: str, stream: str, counter: int, sides: int) -> int:
    """A digest past the last whole multiple of `sides` is drawn again, so that no face is favoured."""
    fair = 2**256 - 2**256 % sides
    attempt = 0
    while True:
        message = f"{stream}:{counter}:{attempt}".encode()
        number = int.from_bytes(hmac.digest(bytes.fromhex(key), message, "sha256"))
        if number < fair:
            return number % sides + 1
        attempt += 1


def rolls_openly(who: Creature) -> bool:
    return who.player is not None and not who.hidden


class Streams(Struct):
    public_seed: str  # of the present chapter
    secret_seed: str  # never revealed
    counters: dict[str, int] = {}
    words: str = ""  # the hash chain of what the players have mixed in during this chapter
    revealed: list[str] = []  # the seeds of the chapters that have ended

    @property
    def chapter(self) -> int:
        return len(self.revealed) + 1

    def salt(self, text: str) -> str:
        """Digits that no player can work out, so that a sealed text cannot be found by trying guesses."""
        return hmac.digest(bytes.fromhex(self.secret_seed), f"salt:{text}".encode(), "sha256")[:16].hex()

    def draw(self, label: str, who: Creature, sides: int) -> Draw:
        is_open = rolls_openly(who)
        key, stream = (self.public_seed + self.words, PUBLIC) if is_open else (self.secret_seed, f"secret/{who.id}")
        counter = self.counters[stream] = self.counters.get(stream, 0) + 1
        return Draw(label, who.id, sides, face_from(key, stream, counter, sides), stream, counter, is_open)
