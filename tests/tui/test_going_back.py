import json
import re
from xml.etree import ElementTree

import pytest

import khgame
from khgame.cli import main
from khgame.engine.record.replay import Replay
from khgame.tui.play.replay_scene import ReplayScene
from tests.example_game import new_auction
from tests.saves.forgery import resealed
from tests.tui.positions import SECRET, at_tiberias, play, played_out, position
from tests.tui.terminal import playing, terminal


def replaying(game, saves):
    return terminal(lambda app: ReplayScene(app, Replay(game), saves / "game.json"))


async def test_escape_and_undo_take_back_a_card_that_is_not_yet_played(saves):
    async with playing(position(), saves, table="shared") as screen:
        for key in ("escape", "u"):
            await screen.press("space", "2", key)
            assert "play which card?" in screen.side


async def test_going_back_past_a_roll_needs_both_players_and_is_logged(saves):
    game = at_tiberias(dice=(6,))
    async with playing(game, saves, table="shared") as screen:
        await screen.press("y")
        key = game.state.key
        await screen.press("u")
        await screen.choose("Interception at Tiberias: fails")
        assert "Do you both agree?" in screen.side
        await screen.press("enter")
        assert screen.decision.kind == "defend"
        await screen.press("u", "enter", "y")
        assert screen.decision.kind == "intercept"
        assert "Play was taken back" in screen.text
    saved = khgame.load(saves / "game.json")
    assert saved.decision.kind == "intercept"
    assert saved.state.key != key


async def test_a_player_resigns_only_after_confirming(saves):
    async with playing(position(), saves) as screen:
        await screen.command("resign")
        await screen.press("enter")
        assert screen.decision
        await screen.command("resign")
        await screen.choose("The Muslim player resigns")
        assert "CHRISTIAN VICTORY The Muslim player resigned." in screen.side


async def test_a_replay_steps_by_decision_card_and_year(saves):
    game = played_out("A")
    first = game.content.scenario.first_year
    async with replaying(game, saves) as screen:
        await screen.press(".", ".", ",")
        assert "REPLAY 1/" in screen.text
        await screen.press("]", "]")
        assert sum(screen.scene.view.position.hand_sizes.values()) < 14
        assert screen.scene.view.position.played is None
        await screen.press("}")
        assert screen.scene.view.position.year == first + 1
        await screen.press("{")
        assert screen.scene.view.position.year == first
        await screen.press(">")
        assert screen.scene.view.position == game.view("christian").position
        assert game.result.reason in screen.side


@pytest.mark.parametrize(
    ("players", "over", "hands"),
    [({}, False, set()), ({"muslim": "random"}, False, {"christian"}), ({}, True, {"christian", "muslim"})],
)
async def test_a_replay_shows_hands_only_to_those_entitled(players, over, hands, saves):
    game = play(position(players=players), "card:m2")
    if over:
        game.resign("muslim")
    async with replaying(game, saves) as screen:
        frames = screen.record()
        await screen.press("h", "escape", ".", "tab", "h", "escape", "l", "escape", "tab", ">")
    assert {seat for seat, word in SECRET.items() if any(word in frame for frame in frames)} == hands


@pytest.mark.parametrize("patch", [[1], {"owner": {"acre": "nobody"}}, {"owner": 3}])
async def test_a_damaged_history_is_named_and_the_rest_can_still_be_replayed(patch, saves):
    khgame.save(at_tiberias(), saves / "game.json")
    data = json.loads((saves / "game.json").read_text(encoding="utf-8"))
    data["history"][2]["patch"] = patch
    (saves / "game.json").write_text(resealed(data), encoding="utf-8")
    async with replaying(khgame.load(saves / "game.json"), saves) as screen:
        await screen.press(".", ".")
        assert "It cannot be done" in screen.side
        assert "history" in screen.side
        assert "REPLAY 1/" in screen.text


@pytest.mark.slow
async def test_a_report_has_the_log_and_a_map_for_each_year(saves):
    game = played_out("A")
    async with playing(game, saves) as screen:
        await screen.choose("Export a report")
        await screen.until(lambda: "The report is in" in screen.side)
    report = (saves / "game.md").read_text(encoding="utf-8")
    chart, *pictures = re.findall(r"!\[.*\]\((.*)\)", report)
    assert (
        report.index(chart) < report.index("## Turning points") < report.index("## 1097") < report.index("## Appendix")
    )
    assert (saves / "game.html").is_file()
    assert len(pictures) == report.count("\n## 1") == game.view().position.turn
    drawn = ["".join(ElementTree.parse(saves / picture).getroot().itertext()) for picture in pictures]
    assert all("JERUSALEM" in words for words in drawn)
    assert len(set(drawn)) > 1
    assert "### Round 7" in report


def test_a_report_of_an_unfinished_game_holds_no_hand(saves, capsys):
    khgame.save(play(position(), "card:m1", "pass", "card:c2"), saves / "my game.json")
    assert main(["report", "my game"]) == 0
    report = (saves / "my game.md").read_text(encoding="utf-8")
    assert set(re.findall(r"(?:Green|Blue) \w+", report)) == {"Green Falcon"}
    assert "(my%20game-maps/1.svg)" in report


def test_a_game_with_no_map_has_a_report_with_no_pictures(auction_installed, saves):
    khgame.save(play(new_auction(rounds=1), "bid:1", "bid:3", "bid:2"), saves / "sale.json")
    assert main(["report", "sale"]) == 0
    report = (saves / "sale.md").read_text(encoding="utf-8")
    assert "Blue buys the lot; the bids were 1, 3 and 2" in report and "The last lot is sold" in report
    assert "![" not in report and sorted(path.name for path in saves.iterdir()) == ["reviews", "sale.json", "sale.md"]


def test_a_report_never_replaces_its_save(saves, capsys):
    khgame.save(position(), saves / "game.json")
    assert main(["report", "game", str(saves / "game.json")]) == 1
    assert "a file of its own" in capsys.readouterr().err
    assert khgame.load(saves / "game.json").decision
