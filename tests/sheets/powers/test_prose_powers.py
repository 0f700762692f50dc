"""A creature's own abilities. A wrong reading is worse than none."""

import textwrap

import pytest

from tablelaw.sheets.reading import read_sheets

WILL = {"save": "will", "dc": 15}
SHAKEN = [{"apply": "shaken", "for": "1d4r"}]
COLD = [{"damage": "4d6", "type": "cold"}]
MOAN = (
    "Moan (Su) Once every 1d4 rounds as a move action, a marsh horror can moan. All living creatures within 30 feet "
    "must succeed at a DC 15 Will save or be shaken for 1d4 rounds. A creature that saves is immune to that marsh "
    "horror's moan for 24 hours. This is a sonic, mind-affecting fear effect. The save DC is Charisma-based."
)


@pytest.fixture
def power(horror):
    return lambda text, **parts: horror(prose=f"Gloom (Su) {text}", **parts).powers["gloom"]


def test_a_plain_ability_is_played_in_full(horror):
    moan = horror(prose=MOAN).powers["moan"]
    assert {key: value for key, value in moan.items() if key not in ("text", "printed")} == {
        "like": "",
        "kind": "su",
        "on": "use",
        "cost": {"action": "move", "recharge": "1d4r"},
        "targets": {"shape": "burst", "size": 30, "if": ["target.living"]},
        "descriptors": ["sonic", "mind-affecting", "fear"],
        "do": [WILL | {"fail": SHAKEN, "immunity": "24h"}],
        "played": "full",
    }


@pytest.mark.parametrize("more", ["Its victims drop what they hold.", "Elves are not affected."])
def test_a_sentence_left_over_makes_it_partly(horror, more):
    assert horror(prose=f"{MOAN} {more}").powers["moan"]["played"] == "partly"


@pytest.mark.parametrize("form", [lambda text: " ".join(text.split()), lambda text: textwrap.fill(text, 50)])
def test_headings_are_found_without_line_breaks(block, horror, form):
    prose = f"Child of the Fen (Ex) It leaves no trail.\n{MOAN}\nMire's Grip (Ex or Su) It is hard to move."
    pasted = read_sheets(block(prose=form(prose)))[0].sheet
    assert list(pasted.powers) == ["child of the fen", "moan", "mire's grip"]
    assert pasted.powers["moan"]["do"] == horror(prose=prose).powers["moan"]["do"]


@pytest.mark.parametrize(
    ("text", "do"),
    [
        ("Shaken for 1d4 rounds, range 30 feet, Will DC 15 negates.", [WILL | {"fail": SHAKEN}]),
        ("The target is shaken for 1d4 rounds unless it succeeds at a DC 15 Will save.", [WILL | {"fail": SHAKEN}]),
        (
            "A foe that fails a DC 15 Will saving throw gains the shaken condition for 1d4 rounds.",
            [WILL | {"fail": SHAKEN}],
        ),
        (
            "Foes must make a Will save (DC 15). On a failure, they are shaken for 1d4 rounds.",
            [WILL | {"fail": SHAKEN}],
        ),
        ("It deals 4d6 points of cold damage (Will DC 15 half).", [WILL | {"fail": COLD, "half": True}]),
        ("Foes take 4d6 cold damage. A DC 15 Will save halves this damage.", [WILL | {"fail": COLD, "half": True}]),
        (
            "Foes take 4d6 cold damage and must make a DC 15 Will save or be shaken for 1d4 rounds.",
            [*COLD, WILL | {"fail": SHAKEN}],
        ),
        (
            "It deals 4d6 cold damage. A DC 15 Will save reduces this damage to 3 cold damage.",
            [WILL | {"fail": COLD, "success": [{"damage": "3", "type": "cold"}]}],
        ),
        (
            "With a ranged touch attack, it deals 4d6 cold damage (Will DC 15 negates).",
            [{"attack": "ranged", "hit": [WILL | {"fail": COLD}]}],
        ),
        (
            "Foes must make a DC 15 Will save or take 4d6 cold damage. A successful save halves the damage.",
            [WILL | {"fail": COLD, "half": True}],
        ),
        (
            "Foes take 4d6 cold damage and are knocked prone "
            "(Will DC 15 halves damage and avoids being knocked prone).",
            [WILL | {"fail": [*COLD, {"apply": "prone"}], "half": True}],
        ),
        (
            "A foe must make a DC 15 Will save or be shaken for 1d4 rounds. "
            "On a success, it is merely dazed for 1 round.",
            [WILL | {"fail": SHAKEN, "success": [{"apply": "dazed", "for": "1r"}]}],
        ),
        ("After its leap, the pup is shaken for 1d4 rounds (Will DC 15 negates).", [WILL]),
    ],
)
def test_ways_to_word_a_save(power, text, do):
    assert power(text)["do"] == do


