"""The map as a file, and the GM's own picture under it."""

import base64
import io
import json
import sqlite3
from contextlib import closing
from xml.etree import ElementTree

import pytest
from PIL import Image

from tablelaw import Campaign
from tablelaw.views.map import files, pictures

RED, BLUE = (200, 0, 0), (0, 0, 200)


@pytest.fixture
def game(new_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return new_game("pf1", "ayla brute")


def painting(name, right=BLUE, **more):
    """80 by 40 pixels, of which the left half is red."""
    image = Image.new("RGB", (80, 40), RED)
    image.paste(right, (40, 0, 80, 40))
    image.save(name, **more)
    return name


def drawn(game, *words):
    return game.run("map --svg -", *words)["svg"]


def backdrop(svg):
    address = ElementTree.fromstring(svg).find("{*}image").get("href")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


def is_near(pixel, colour):
    return all(abs(one - other) < 12 for one, other in zip(pixel, colour, strict=True))


def test_a_drawing_has_lettered_edges_and_keeps_names_as_text(game):
    game.play("map new 28x3", "place ayla B2", "place brute AA1")
    game.run("set brute", "name=<b>&Brute")
    words = {each.text for each in ElementTree.fromstring(drawn(game)).findall(".//{*}text")}
    assert {"A", "Z", "AB", "1", "3", "Ay", "Ayla: B2, heroes, unhurt", "<b>&Brute: AA1, foes, unhurt"} <= words


def test_a_png_has_its_lettering_with_no_font_installed(game, monkeypatch):
    game.run("map new 3x2")
    draw = files.resvg_py.svg_to_bytes
    monkeypatch.setattr(files.resvg_py, "svg_to_bytes", lambda svg, **more: draw(svg, skip_system_fonts=True, **more))
    game.run("map --png map.png")
    assert Image.open("map.png").convert("L").crop((50, 0, 200, 38)).getextrema()[0] < 100


def test_only_an_untouched_picture_is_replaced(game, tmp_path):
    game.run("map new 3x2")
    for _ in range(2):
        assert game.run("map --png map.png --svg map.svg")["written"] == ["map.svg", "map.png"]
    own = (tmp_path / painting("own.png")).read_bytes()
    assert "left as it is" in game.refusal("map --svg new.svg --png own.png")
    assert (tmp_path / "own.png").read_bytes() == own and not (tmp_path / "new.svg").exists()
    assert "of its own" in game.refusal("map --svg both --png both")


def test_a_player_gets_no_pixel_of_a_masked_square(game):
    seen = []
    for name, colour in (("one.png", BLUE), ("other.png", (9, 250, 9))):
        game.play(f"map new 4x2 --image {painting(name, colour)}", "map mask C1:D2")
        seen.append(drawn(game, "--as", "player-one"))
        assert is_near(backdrop(drawn(game)).getpixel((60, 20)), colour)
    assert seen[0] == seen[1] and is_near(backdrop(seen[0]).getpixel((20, 20)), RED)


def test_the_grid_is_lined_up_by_margins_and_undone(game):
    game.run(f"map new 2x2 --image {painting('map.png')} --left 40")
    assert backdrop(drawn(game)).size == (40, 40) and is_near(backdrop(drawn(game)).getpixel((2, 2)), BLUE)
    game.run("map align --top 10")
    assert backdrop(drawn(game)).size == (40, 30)
    assert "80 by 40" in game.refusal("map align --right 39") and "0 pixels" in game.refusal("map align --top -1")
    game.run("undo")
    assert backdrop(drawn(game)).size == (40, 40)


def test_a_photograph_is_turned_upright_and_loses_its_metadata(game, tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "the lich is in the cellar"
    game.run(f"map new 2x4 --image {painting('map.jpg', exif=exif, comment='the lich again')}")
    assert backdrop(drawn(game)).size == (40, 80)
    assert b"the lich" not in game._campaign.store.path.read_bytes()


def test_what_is_no_picture_or_too_big_is_refused(game, tmp_path, monkeypatch):
    whole = (tmp_path / painting("map.png")).read_bytes()
    for content in (b"", b"<svg xmlns='http://www.w3.org/2000/svg'/>", whole[:70]):
        (tmp_path / "bad.png").write_bytes(content)
        assert "not a whole picture" in game.refusal("map new 4x2 --image bad.png")
    assert "250 squares" in game.refusal("map new 400x2 --image map.png")
    monkeypatch.setattr(pictures, "MAX_PIXELS", 3000)
    assert "3,000 pixels" in game.refusal("map new 4x2 --image map.png")
    monkeypatch.setattr(pictures, "MAX_BYTES", 50)
    assert "50 bytes" in game.refusal("map new 4x2 --image map.png")
    game.run("export all.jsonl")
    assert '"picture"' not in (tmp_path / "all.jsonl").read_text()


def test_it_is_kept_once_and_restored_whole(game, tmp_path):
    painting("map.png")
    game.play("map new 4x2 --image map.png", "map new 8x4 --image map.png", "export all.jsonl")
    lines = (tmp_path / "all.jsonl").read_text().splitlines()
    (kept,) = [line for line in lines if json.loads(line)["type"] == "picture"]
    assert sum(json.loads(kept)["body"] in line for line in lines) == 1
    path = game._campaign.store.path
    for number, source in enumerate(("all.jsonl", f"{path}.backups/latest.backup")):
        game.run("restore", source, f"{number}.tablelaw")
        with Campaign.open(f"{number}.tablelaw") as restored:
            assert drawn(restored) == drawn(game)
    game.run("export players.jsonl --public")
    assert "picture" not in (tmp_path / "players.jsonl").read_text()
    (tmp_path / "all.jsonl").write_text("\n".join(lines).replace('"body":"iVBOR', '"body":"aVBOR') + "\n")
    assert "picture has been altered" in game.refusal("verify all.jsonl")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM pictures")
    assert "is missing" in game.refusal("verify", path)


@pytest.mark.parametrize("flags", ["--png round.png", "--svg round.svg"])
def test_the_gms_map_never_replaces_the_players(game, flags):
    game.play("map new 4x2", f"map {flags} --as sam")
    assert "the GM's map" in game.refusal(f"map {flags}")
    assert game.run(f"map {flags} --as kim")["written"]
