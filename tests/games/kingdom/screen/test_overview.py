"""The overview map shows what a player plans by, under names that can be read."""

import re
from pathlib import Path

import pytest
from attrs import evolve
from rich.cells import cell_len

from khgame import catalog
from khgame.games.kingdom.screen.chips import short_name
from khgame.games.kingdom.screen.painter import Painter
from khgame.games.kingdom.view import SiegeWorks, Stack
from khgame.tui.kit.geometry import Offset, Region
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.theme import Theme
from tests.tui.positions import position

RELEASED = Path(__file__).parents[4] / "saves" / "examples" / "kingdom-1-assault.json"


def drawn(content, shown, close=False, colours="full", marks=None):
    painter = Painter(content, close, Theme(colours))
    rows = painter.rows(shown, marks or Marks(), painter.size.region)
    return painter, ["".join(span.text for span in row) for row in rows]


def around(painter, rows, place, above=0):
    area = painter.areas[place]
    return rows[area.y - above][max(area.x - 6, 0) : area.right + 6]


def besieged_everywhere(shown, places):
    strongholds, stacks = dict(shown.strongholds), {}
    for place in places:
        siege = SiegeWorks("muslim", blockade=False, tower=False)
        strongholds[place] = evolve(strongholds[place], side="christian", resistance=6, siege=siege)
        stacks[place] = Stack("christian", ("guy",), (), 12, inside=True), Stack("muslim", ("saladin",), (), 104)
    return evolve(shown, strongholds=strongholds, stacks=stacks)


@pytest.mark.parametrize("close", [False, True])
@pytest.mark.parametrize("scenario", "ADH")
def test_every_place_that_scores_shows_its_vp_and_every_army_its_star(scenario, close):
    game = catalog.new_game(scenario, 1)
    shown = game.view().position
    painter, rows = drawn(game.content, shown, close)
    for place, stronghold in shown.strongholds.items():
        if stronghold.vp:
            assert re.search(f"[♛♜♖]{stronghold.vp}", around(painter, rows, place, -close)), place
    for place, (stack, *_) in shown.stacks.items():
        if stack.leaders and stack.units:
            near = "".join(around(painter, rows, place, above) for above in ((-1,) if close else (0, 1)))
            assert f"★{stack.strength}" in near, place


@pytest.mark.parametrize("colours", ["full", "none"])
def test_a_siege_anywhere_shows_both_forces_and_the_resistance(colours):
    game = catalog.new_game("H", 1)
    shown = game.view().position
    painter = Painter(game.content, False, Theme(colours))
    for place in shown.strongholds:
        area = painter.areas[place]
        window = area.grow((1, 12, 1, 12)).intersection(painter.size.region)
        rows = painter.rows(besieged_everywhere(shown, [place]), Marks(), window)
        text = "\n".join("".join(span.text for span in row) for row in rows)
        assert all(words in text for words in ("★12", "★104", "RF6")), text


@pytest.mark.parametrize("game", [position, lambda: catalog.load(RELEASED)], ids=["today", "released"])
def test_every_name_is_a_plain_start_of_a_word_of_the_real_one(game):
    game = game()
    painter, rows = drawn(game.content, game.view().position)
    for place, space in game.content.board.spaces.items():
        label, text = space.drawing.label.lower(), around(painter, rows, place).lower()
        starts = [label[:4], *(word[:4] for word in re.split("[ -]", label) if len(word) > 2)]
        assert any(start in text for start in starts), (place, text)
        for width in range(4, 12):
            assert short_name(space, width).lower() in label
    for name in ("Alexandret", "Syrian Desert", "Manbij", "ANTIOCH", "DAMASCUS", "JERUSAL"):
        assert name in "".join(rows)


def test_no_chip_hides_a_link_s_bend_or_a_pass():
    game = catalog.new_game("H", 1)
    shown = game.view().position
    crowded = evolve(shown, stacks=dict.fromkeys(game.content.board.spaces, (Stack("muslim", ("x",), (), 20),)))
    _, rows = drawn(game.content, shown)
    assert "".join(rows).count("▲") == sum(link.kind == "pass" for link in game.content.board.links)
    bare = drawn(game.content, evolve(shown, stacks={}))[1]
    full = drawn(game.content, crowded, marks=Marks(lit=dict.fromkeys(game.content.board.spaces, "")))[1]
    for before, after in zip(bare[::2], full[::2], strict=True):
        assert re.findall("[│╭╮╰╯▲]", before) == re.findall("[│╭╮╰╯▲]", after)


def test_a_click_anywhere_on_a_long_name_picks_its_place():
    game = position()
    painter, rows = drawn(game.content, game.view().position)
    y = painter.areas["constantinople"].y
    start = rows[y].index("Constantinople")
    assert {painter.place_at(Offset(x, y)) for x in range(start, start + 14)} == {"constantinople"}


@pytest.mark.quick_cases(2)
@pytest.mark.parametrize("close", [False, True])
@pytest.mark.parametrize("label", ["関ヶ原", "関ヶ原の戦い" * 9, "عكا", "Ade\u0301le", "🏯城", "नगर"])
def test_a_label_in_any_script_is_drawn_and_moves_nothing(label, close, tmp_path):
    path = tmp_path / "mine.toml"
    places = "".join(f'[spaces.{id}.drawing]\nlabel = "{label}"\n' for id in ("acre", "tiberias", "nablus"))
    path.write_text(f'base = "D"\n{places}', encoding="utf-8")
    game = catalog.new_game(path, 1)
    shown = game.view().position
    painter, rows = drawn(game.content, shown, close)
    assert "".join(rows).lower().count(label[:2].lower()) >= 3
    assert "?" not in "".join(rows)
    assert {cell_len(row) for row in rows} == {painter.size.width}
    area = painter.areas["acre"]
    for x in range(area.x - 3, area.right):
        (row,) = painter.rows(shown, Marks(cursor="acre", lit={"tiberias": "T"}), Region(x, area.y, 13, 1))
        assert sum(cell_len(span.text) for span in row) == 13


def test_a_place_that_a_user_adds_is_drawn_with_its_link(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        'base = "D"\n[spaces.toron]\nname = "Toron"\nprovince = "jerusalem"\n'
        'drawing = { label = "Toron", code = "TRN", lattice = [6, 11], plate = [92, 45, 11, 2], chip = [48, 22] }\n'
        '[[links]]\nbetween = ["Tyre", "Toron"]\n'
    )
    game = catalog.new_game(path, 1)
    painter, rows = drawn(game.content, game.view().position)
    assert "Toron" in around(painter, rows, "toron")
    assert "╭" in around(painter, rows, "toron", above=1)
