import json
import random

import pytest

import khgame
from khgame.catalog import RULESETS
from khgame.engine.record import history
from khgame.engine.record.patches import difference, patched
from khgame.engine.saving import saves
from khgame.games.kingdom.files import loading
from tests.playing import at_first_card, play_on


@pytest.fixture(scope="module")
def text():
    game = khgame.new_game("A", seed=3)
    play_on(game, 120)
    return saves.dumps(game)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize("decisions", [25, pytest.param(10_000, marks=pytest.mark.slow)])
def test_a_game_saved_and_loaded_at_every_decision_goes_on_identically(decisions):
    straight, rng = khgame.new_game("A", seed=2), random.Random(2)
    game = straight.clone()
    for _ in range(decisions):
        if straight.decision is None:
            break
        game = saves.loads(saves.dumps(game), RULESETS)
        assert (game.decision, game.can_undo) == (straight.decision, straight.can_undo)
        choice = rng.choice(straight.decision.ids)
        game.choose(choice)
        straight.choose(choice)
    assert game.state == straight.state
    assert game.view("muslim").lines() == straight.view("muslim").lines()


def test_a_save_has_its_format_a_checkpoint_a_year_and_a_difference_a_decision(path):
    game = khgame.new_game("A", seed=2)
    choices = play_on(game, 10_000)
    game.players = {"muslim": "captain"}
    khgame.save(game, path)
    saved = json.loads(path.read_text(encoding="utf-8"))
    assert saved["format"] == 2
    assert [move["choice"] for move in saved["history"][1:]] == choices
    assert [move["chapter"] for move in saved["history"] if "checkpoint" in move] == ["1097", "1098", "1099"]
    loaded = khgame.load(path)
    assert (loaded.result, loaded.players, loaded.seed) == (game.result, {"muslim": "captain"}, 2)


def test_looking_back_runs_no_rule(monkeypatch):
    game, states = khgame.new_game("A", seed=4), []
    for seed in range(160):
        states.append(game.state)
        play_on(game, 1, seed)
    loaded = saves.loads(saves.dumps(game), RULESETS)
    monkeypatch.setattr(type(game.state), "advance", None)
    moves = history.moves(loaded.last_move)
    for index in range(0, 160, 9):
        assert history.state_after(loaded.rules, loaded.last_move, loaded.state, moves[index]) == states[index]


def test_saving_after_an_undo_and_another_choice_records_only_what_stands():
    game = khgame.new_game("A", seed=1)
    game.choose("low:tortosa")
    game.choose("low:tyre")
    saves.dumps(game)
    game.undo()
    game.undo()
    game.choose("low:jaffa")
    game.choose("low:beirut")
    loaded = saves.loads(saves.dumps(game), RULESETS)
    assert [move.choice for move in history.moves(loaded.last_move)] == [None, "low:jaffa", "low:beirut"]
    loaded.undo()
    assert loaded.state.low == {"jaffa"}


def test_a_save_does_not_need_its_scenario_file(tmp_path, path):
    scenario = tmp_path / "mine.toml"
    scenario.write_text(loading.scenario_files()["A"].read_text(encoding="utf-8"), encoding="utf-8")
    khgame.save(khgame.new_game(scenario, seed=1), path)
    scenario.unlink()
    game = khgame.load(path)
    play_on(game, 10_000)
    assert game.result is not None


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=4).encode(),
    ],
)
def test_a_save_that_has_been_through_an_editor_opens(text, path, resave):
    path.write_bytes(resave(text))
    assert khgame.load(path).state == saves.loads(text, RULESETS).state


def test_a_save_whose_keys_have_been_sorted_plays_on_identically():
    game = at_first_card("D")
    sorted_text = json.dumps(json.loads(saves.dumps(game)), sort_keys=True)
    loaded = saves.loads(sorted_text, RULESETS)
    assert list(loaded.content.board.spaces) == list(game.content.board.spaces)
    assert play_on(loaded, 10_000) == play_on(game, 10_000)
    assert loaded.state == game.state


def edited(change):
    def edit(text):
        data = json.loads(text)
        change(data)
        return json.dumps(data)

    return edit


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "empty"),
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "[1, 2]", "not a khgame save"),
        (lambda text: "[" * 100_000, "not a khgame save"),
        (edited(lambda data: data.update(format=3)), "format 3, but this khgame reads format 2"),
        (edited(lambda data: data.update(game="chess")), "unknown game 'chess'"),
        (edited(lambda data: data["state"].update(turn="two")), "turn: expected a whole number"),
        (edited(lambda data: data["state"]["stack"][0].update(step="dance")), "unknown step 'dance'"),
        (edited(lambda data: data["state"]["deck"].pop()), "cards are conserved"),
        (edited(lambda data: data["state"]["owner"].update(acre="venice")), "damaged"),
        (edited(lambda data: data["history"].pop(0)), "history is missing"),
        (edited(lambda data: data["content"]["scenario"].update(title="\x1b[2J")), "control characters"),
    ],
)
def test_a_damaged_save_is_refused_with_its_cause_and_left_alone(text, path, damage, cause):
    path.write_text(damage(text), encoding="utf-8")
    with pytest.raises(khgame.KhgameError, match=cause) as raised:
        khgame.load(path)
    assert str(path) in str(raised.value)
    assert path.read_text(encoding="utf-8") == damage(text)


def test_a_missing_file_a_folder_and_an_oversized_file_are_named(tmp_path, path):
    with pytest.raises(khgame.KhgameError, match="no such file"):
        khgame.load(path)
    with pytest.raises(khgame.KhgameError, match="not a file"):
        khgame.load(tmp_path)
    with path.open("wb") as file:
        file.truncate(saves.LARGEST_SAVE + 1)
    with pytest.raises(khgame.KhgameError, match="limit of 32 MB"):
        khgame.load(path)


def test_a_failed_write_leaves_the_earlier_save_whole_and_no_litter(path, monkeypatch):
    game = at_first_card()
    khgame.save(game, path)
    before = path.read_bytes()
    play_on(game, 5)

    def full(handle):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(khgame.KhgameError, match="No space left"):
        khgame.save(game, path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_patch_turns_one_snapshot_into_the_other():
    before = {"a": 1, "b": {"c": [1, 2], "d": 0}, "gone": {"e": 1}}
    after = {"a": 1, "b": {"c": [2]}, "new": {"f": {}}}
    patch = difference(before, after)
    assert patch == {"gone": None, "b": {"d": None, "c": [2]}, "new": {"f": {}}}
    assert patched(before, patch) == after
