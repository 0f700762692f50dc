from pathlib import Path

import pytest

from tablelaw import Refusal
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.rules.catalog import assemble
from tablelaw.rules.rules_file import parse_rules, read_rules, write_rules

EXAMPLE = Path(__file__).parents[2] / "examples" / "house-rules.toml"
CINEMATIC = 'extends = "cinematic"\n'


@pytest.fixture
def under(new_game, tmp_path):
    def start(text, names="ayla brute"):
        (tmp_path / "house.toml").write_text(text, "utf-8")
        return new_game(tmp_path / "house.toml", names)

    return start


def chart(rows, name="one-handed"):
    return f"{CINEMATIC}[fumbles]\n{name} = [{rows}]"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", 'extends = "cinematic"'),
        ("extends = [", "not valid TOML"),
        ('extend = "pf1"', "Did you mean 'extends'"),
        ('extends = "cinamatic"', "Did you mean 'cinematic'"),
        (CINEMATIC + 'off = ["pary"]', "Did you mean 'parry'"),
        (CINEMATIC + "off = 3", "'off' needs a list"),
        (CINEMATIC + 'off = ["defense"]', "armor-dr needs defense.*also switch off armor-dr and armor-wear"),
        (CINEMATIC + 'off = ["turns"]', "turns is bookkeeping"),
        (CINEMATIC + 'on = ["parry"]\noff = ["parry"]', "both on and off"),
        (CINEMATIC + 'on = ["dying"]', "wounds replaces dying"),
        (CINEMATIC + 'on = ["os:system"]', "There is no rule 'os:system'"),
        ('extends = "pf1"\non = ["vigor"]', "vigor needs wounds"),
        ('extends = "pf1"\n[settings]\nwounds.basis = "current"', "belongs to the rule wounds, which is off"),
        ('extends = "pf1"\n[fumbles]\nranged = []', "belongs to the rule fumbles, which is off"),
        (CINEMATIC + '[settings]\nwounds.bases = "current"', "Did you mean 'wounds.basis'"),
        (CINEMATIC + '[settings]\nwounds.basis = "half"', "maximum or current"),
        (CINEMATIC + "[settings]\nwounds.per_night = 1.5", "whole number"),
        (CINEMATIC + '[settings]\noff = ["parry"]', "belongs at the top"),
        (CINEMATIC + "[conditon.dizzy]", "Did you mean 'conditions'"),
        (CINEMATIC + "[[conditions]]", "needs a table"),
        (CINEMATIC + "[conditions.dizzy]\nmodifers = []", "conditions.dizzy.*Did you mean 'modifiers'"),
        (CINEMATIC + '[conditions.dizzy]\nmodifiers = ["-2 atack"]', "Did you mean 'attack'"),
        (CINEMATIC + '[conditions.dizzy]\nimplies = ["shakn"]', "Did you mean 'shaken'"),
        (CINEMATIC + '[conditions.dizzy]\nworsens = { dizzy = "giddy" }', "no condition 'giddy'"),
        (CINEMATIC + '[conditions.dizzy]\nflags = ["no-action"]', "Did you mean 'no-actions'"),
        (CINEMATIC + "[conditions.dizzy]\nvisible = 3", "'visible' needs true or false"),
        (CINEMATIC + "[conditions.dizzy]\ntext = 2026-01-01", "'text' needs text"),
        (CINEMATIC + '[classes.templar]\ngood = ["fortitude"]', "no save 'fortitude'"),
        (CINEMATIC + "[classes.templar]\ndie = 0", "from 1 to 100"),
        (CINEMATIC + "[classes.templar]\nbab = nan", "past the limit"),
        (CINEMATIC + '[skills]\nsailing = "luck"', "no ability 'luck'"),
        (chart('{ upto = 90, text = "x" }'), "ends at 90"),
        (chart('{ upto = 90, text = "x" }, { upto = 50, text = "x" }'), "50 comes after 90"),
        (chart("{ upto = 100 }"), "needs 'text'"),
        (chart('{ upto = 100, text = "x", damage = "1d" }'), "fumbles.one-handed.*1d"),
        (chart('{ upto = 100, text = "x", condition = "dazzed" }'), "no condition 'dazzed'"),
        (chart('{ upto = 100, text = "x" }', "twohanded"), "Did you mean 'two-handed'"),
        (CINEMATIC + "[pools.grit]\nbonus = 2", "needs 'grant'"),
        (CINEMATIC + "[pools.grit]\ngrant = 2", "one of `bonus`, `die` and `reroll`"),
        (CINEMATIC + "[pools.grit]\ngrant = 2\nbonus = 1\nreroll = true", "one of `bonus`"),
        (CINEMATIC + '[pools.grit]\ngrant = "1 + levle"\nbonus = 1', "Did you mean 'level'"),
        (CINEMATIC + '[pools.grit]\ngrant = "6 / cha"\nbonus = 1', "divided only by a number"),
        (CINEMATIC + '[pools.grit]\ngrant = 1\ndie = "d"', "pools.grit"),
        (CINEMATIC + '[pools.grit]\ngrant = 1\nbonus = 1\nrefresh = "daily"', "'daily'.*rest"),
        (CINEMATIC + '[pools.grit]\ngrant = 1\nbonus = 1\nrolls = ["saves"]', "Did you mean 'save'"),
        (CINEMATIC + "[pools.hero]\ngrant = 1\nbonus = 1", "hero-points has that name"),
        (CINEMATIC + "#" * 200_001, "over the limit"),
    ],
    ids=lambda value: value[-40:],
)
def test_a_slip_is_refused_when_the_file_is_read(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_rules(text)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: f"```toml\n{text}```\n".encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace('"-', '"–').replace("= -", "= −").encode(),
        lambda text: (
            text.replace("extends", "EXTENDS").replace("sunstruck", "Sunstruck").replace("rest", "Rest").encode()
        ),
        lambda text: text.replace('["fatigued"]', '"Fatigued"').replace("next_attack", "next-attack").encode(),
    ],
)
def test_an_ordinary_file_reads_as_a_clean_one(tmp_path, saved):
    (tmp_path / "house.toml").write_bytes(saved(EXAMPLE.read_text("utf-8")))
    assert read_rules(tmp_path / "house.toml") == read_rules(EXAMPLE)


