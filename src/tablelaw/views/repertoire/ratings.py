"""What a character of the ratings game can do."""

from collections.abc import Iterator

from tablelaw.engine.state.creature import Creature
from tablelaw.rules.ratings import attacks
from tablelaw.rules.ratings.character_points import abilities, items, links, own_ratings, spoken, to_next
from tablelaw.rules.ratings.gear import doses, equipment
from tablelaw.text import slug
from tablelaw.views.repertoire.asking import Asking
from tablelaw.views.repertoire.deeds import Choice, Deed, capital


def ratings_of(who: Creature) -> list[Choice]:
    return [Choice(name, capital(spoken(name)), f"{who.stats[f'rating.{name}']:+}") for name in own_ratings(who)]


def boostable(who: Creature) -> list[Choice]:
    def note(each: Choice) -> str:
        return f"{each.note}, {to_next(who.stats[f'cp.{each.value}'])} CP to the next"

    return [each._replace(note=note(each)) for each in ratings_of(who)]


def stacks_of(who: Creature) -> list[Choice]:
    why = "" if who["resolve"] > 0 else "No Resolve is left"
    own = [each for each in ratings_of(who) if each.value in abilities(who.stats) and each.value != "resolve"]
    return [each._replace(why=why) for each in (Choice("best", "The best"), *own)]


def _spells_of(who: Creature) -> list[str]:
    return [name for name in who.sheet.links if slug(name) not in ("healing", "defense", *items(who.stats))]


def _why(asking: Asking) -> str:
    acted = asking.lacks("standard") and "standard" in asking.who.used
    return f"{asking.who.name} has already acted this turn" if acted else asking.lacks("standard")


def attack(asking: Asking) -> Iterator[Deed]:
    who = asking.who
    lines = zip(attacks.weapons(who.stats), next(iter(attacks.show(who))).value, strict=True)
    armory = [Choice(name, capital(spoken(name)), line.removeprefix(spoken(name)).strip()) for name, line in lines]
    asks, dice = ("weapon", "targets", "stack"), ("attack", "damage", "defense")
    yield Deed("Attack", "attack", why=_why(asking), asks=asks, choices={"weapon": armory}, dice=dice)


def check(asking: Asking) -> Iterator[Deed]:
    yield Deed("Check", "check", asks=("rating", "stack", "dc"), aim="allies", dice=("check",))


def boost(asking: Asking) -> Iterator[Deed]:
    who = asking.who
    powered = {name: links(who.stats)[slug(name)] for name in _spells_of(who)}
    powered |= {spoken(name): name for name in abilities(who.stats) if name not in powered.values()}
    sources = [Choice(name, capital(name), f"{who.stats[f'rating.{by}']} CP") for name, by in powered.items()]
    sources = [each for each in sources if who.stats[f"rating.{powered[each.value]}"] > 0] or sources
    yield Deed("Boost", "boost", why=_why(asking), asks=("ability", "shares"), choices={"ability": sources})


def gear(asking: Asking) -> Iterator[Deed]:
    who = asking.who

    def gives(name: str) -> str:
        return ", ".join(f"+{cp} CP {rating}" for rating, cp in who.sheet.boosts[name].items())

    for name in doses(who.stats):
        left = max(0, who[f"dose.{slug(name)}"])
        deed = Deed(capital(name), "drink", {"potion": name}, "Potions", detail=gives(name), left=f"{left} left")
        yield deed._replace(why=_why(asking) if left else "None is left", asks=("to",), aim="allies")
    for name, worn in equipment(who.stats).items():
        title, fields = f"{'Take off' if worn else 'Put on'} the {name}", {"item": name, "off": worn}
        yield Deed(title, "wear", fields, "Equipment", detail=gives(name), why=_why(asking))
