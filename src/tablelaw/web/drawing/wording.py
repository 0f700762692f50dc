"""A command and its fields in a page's words, where the terminal's help tells what to type."""

from tablelaw.commands.fields import Field, about
from tablelaw.engine.commands import Command
from tablelaw.web.drawing.rendering import label_of, plain

_SUMMARIES = {
    "attack": "",
    "boost": "Share out the spell's CP. A rating that is only ticked gets its part of the best split.",
    "cast": "Cast any spell. For one that Tablelaw does not know, say what it does under More options.",
    "check": "",
    "equip": "Put on armor, a shield or a magic item, or make a weapon the usual one.",
    "give": "Hand an item over. From the GM it is a new one, and to the GM it is sold or lost.",
    "order": "Leave a standing order, which answers a question so that the game need not wait.",
    "move": "Move, step, stand up or pick up a weapon.",
    "save": "Roll a Fortitude, Reflex or Will save.",
    "set": "Change a creature's figures.",
    "sin": "Use the gift of a character's sin.",
    "wait": "Let time pass.",
}
_SPAN = "Such as 3 rounds, 10 minutes or 1d4 hours."
_RATED = "Tap one, or two for a free pair."
# By a field's name, or its command's and its own: the label if that differs, and the help.
_FIELDS = {
    "against": ("Opposed by", ""),
    "at": ("Choose", ""),
    "attack.square": ("Aim at a square", "For a weapon that strikes an area."),
    "attack.full": ("", ""),
    "attack.charge": ("", ""),
    "attack.damage": ("Damage with", f"In place of the usual. {_RATED}"),
    "attack.weapon": ("", ""),
    "boost.ability": ("Spell", ""),
    "boost.span": ("", f"{_SPAN} Otherwise it lasts the scene."),
    "bonus_for": ("What the bonus is for", "The story names it."),
    "cast.defensive": ("Cast defensively", ""),
    "cast.level": ("At level", ""),
    "changes": ("Figures", ""),
    "counts": ("Posts this week", ""),
    "award.point": ("Points for each", ""),
    "damage_stack": ("Stack on damage", "For 1 Resolve."),
    "drink.span": ("", f"{_SPAN} Otherwise it lasts the scene."),
    "drink.to": ("Give it to", ""),
    "feed": ("Feed it to", ""),
    "flanking": ("", ""),
    "give.price": ("", "What the purse pays the GM for it, or gets from the GM."),
    "helper": ("Helpers", "Each adds their CP."),
    "increments": ("Range increments", "How many the target is away."),
    "level.ability": ("Raise a score", "If the new level allows."),
    "level.feat": ("New feats", ""),
    "level.taken": ("", ""),
    "maneuver.skill": ("By Escape Artist", ""),
    "meta": ("", ""),
    "move.to": ("To the square", "Such as D4. Or tap it on the map."),
    "move.via": ("By way of", ""),
    "prepare.spells": ("", "Tap a spell once for each slot that it fills."),
    "provokes": ("", "Those who threaten, and get an attack of opportunity."),
    "rating": ("", _RATED),
    "shares": ("Shares", ""),
    "slot": ("From a higher slot", ""),
    "span": ("", _SPAN),
    "spend.use": ("What for", ""),
    "stack": ("", "Add another ability, for 1 Resolve."),
    "treat.using": ("Roll with", f"In place of healing. {_RATED}"),
}
_KINDS = {"attack option": ("Feats and options", ""), "rating": ("Hit with", f"In place of the usual. {_RATED}")}


def summary_of(command: type[Command]) -> str:
    return _SUMMARIES.get(command.key, plain(" ".join(about(command).partition("\n\n")[0].split())))


def worded(command: type[Command], field: Field) -> tuple[str, str]:
    """Its label and its help."""
    usual = "", "" if field.word.also == "several" else plain(field.word.help)
    usual = _KINDS.get(field.word.names, usual) if field.name == "using" else _FIELDS.get(field.name, usual)
    label, help = _FIELDS.get(f"{command.key}.{field.name}", usual)
    if field.type is bool and help and not label:  # a switch's name is only a flag, such as "off"
        return help.removesuffix("."), ""
    return label or label_of(field), help
