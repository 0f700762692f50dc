"""Where dice come from: HMAC-SHA256 of a seed and a counter that never goes back.

Open dice share one stream. Each creature that the GM runs has a secret stream of its own, so that
nothing a player can see depends on how many secret dice were drawn.
"""

import hmac
import os

from msgspec import Struct

from tablelaw.campaign.records import Draw
from tablelaw.engine.creature import Creature

PUBLIC = "public"


def new_seed() -> str:
    return os.urandom(32).hex()


def face_from(seed: str, stream: str, counter: int, sides: int) -> int:
    """A digest past the last whole multiple of `sides` is drawn again, so that no face is favoured."""
    fair = 2**256 - 2**256 % sides
    attempt = 0
    while True:
        message = f"{stream}:{counter}:{attempt}".encode()
        number = int.from_bytes(hmac.digest(bytes.fromhex(seed), message, "sha256"))
        if number < fair:
            return number % sides + 1
        attempt += 1


class Streams(Struct):
    public_seed: str
    secret_seed: str
    counters: dict[str, int] = {}

    def draw(self, label: str, who: Creature, sides: int) -> Draw:
        is_open = who.player is not None
        seed, stream = (self.public_seed, PUBLIC) if is_open else (self.secret_seed, f"secret/{who.id}")
        counter = self.counters[stream] = self.counters.get(stream, 0) + 1
        return Draw(label, who.id, sides, face_from(seed, stream, counter, sides), stream, counter, is_open)