@pytest.mark.parametrize(
    ("words", "fail", "played"),
    [
        ("they become shaken by the din for 1d4 rounds", SHAKEN, "full"),
        ("be overcome with grief, becoming shaken for 1d4 rounds", SHAKEN, "partly"),
        ("be shaken while they stay in the fen and for 1d4 rounds afterward", SHAKEN, "partly"),
        ("be shaken for 1d4 rounds and dazed for 1 round thereafter", SHAKEN, "partly"),
        ("be dazed until the end of their next turn", [{"apply": "dazed", "ends": ["next-turn-end"]}], "full"),
        ("be dazed until the start of the horror's next turn", [{"apply": "dazed", "ends": ["by:next-turn"]}], "full"),
        ("be affected as if by a slow spell for 2 rounds", [{"apply": "slowed", "for": "2r"}], "full"),
        ("take 4d6 cold and fire damage", [{"damage": "4d6", "type": "cold and fire"}], "full"),
        ("take 4d6 C & F damage", [{"damage": "4d6", "type": "cold and fire"}], "full"),
        ("take 9 points of damage (half cold, half unholy)", [{"damage": "9", "type": "cold and divine"}], "full"),
    ],
)
def test_what_a_failure_brings(power, words, fail, played):
    found = power(f"Foes must save (Will DC 15) or {words}.")
    assert (found["do"], found["played"]) == ([WILL | {"fail": fail}], played)


@pytest.mark.parametrize(
    ("whom", "more", "only"),
    [
        ("All creatures except other marsh horrors", "", ["not target.alike"]),
        ("Any non-aberration", "", ["not target.aberration"]),
        ("All creatures", " Evil creatures are immune to this effect.", ["not target.evil"]),
        ("All creatures", " Non-evil creatures are immune to this effect.", None),
        ("All creatures except ferrymen", "", None),
    ],
)
def test_who_is_exempt(power, whom, more, only):
    found = power(f"{whom} within 30 feet must make a DC 15 Will save or be shaken for 1d4 rounds.{more}")
    assert (found["targets"].get("if"), found["played"]) == (only, "full" if only else "partly")


@pytest.mark.parametrize(
    "text",
    [
        "Foes must make a DC 15 Will save or be shaken.",
        "Foes must make a DC 15 Will save or be frightened for 1 round (if they have 4 Hit Dice) or shaken.",
        "Foes must make a DC 15 Will save or take 4d6 cold damage each round.",
        "Foes must make a DC 15 Will save or forget the way. Shaken creatures take a –2 penalty.",
        "The marsh horror takes 4d6 cold damage, and foes are pushed back (Will DC 15 half).",
        "It deals 4d6 cold damage, and deals 2d6 fire damage to plants (Will DC 15 half).",
        "Against creatures of wood, it deals 4d6 cold damage (Will DC 15 negates).",
        "A victim is shaken for 1d4 rounds, and can attempt a DC 15 Will save to end the effect.",
    ],
)
def test_what_is_not_plain_gives_the_save_alone(power, text):
    assert (power(text)["do"], power(text)["played"]) == ([WILL], "partly")


