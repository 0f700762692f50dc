import codecs

import pytest
from support import start

from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.errors import Refusal
from tablelaw.rules.book_entries import books_of
from tablelaw.rules.catalog import RULESETS, assemble

SLIPS = [
    ('on = "hti"', "on", "hti"),
    ('on = "every 1d"\ndo = [{ tell = "Now." }]', "on", "Only an effect"),
    ('onn = "hit"', "", "onn"),
    ('if = "target.elff"', "if", "elff"),
    ('like = "nothing at all"', "", "nothing at all"),
    ('cost = { action = "quick" }', "cost", "quick"),
    ('cost = { uses = "many" }', "cost", "many"),
    ('cost = { uses = 1, per = "moon" }', "cost", "moon"),
    ('cost = { recharge = "soon" }', "cost", "soon"),
    ('targets = { shape = "blob" }', "targets", "blob"),
    ('targets = { who = "them" }', "who", "them"),
    ('modifiers = ["+1 charm"]', "modifiers", "charm"),
    ('flags = ["no-acions"]', "flags", "no-acions"),
    ('do = [{ damge = "1d6" }]', "do.1", "damge"),
    ('do = [{ damage = "1d6", typ = "fire" }]', "do.1", "typ"),
    ('do = [{ damage = "1d6", type = "fyre" }]', "do.1.type", "fyre"),
    ('do = [{ damage = "{levl}d6" }]', "do.1.damage", "levl"),
    ('do = [{ damage = "lots" }]', "do.1.damage", "lots"),
    ('do = [{ save = "luck" }]', "do.1.save", "luck"),
    ('do = [{ tell = "Hm." }, { save = "ref", fail = [{ apply = "shakn" }] }]', "do.2.fail.1", "shakn"),
    ('do = [{ apply = "shaken", for = "a while" }]', "do.1.for", "a while"),
    ('do = [{ apply = "shaken", ends = "dawn" }]', "do.1.ends", "dawn"),
    ('do = [{ chart = "1d6", rows = [{ upto = 4 }, { upto = 2 }] }]', "do.1.rows", "rises"),
]
GOOD = '[powers.knack]\ncost = { uses = 2 }\ndo = [{ damage = "3", type = "fire" }, { tell = "Voilà." }]\n'


@pytest.mark.parametrize(("slip", "place", "word"), SLIPS)
@pytest.mark.parametrize("where", ["sheet", "rules file"])
def test_a_slip_is_refused_with_its_place(with_power, tmp_path, where, slip, place, word):
    with pytest.raises(Refusal) as refused:
        if where == "sheet":
            with_power(slip)
        else:
            (tmp_path / "house.toml").write_text(f'extends = "pf1"\n[abilities.knack]\n{slip}')
            start(tmp_path, tmp_path / "house.toml")
    assert all(each in str(refused.value) for each in ("knack", place, word))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "  \n\n").encode(),
    ],
)
def test_files_read_the_same_however_they_were_saved(tmp_path, save):
    (tmp_path / "house.toml").write_bytes(save('extends = "pf1"\n' + GOOD.replace("powers.knack", "abilities.gift")))
    (tmp_path / "own.toml").write_bytes(save(f'name = "Own"\nhp = 9\nspecial = ["gift"]\n{GOOD}'))
    with start(tmp_path, tmp_path / "house.toml", "brute") as game:
        game.add(tmp_path / "own.toml")
        game.play("use own knack brute", "use own gift brute")
        assert game["brute"]["hp_max"] - game["brute"]["hp"] == 6
        assert game.story.count("Voilà.") == 2


@pytest.mark.parametrize("base", RULESETS)
def test_every_shipped_entry_of_a_large_book_passes_its_checks(base):
    rules, slips = assemble(Config(base)), []
    large = [book for book in books_of(rules).values() if book.large]
    for book in large:
        for name in rules[book]:
            try:
                for check in rules.checkers(book):
                    check(rules, name, rules[book][name])
            except Refusal as refusal:
                slips.append(f"{book.name}.{name}: {refusal}")
    assert large and slips == []
