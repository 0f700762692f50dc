import json


def weapon(name, feet, **more):
    damage = {"parts": [{"formula": "1d6", "types": {"piercing": True}}]}
    stated = {"actionType": "rwak", "attackBonus": 8, "damage": damage, "range": {"units": "ft", "value": feet}}
    return {"name": name, "type": "weapon", "system": stated | more}


def test_a_weapon_keeps_its_range_and_its_blast(new_game):
    grenade = {"properties": {"explode": True}, "area": {"value": "15"}, "save": {"dc": "13"}}
    attributes = {"hp": {"max": 20}, "eac": {"base": 12}, "kac": {"base": 13}}
    actor = {
        "name": "Sapper",
        "type": "npc2",
        "system": {"abilities": {"dex": {"base": 2}}, "attributes": attributes, "details": {"cr": 1}},
    }
    game = new_game("sf1", "vex")
    game.add(json.dumps(actor | {"items": [weapon("Carbine", "30"), weapon("Shard bomb", "25", **grenade)]}))
    game.play("map new 20x9", "place sapper A1", "place vex H1")
    assert not [each for each in game["sapper"]["powers"] if each["played"] == "text"]
    assert "2 range increments" in game.run("attack sapper vex --dice attack=2")["events"][0]
    assert len(game.run("map preview attack sapper --with shard --square H4")["squares"]) == 24