@pytest.mark.parametrize(
    "text",
    [
        "In sunlight, a marsh horror must succeed at a DC 15 Will save or be shaken for 1d4 rounds.",
        "Whenever a marsh horror kills, it must make a DC 15 Will save or be shaken for 1d4 rounds.",
        "Any weapon that strikes it must make a DC 15 Fortitude save or take 4d6 acid damage.",
        "A DC 15 Perception check notices it.",
    ],
)
def test_a_save_that_is_not_a_victim_s_is_not_rolled(power, text):
    assert "do" not in power(text)


def test_a_weakness_is_never_turned_on_foes(power):
    assert "do" not in power("Salt forces a DC 15 Will save to avoid being shaken for 1d4 rounds.", weaknesses="gloom")


@pytest.mark.parametrize(
    ("opening", "trigger"),
    [
        ("A creature hit by a marsh horror's claw", {"on": "hit", "weapons": ["claws"]}),
        (
            "When a marsh horror confirms a critical hit with its bite, the target",
            {"on": "critical", "weapons": ["bite"]},
        ),
        ("When a marsh horror is slain, all creatures within 10 feet", {"on": "dies"}),
        ("Any creature that strikes a marsh horror with a melee attack", {"on": "hit-by"}),
        ("If a marsh horror hits with both claws, the target", {"on": "use"}),
    ],
)
def test_triggers(power, opening, trigger):
    found = power(f"{opening} must make a DC 15 Will save or be shaken for 1d4 rounds.")
    assert {key: found[key] for key in ("on", "weapons") if key in found} == trigger


def test_a_rider_with_a_further_condition_is_shown_and_not_rolled(power):
    text = "If a marsh horror hits with both claws, the target must make a DC 15 Will save or be shaken for 1 round."
    found = power(text, melee="2 claws +8 (1d6+5 plus gloom)")
    assert found["on"] == "use"
    assert [(each["on"], each["played"]) for each in found["triggers"]] == [("hit", "text")]


def test_a_listed_attack_must_hit_before_the_save(power):
    found = power(
        "The target must make a DC 15 Will save or be shaken for 1d4 rounds.", special="gloom (+3 ranged touch)"
    )
    assert found["do"] == [{"attack": "ranged", "bonus": 3, "touch": True, "hit": [WILL | {"fail": SHAKEN}]}]


def test_one_target_is_no_burst(power):
    text = "It chills any one target within 60 feet, dealing 4d6 cold damage (Will DC 15 negates)."
    assert power(text)["targets"] == {"range": 60}


def test_an_aura_takes_its_figures_from_its_line(power):
    found = power("Foes must make a Will save or be shaken for 1d4 rounds.", aura="gloom (20 ft., DC 15)")
    assert (found["on"], found["targets"]) == ("near", {"shape": "aura", "size": 20})
    assert found["do"] == [WILL | {"fail": SHAKEN}]


def test_braces_in_a_block_are_no_formula(horror):
    sheet = horror(prose="Poison (Ex) Bite—injury; save Fort DC 12; frequency 1/round; effect {1/0}; cure 1 save.")
    assert sheet.powers["poison"]["do"][0]["effect"] == [{"gm": "(1/0)"}]


def test_long_prose_is_read_to_its_end(horror):
    filler = "".join(f"Knack {'Ab' * n} (Ex) {'It is good at many things. ' * 20}\n" for n in range(1, 12))
    assert horror(prose=filler + MOAN).powers["moan"]["played"] == "full"


def test_prose_needs_no_heading_above_it(block):
    (reading,) = read_sheets(f"{block()}\nLanguages Aklo\n{MOAN}")
    assert reading.sheet.powers["moan"]["played"] == "full"


