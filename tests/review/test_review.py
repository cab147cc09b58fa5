"""What a review says and keeps, what it may not use, and the report that is made of it."""

import json
import os
import re
from pathlib import Path

import pytest
from attrs import evolve
from markdown_it import MarkdownIt

import khgame
from khgame.bots import make_bot
from khgame.cli import main
from khgame.engine.analysis import Throw, throw
from khgame.engine.record import branching, sandbox
from khgame.engine.record.replay import Replay
from khgame.engine.saving import saves
from khgame.lab.batch import play_out
from khgame.match.results import tallies
from khgame.match.save_folder import SaveFolder
from khgame.review import examining, turning_points
from khgame.review.examining import Comparison, compare
from khgame.review.findings import Review
from khgame.review.luck import luck_of
from khgame.review.reviewer import Reviewer, Stopped, local_reviewer
from khgame.review.survey import survey
from khgame.tui.review import formats
from khgame.tui.review.story import tell
from tests.playing import at_first_card
from tests.review.build import played

SCENARIOS = ["A", "civitate", "st-elmo", "calabria", "my-vassals-vassal"]
NOTHING = Review((), (), {}, ())


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.setenv("KHGAME_SAVES", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def test_luck_is_what_the_rolls_gave_against_the_odds():
    rolls = [throw("one", "Shot", "hits", [die], range(1, 7), (4).__le__) for die in (1, 2, 3, 3, 1, 1, 2, 3, 6)]
    harm = throw("two", "Hunger", "steps", [6], range(1, 7), harm=True)
    luck = luck_of("one", [*rolls, harm])
    assert [(each.rolls, each.got, each.expected, each.luck) for each in luck.kinds] == [(9, 1, 4.5, -2.33)]
    assert (luck.in_all, luck.faces) == (-2.33, {1: 3, 2: 2, 3: 3, 6: 1})
    assert luck_of("two", [harm]).in_all == luck_of("two", [harm]).kinds[0].luck == -1.46


@pytest.mark.parametrize(("cost", "error", "mistake"), [(0.2, 0.02, True), (0.2, 0.1, False), (0.04, 0, False)])
def test_a_difference_within_the_noise_is_no_mistake(cost, error, mistake):
    assert turning_points.is_mistake(Comparison(0, "a", "b", 0.5, cost, error, "a", 0.5)) == mistake


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.quick_cases(2)
def test_the_chances_run_to_the_result(scenario):
    game = played(scenario)
    found = survey(Replay(game))
    assert found.points[-1].seats == {seat: seat in game.result.winners for seat in game.seats}
    assert all(0 < sum(point.seats.values()) < 1.001 for point in found.points[:-1])
    assert found.throws and found.stretches


def test_neither_the_chances_nor_a_seats_review_depend_on_the_others_hand():
    real = at_first_card("D", 4)
    seat = real.decision.seat
    one, two = real.resample(seat, 8), real.resample(seat, 9)
    assert one.state.hands[seat] == two.state.hands[seat] and one.state.hands != two.state.hands
    found = []
    for game in (one, two):
        game.choose(game.decision.ids[0])
        game.choose("pass")
        replay = Replay(game)
        found.append((survey(replay).points, compare(replay, seat, 0, replay.last, "captain", 4)))
    assert found[0] == found[1] and found[0][1].cost


@pytest.mark.slow
def test_the_command_gives_the_contracts_keys_and_keeps_the_review(capsys, monkeypatch):
    khgame.save(game := played("A"), "game.json")
    assert main(["review", "game.json", "--json", "--html", "page.html"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["chances"][-1]["move"] == Replay(game).last and set(data["chances"][0]["seats"]) == set(game.seats)
    assert data["turning_points"] and all(
        {"move", "seat", "played", "better", "cost"} <= each.keys() for each in data["turning_points"]
    )
    assert all(isinstance(data["luck"][seat], float) for seat in game.seats)
    page = Path("page.html").read_text(encoding="utf-8")
    assert page.index(game.result.reason) < page.index("Turning points") < page.index("The whole log")
    assert "<script" not in page and set(re.findall(r'(?:src|href)="(.{0,5})', page)) == {"data:"}
    monkeypatch.setattr(Reviewer, "_work", None)
    assert main(["review", "game.json"]) == 0
    assert "In history" in capsys.readouterr().out


def test_an_unfinished_game_is_looked_into_only_for_a_lone_player_and_never_to_post():
    game = played("A", 60)
    assert local_reviewer(Replay(game))._seats == (game.seats[0],)
    assert local_reviewer(Replay(game), to_post=True)._seats == ()
    game.players = dict.fromkeys(game.seats, "human")
    assert local_reviewer(Replay(game))._seats == ()


def test_a_review_that_is_stopped_keeps_nothing(tmp_path):
    reviewer = Reviewer(Replay(played("A", 60)), ["muslim"], tmp_path)
    reviewer.stop()
    with pytest.raises(Stopped):
        reviewer.make()
    assert reviewer.kept() is None


def test_a_review_is_not_used_again_once_the_method_has_changed(tmp_path, monkeypatch):
    replay = Replay(played("A", 10))
    monkeypatch.setattr(Reviewer, "_work", lambda *_: NOTHING)
    assert Reviewer(replay, (), tmp_path).make() == Reviewer(replay, (), tmp_path).kept()
    monkeypatch.setattr("khgame.review.reviewer._METHOD", 0)
    assert Reviewer(replay, (), tmp_path).kept() is None


def test_only_the_latest_reviews_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(Reviewer, "_work", lambda *_: NOTHING)
    monkeypatch.setattr("khgame.review.reviewer._MOST_KEPT", {".review": 2, ".interim": 1})
    for age, name in enumerate(("oldest.review", "unfinished.interim", "other.interim", "older.review")):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (age, age))
    (game := khgame.new_game("A", seed=1)).resign("muslim")
    reviewer = Reviewer(Replay(game), (), tmp_path)
    assert reviewer.make() == reviewer.kept()
    assert {"oldest", "older", "unfinished", "other"} - {path.stem for path in tmp_path.iterdir()} == {"oldest"}


def test_a_users_text_stays_text_in_a_report(tmp_path):
    (path := tmp_path / "odd.toml").write_text('base = "A"\ntitle = "<img src=x> [a](b) | *c*"')
    story = tell(Replay(khgame.new_game(path, seed=1)), NOTHING)
    assert "&lt;img src=x&gt;" in formats.html(story) and "<img src=x" not in formats.html(story)
    assert r"\<img src=x\> \[a\](b) \| \*c\*" in formats.markdown(story, None)[0]


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.quick_cases(1)
def test_a_branch_goes_on_from_the_position_with_new_dice(scenario):
    replay = Replay(game := played(scenario))
    index, before = replay.last // 2, saves.dumps(game)
    branch = branching.branch(replay, index, replay.seats)
    assert branch.view(game.seats[0]).position == replay.view(index, game.seats[0]).position
    assert branch.state.key != game.state.key
    list(play_out(branch, {seat: make_bot("captain", 1, seat) for seat in game.seats}))
    khgame.save(branch, "branch.json")
    assert saves.summary(khgame.load("branch.json"))["outcome"] == "trial" and saves.dumps(game) == before


def test_a_branch_of_an_unfinished_game_holds_none_of_the_others_secrets():
    replay = Replay(game := at_first_card("D", 4))
    branch = branching.branch(replay, replay.last, ("christian",))
    assert branch.state.hands["christian"] == game.state.hands["christian"]
    assert branch.state.hands["muslim"] != game.state.hands["muslim"]
    assert Replay(branch).last == 0 and game.state.key not in saves.dumps(branch)


def test_a_branch_has_the_standing_orders_of_a_new_game():
    replay = Replay(game := played("st-elmo", 20))
    assert branching.branch(replay, 10, replay.seats).settings.orders == game.settings.orders != ()


def test_a_report_has_no_map_for_a_chapter_from_before_its_record():
    replay = Replay(played("A"))
    branch = branching.branch(replay, max(replay.chapters), ("christian",))
    whole, late = ([bool(each.maps) for each in tell(one, NOTHING).chapters] for one in (replay, Replay(branch)))
    assert all(whole) and late == [*[False] * (len(whole) - 1), True]


@pytest.mark.parametrize("text", ["1111. Jerusalem: human.", "2) two", "    four spaces", " - a dash", "+ one", "---"])
def test_a_text_does_not_open_a_list_or_a_block_in_markdown(text):
    story = evolve(tell(Replay(khgame.new_game("A", seed=1)), NOTHING), subtitle=text, result=f"{text} ")
    page = MarkdownIt().render(formats.markdown(story, None)[0])
    assert f"<p>{text.strip()}</p>\n<p><strong>{text.strip()}</strong></p>" in page


def test_the_second_look_at_a_choice_shares_no_trial_with_the_first(monkeypatch):
    replay, keys = Replay(played("A", 60)), []
    stretch = survey(replay).stretches[0]
    seat, start = next(iter(stretch.choosers.items()))
    monkeypatch.setattr(examining, "_bots_choices", lambda *_: [])
    monkeypatch.setattr(examining, "_follow", lambda game, *_: keys.append(game.state.key) or 0)
    for bot in ("captain", "marshal"):
        compare(replay, seat, start, stretch.after.move, bot, 30)
    assert len(set(keys)) == len(keys) == 60


def test_a_partners_bad_luck_is_ones_own():
    replay = Replay(played("crescent-rises", 150))
    stretch = next(each for each in survey(replay).stretches if len(each.choosers) == 1)
    partner = next(seat for seat in replay.seats if seat not in stretch.choosers)
    worths = tuple(dict.fromkeys(replay.seats, each) for each in (0.7, 0.3))
    stretch = evolve(stretch, worths=worths, throws=(Throw(partner, "Battle", "victories", 0, 0.9, 0.3),))
    (point,) = turning_points.turning_points(replay, [(stretch, {})])
    assert (point.cause, point.cost) == ("dice", 0.4) and point.played.startswith(partner.title())


@pytest.mark.parametrize(("edit", "judged"), [("dice", True), ("advantage", False)])
def test_what_the_sandbox_changed_is_not_put_down_to_the_play(edit, judged):
    game = at_first_card("D", 4)
    start, other = Replay(game).last, next(seat for seat in game.seats if seat != game.state.advantage)
    game.choose(game.decision.ids[0])
    if edit == "dice":
        game = sandbox.with_dice(game, [1])
    else:
        game = sandbox.edited(game, "the Advantage", lambda state: setattr(state, "advantage", other))
    game.choose("pass")
    found = survey(Replay(game))
    assert [point.move for point in found.points][-2:] == [start, start + 3]
    assert any(each.before.move == start for each in found.stretches) == judged


def test_two_games_whose_saves_are_as_long_are_two_in_the_record(tmp_path):
    for seed in (1, 2):
        game = khgame.new_game("st-elmo", seed)
        game.players = {"christian": "human", "muslim": "captain"}
        game.resign("christian")
        khgame.save(game, f"{seed}.json")
    Path("copy.json").write_bytes(Path("1.json").read_bytes())
    assert len({path.stat().st_size for path in tmp_path.glob("*.json")}) == 1
    assert [each.games for each in tallies(SaveFolder(tmp_path))] == [{"lost": 2}]
