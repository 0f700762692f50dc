"""What a creature is offered."""

from support import creature

from tablelaw.views.repertoire.asking import Asking
from tablelaw.views.repertoire.attacks import routine
from tablelaw.views.repertoire.sections import sections_of


def sections(game, name):
    return [each.key for each in sections_of(game._campaign.state().world.find(name))]


def offered(game, name, key, gm=False):
    state = game._campaign.state()
    who = state.world.find(name)
    section = next(each for each in sections_of(who) if each.key == key)
    return {deed.title: deed for deed in section.deeds(Asking(state, who, None if gm else who.player))}


def test_only_what_it_has_is_offered(new_game):
    game = new_game("cinematic", "ayla brute fletcher")
    assert sections(game, "ayla") == ["attack", "powers", "maneuvers", "checks", "points"]
    assert sections(game, "brute") == ["attack", "maneuvers", "checks"]
    assert list(offered(game, "ayla", "powers")) == ["True strike", "Rage"]
    assert list(offered(game, "fletcher", "items")) == ["Potion of cure light wounds", "Scroll of bless"]
    bad_luck = [
        any(each.fields["point"] == "bad-luck" for each in offered(game, "ayla", "points", gm).values())
        for gm in (False, True)
    ]
    assert bad_luck == [False, True]


def test_uses_are_counted_and_what_is_unavailable_says_why(new_game):
    game = new_game("pf1", "fletcher brute")
    game.play("drink fletcher cure", "cast fletcher bless", "cast fletcher bless", "fight start --first heroes")
    potion = offered(game, "fletcher", "items")["Potion of cure light wounds"]
    assert (potion.left, potion.why) == ("0 left", "None is left")
    spells = offered(game, "fletcher", "spells")
    assert {each.group for each in spells.values()} == {"In force", "Level 1: 0 of 2 left"}
    assert spells["Cure light wounds"].why == "None is left"


def test_a_spent_action_bars_only_what_needs_it(new_game):
    game = new_game("pf1", "fletcher brute")
    game.play("fight start --first heroes", "attack fletcher brute --dice attack=2", 'use fletcher "smite evil" brute')
    assert offered(game, "fletcher", "powers")["Smite evil"].left == "1 of 2 left"
    assert "swift action" in offered(game, "fletcher", "powers")["Smite evil"].why
    assert offered(game, "fletcher", "maneuvers")["Trip"].why == "Fletcher has no standard action left this turn"
    state = game._campaign.state()
    assert Asking(state, state.world.find("brute"), None).held_up == "It is not Brute's turn"


def test_a_hold_brings_its_own_moves(new_game):
    game = new_game("pf1", "ayla brute")
    assert "Pin Brute" not in offered(game, "ayla", "maneuvers")
    game.play("order brute aoo never", "maneuver ayla brute grapple --dice attack=20")
    assert offered(game, "ayla", "maneuvers")["Pin Brute"].fields == {"kind": "pin", "target": "Brute"}
    assert list(offered(game, "brute", "maneuvers"))[:2] == ["Escape from Ayla", "Reverse the hold of Ayla"]


def test_a_spell_lists_its_choices(new_game):
    fireball = offered(new_game("pf1", "ilse"), "ilse", "spells")["Fireball"]
    assert fireball.detail == "9d6 fire, Ref DC 18"
    assert {each.value for each in fireball.choices["meta"]} == {"maximize", "quicken", "silent"}
    assert [each.value for each in fireball.choices["slot"]] == ["4", "5"]
    cure = offered(new_game("shadowfinder", "halcyon"), "halcyon", "spells")["Mystic cure"]
    assert ([each.value for each in cure.choices["level"]], cure.aim) == (["1"], "allies")


def test_a_power_of_the_gms_own_is_offered_and_can_be_switched_off(new_game, tmp_path):
    own = (
        '[powers.glow]\ncost = { uses = 3, upkeep = true }\ntargets = { who = "self" }\ndo = [{ apply = "dazzled" }]\n'
    )
    sheet = tmp_path / "glower.toml"
    sheet.write_text(creature("ilse").read_text("utf-8") + own, "utf-8")
    game = new_game("pf1")
    game.add(sheet)
    assert offered(game, "ilse", "powers")["Glow"].left == "3 of 3 left"
    game.run("use ilse glow")
    assert offered(game, "ilse", "powers")["End glow"].fields == {"ability": "glow", "off": True}


def test_the_blows_follow_the_options(new_game):
    state = new_game("pf1", "fletcher")._campaign.state()
    who = state.world.find("fletcher")
    assert routine(state, who, {}) == (["Longbow +10"], [], False)
    rapid = routine(state, who, {"full": True, "using": ("rapid shot",)})
    assert rapid == (["Longbow +8", "Longbow +8", "Longbow +3"], [], True)
    assert "does not fit" in routine(state, who, {"using": ("rapid shot",)}).objections[0]
