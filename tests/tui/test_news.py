from khgame.engine.log import Line
from khgame.games.kingdom.screen import sides
from khgame.tui.kit.theme import Theme
from khgame.tui.play.log_rows import highlights
from khgame.tui.play.presenter import presenter_for
from tests.games.kingdom.build import army, marching, play


def text(rows):
    return [" ".join("".join(span.text for span in row).split()) for row in rows]


def test_what_changes_the_game_is_shown_before_later_routine():
    lines = [Line("Antioch falls", ("die 6",), weight=2), Line("A march"), Line("Foraging", weight=0)]
    assert text(highlights(lines, 30, 1, sides.ink)) == ["· Antioch falls"]
    assert text(highlights(lines, 30, 3, sides.ink)) == ["· Antioch falls", "die 6", "· A march"]
    assert text(highlights(lines, 30, 9, sides.ink))[-1] == "· Foraging"


def test_a_capture_is_news_even_in_four_rows_and_after_a_hungry_march():
    game = marching(army("saladin", 12, at="tiberias"))
    since = game.state.logged
    play(game, "march:acre", "summon", "stop", dice=[6, 1])
    presenter = presenter_for("kingdom", game.content, Theme())
    rows = text(presenter.news_rows(presenter.news(game.view("christian"), since), 34, 4))
    assert "Acre" in " ".join(rows)
    assert not [row for row in rows if "Foraging" in row]


def test_a_recap_that_leaves_something_weighty_out_says_how_much():
    lines = [Line(f"Castle {number} falls", weight=2) for number in range(9)]
    assert text(highlights(lines, 30, 5, sides.ink))[-2:] == ["· Castle 8 falls", "… and 5 more, in the log"]
    assert len(highlights(lines, 30, 9, sides.ink)) == 9 and "more" not in text(highlights(lines, 30, 9, sides.ink))[-1]