def test_the_campaign_stands_alone(under, tmp_path):
    game = under(EXAMPLE.read_text("utf-8"))
    (tmp_path / "house.toml").unlink()
    game.run("effect ayla sunstruck")
    assert game["ayla"]["conditions"] == ["sunstruck", "fatigued"]
    assert "destiny" not in game["ayla"]["points"]
    game.play("attack ayla brute --with longbow --dice attack=1 --dice save=1 --dice fumble=70")
    assert "Ayla lets the weapon slip." in "".join(game.story)


def test_a_class_of_ones_own(under):
    game = under('extends = "pf1"\n[classes.templar]\ndie = 10\nbab = 1\ngood = ["will"]', "")
    game.add('name = "Oda"\nplayer = "Sam"\nclasses = { templar = 4 }')
    assert game["oda"]["saves"] == {"fort": 1, "ref": 1, "will": 4}


def test_saved_rules_read_back_the_same(new_game, tmp_path):
    game = new_game(EXAMPLE)
    game.play("rules off grit-pool", "rules set wounds.basis current", "rules on destiny-points")
    game.run("rules save", tmp_path / "out.toml")
    assert "already exists" in game.refusal("rules save", tmp_path / "out.toml")
    saved = read_rules(tmp_path / "out.toml")
    assert (saved.off, saved.settings["wounds.basis"]) == (("armor-wear", "grit-pool"), "current")
    assert saved.books == read_rules(EXAMPLE).books
    game.run("rules off fumbles")
    assert "fumbles" not in parse_rules(game.run("rules save")["text"]).books


def test_every_shipped_entry_could_be_a_tables_own():
    for base in ("cinematic", "shadowfinder", "ratings"):
        shipped = assemble(read_rules(base))
        books = {book.name: book for rule in shipped.active.values() for book, _ in rule.books if not book.large}
        declarations = ("stats", "flags", "tags", "immunities")
        raw = {name: stated(shipped, book) for name, book in books.items() if name not in declarations}
        own = assemble(parse_rules(write_rules(assemble(Config(base, books=raw)))))
        assert {name: own[book] for name, book in books.items()} == {n: shipped[book] for n, book in books.items()}


