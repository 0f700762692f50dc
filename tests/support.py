from pathlib import Path

from tablelaw.testing import Game

CREATURES = Path(__file__).with_name("creatures")


def creature(name):
    return next(CREATURES.rglob(f"{name}.*"))


def start(folder, rules, names="", **more):
    return Game.start(folder, rules, *[creature(name) for name in names.split()], **more)
