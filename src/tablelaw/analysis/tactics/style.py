"""What the GM can say of how a simulated fight is fought, in place of a map."""

from msgspec import Struct

from tablelaw.errors import Refusal

STYLES = {
    "best": "each makes the move that did best when it was played out",
    "harm": "each makes its most harmful attack, or heals an ally who has fallen or is under a third of full health",
}
MAX_CROWD = 100


class Melee(Struct, frozen=True):
    engaged: int = 4  # the most who can strike one creature in melee
    flanking: int = 50  # percent of the melee attacks on a foe that an ally is engaged with too
    area: int = 3  # how many an area catches

    def checked(self) -> "Melee":
        if not (1 <= self.engaged <= MAX_CROWD and 1 <= self.area <= MAX_CROWD):
            raise Refusal(f"The number who engage a foe, and that an area catches, must be from 1 to {MAX_CROWD}.")
        if not 0 <= self.flanking <= 100:
            raise Refusal("Flanking must be from 0% to 100%.")
        return self