def stated(rules, book):
    return {name: rules[book].stated(name) for name in rules[book]}


def test_loading_in_mid_campaign_keeps_damage_and_can_be_undone(new_game):
    game = new_game("pf1", "ayla")
    game.run("damage ayla 10")
    game.run("rules load", EXAMPLE)
    assert (game["ayla"]["hp"], game["ayla"]["hp_max"], game["ayla"]["points"]["grit"]) == (56, 66, 2)
    assert "Starfinder" in game.refusal("rules load sf1")
    game.run("undo")
    assert (game["ayla"]["hp"], game["ayla"]["hp_max"]) == (34, 44)


def test_a_switch_is_refused_if_an_entry_rests_on_the_rule(under):
    game = under(CINEMATIC + '[conditions.dizzy]\nimplies = ["clobbered"]')
    assert "conditions.dizzy" in game.refusal("rules off clobbered")


def pool(**fields):
    return 'extends = "pf1"\n[pools.grit]\n' + "\n".join(f"{key} = {value}" for key, value in fields.items())


@pytest.mark.parametrize(
    ("use", "dice", "total"),
    [({"bonus": 3}, "", 17), ({"die": '"1d6"'}, "--dice grit=5", 19), ({"reroll": "true"}, "--dice reroll=12", 21)],
)
def test_a_pool_is_spent_on_a_roll(under, use, dice, total):
    game = under(pool(grant='"level + cha"', **use))
    assert game.run("check ayla climb --dice check=5")["waiting"][0]["choices"] == ["pass", "grit"]
    assert game.run(f"answer ayla grit {dice}")["rolls"][0]["total"] == total
    assert game["ayla"]["points"]["grit"] == 5 - 1 - 1
    assert not game.run("check brute climb")["waiting"]


def test_a_pool_keeps_to_its_rolls_its_cost_and_standing_orders(under):
    game = under(pool(grant=5, cost=2, bonus=3, rolls='"save"'))
    assert not game.run("check ayla climb")["waiting"]
    game.run('order ayla grit "below 10"')
    totals = [game.run(f"save ayla will --dice save={face}")["rolls"][0]["total"] for face in (10, 9, 9, 9)]
    assert totals == [12, 14, 14, 11]


def test_a_point_can_be_readied_or_spent_on_a_stunt(under):
    game = under(pool(grant=2, bonus=1, before=5))
    game.run("spend ayla grit")
    reply = game.run("check ayla climb --dice check=5")
    assert (reply["rolls"][0]["total"], reply["waiting"]) == (19, [])
    game = under(pool(grant=1, bonus=1))
    game.run("spend ayla grit --for stunt")
    assert "costs 1 grit, and Ayla has 0" in game.refusal("spend ayla grit --for stunt")


@pytest.mark.parametrize("refresh", ["rest", "fight", "scene", "session", "level", "never"])
def test_a_pool_comes_back_at_its_refresh_alone(under, refresh):
    game = under(pool(grant=3, bonus=1, refresh=f'"{refresh}"'))
    moments = {"rest": ["rest"], "fight": ["fight start", "fight end"], "level": ["level ayla fighter --force"]}
    for moment in ("rest", "fight", "scene", "session", "level"):
        game.play("set ayla points.grit=1", *moments.get(moment, [moment]))
        assert game["ayla"]["points"]["grit"] == (3 if moment == refresh else 1), moment


def test_a_refresh_keeps_awards_and_can_carry_over(under):
    game = under(pool(grant=3, bonus=1))
    game.play("set ayla points.grit=7", "rest")
    assert game["ayla"]["points"]["grit"] == 7
    game = under(pool(grant='"1d4"', bonus=1, carry="true"))
    game.play("set ayla points.grit=7", "rest --dice grit=3")
    assert game["ayla"]["points"]["grit"] == 10