@pytest.mark.parametrize(
    ("text", "fail"),
    [
        ("Once per day, its foes are shaken for 1d4 rounds unless they make a DC 15 Will save.", SHAKEN),
        ("A foe must make a DC 15 Will save or be shaken for 1d4 rounds or until it leaves the fen.", SHAKEN),
        ("It stuns all creatures nearby for 2 rounds (Will DC 15 negates).", [{"apply": "stunned", "for": "2r"}]),
        ("1d4 negative levels, 30 feet; Will DC 15 negates.", [{"negative_levels": "1d4"}]),
        ("The victim takes 4d6 points of cold damage unless he resists the chill with a DC 15 Will save.", COLD),
        (
            "A foe must make a DC 15 Will save or be dazed. Each round, it can attempt a new save to recover.",
            [{"apply": "dazed", "triggers": [{"on": "turn-end", "do": [WILL | {"success": [{"end": True}]}]}]}],
        ),
    ],
)
def test_more_ways_to_say_what_a_failure_brings(power, text, fail):
    assert power(text)["do"] == [WILL | {"fail": fail}]


@pytest.mark.parametrize(
    "text",
    [
        "A foe must make a DC 15 Will save or be shaken for 1d4 rounds or until it leaves the fen.",
        "A marsh horror dazzles any creature in moonlight for 1 round (Will DC 15 negates).",
    ],
)
def test_words_that_are_passed_over_make_it_partly(power, text):
    assert power(text)["played"] == "partly"


def test_spines_need_no_save(power):
    spines = power("Any creature that hits a marsh horror with a melee attack takes 4d6 points of cold damage.")
    assert (spines["on"], spines["do"], spines["played"]) == ("hit-by", COLD, "full")


def test_figures_that_stand_apart_from_their_rule_are_found(horror):
    sheet = horror(
        aura="cold (5 ft., 1d6 cold)",
        special="blood drain, keening (30 ft., shaken for 1d4 rounds, Will DC 15 negates)",
        prose="Blood Drain (Ex) It feeds on one whom it holds, dealing 2 points of Strength damage.",
    )
    assert sheet.powers["cold aura"]["values"]["dice"] == "1d6"
    assert sheet.powers["blood drain"]["values"] == {"dice": "2", "ability": "str"}
    assert sheet.powers["keening"]["do"][0].items() >= WILL.items()


@pytest.mark.parametrize(
    "line",
    [
        "Bite—injury; save Fort DC 14; frequency 1/rd. for 4 rds.; effect 1d2 Con; cure 1 save.",
        "Bite—injury; Fort DC 14; freq 1/round for 4 rounds; effect 1d2 Con; cure 1 save.",
        "Bite—injury; save—Fort DC 14; frequency—1/round for 4 rounds; effect—1d2 Con; cure—1 save.",
    ],
)
def test_an_affliction_reads_the_same_however_it_is_labelled(power, line):
    usual = "Bite—injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Con; cure 1 save."
    assert power(line)["do"] == power(usual)["do"]
    assert power(line)["played"] == "full"


@pytest.mark.parametrize("listed", ["bleed (1 Con)", "constrict (1d4 Str)", "burn (1d6 cold, DC 14)"])
def test_a_rule_printed_with_another_harm_is_not_played_as_the_usual_one(horror, listed):
    power = horror(special=listed).powers[listed.split()[0]]
    assert (power["like"], power["played"]) == ("", "text")


@pytest.mark.parametrize(("printed", "levels"), [("two", 2), ("1d4", "1d4")])
def test_levels_drained_can_be_words_or_dice(horror, printed, levels):
    assert (
        horror(special=f"energy drain ({printed} levels, DC 15)").powers["energy drain"]["values"]["levels"] == levels
    )


def test_an_engulf_in_prose_is_the_usual_one_at_its_own_dc(horror):
    engulf = horror(prose="Engulf (Ex) Those in its way can attempt a DC 12 Reflex save to avoid being engulfed.")
    assert "like" not in engulf.powers["engulf"]
    assert engulf.powers["engulf"]["values"]["dc"] == 12


def test_a_rider_whose_prose_states_its_bleed(power):
    gloom = power("Its bite leaves gashes that cause 3 points of bleed damage.", melee="bite +8 (1d8+5 plus gloom)")
    assert (gloom["on"], gloom["do"]) == ("hit", [{"apply": "bleed", "amount": "3"}])
