"""Every scenario of every game passes the checker; and the checker catches each fault that it looks for."""

from itertools import count

import pytest

import khgame
from khgame import catalog
from khgame.cli import main
from khgame.engine.result import Result
from khgame.engine.state import State
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.queries import viewing
from khgame.games.kingdom.rules import holding, victory
from khgame.games.kingdom.rules.actions import ChooseUse
from khgame.lab import conformance, soak
from khgame.lab.conformance import Depth, check_game
from tests.example_game import new_auction
from tests.example_game.auction.rules import Bid, NextLot
from tests.example_game.auction.ruleset import Auction
from tests.example_game.auction.state import Room

STARTS = [start for scenario in catalog.scenario_ids() for start in soak.starts(scenario)]
OPENING, SEEDS = 40, 30
EVERYTHING = Depth(secrets=1, saves=1)


@pytest.mark.quick_cases(4)
@pytest.mark.parametrize("scenario", catalog.scenario_ids())
def test_the_opening_keeps_every_promise(scenario):
    """Random play can end a skirmish at once, so seeds are tried until one lasts."""

    def opening(seed):
        decisions = count()

        def resign_in_time(game):
            if next(decisions) == OPENING:
                game.resign(game.decision.seat)

        report = check_game(khgame.new_game(scenario, seed=seed), seed, Depth(), stage=resign_in_time)
        assert report.failure is None
        return report.decisions

    assert OPENING in map(opening, range(SEEDS))


@pytest.mark.slow
@pytest.mark.parametrize("start", STARTS, ids=lambda start: start.name)
def test_random_play_keeps_every_promise(start, tmp_path):
    depths = soak.DEPTHS.values() if start == soak.Start(start.scenario) else [soak.DEPTHS["full"]]
    seeds, least = iter(range(SEEDS)), 20 if start.staging == "joined" else 100
    for depth in depths:
        decisions = 0
        while decisions <= least:
            report = soak.check(start, depth, tmp_path, seed := next(seeds))
            assert report.failure is None, f"seed {seed}: see {report.file}"
            decisions += report.decisions


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "staging", "reached"),
    [
        ("B", "crusade", lambda game: Noted("crusade", "christian") in game.view().entries()),
        ("D", "crusade", lambda game: Noted("crusade", "christian") in game.view().entries()),
        ("H", "crusade", lambda game: Noted("crusade", "christian") in game.view().entries()),
        ("C", "civil-war-over", lambda game: not game.state.divided),
        ("F", "revolution", lambda game: game.state.roster["mamluks"] > 0),
    ],
)
def test_a_staging_reaches_the_late_game(scenario, staging, reached):
    game = khgame.new_game(scenario, seed=5)
    assert not reached(game)
    assert check_game(game, 5, Depth(0, 0), stage=game.rules.late_starts(game.content)[staging]).failure is None
    assert reached(game)


class Peeking(Auction):
    def position(self, state, seat):
        return Room(state.round, state.lot, state.coins, state.won, (), sum(state.bids.values()))


class Meddling(Auction):
    def position(self, state, seat):
        state.won["amber"] += 1
        return Room(state.round, state.lot, state.coins, {}, (), None)


class Unshuffled(Auction):
    def redeal(self, state, seat):
        pass


class Nudging(Auction):
    def redeal(self, state, seat):
        state.bids = {each: bid if each == seat else bid + 1 + state.pick(2) for each, bid in state.bids.items()}


@pytest.mark.parametrize(
    ("rules", "promise"),
    [
        (Peeking, "a sealed answer shows to nobody else"),
        (Meddling, "taking a view changes nothing"),
        (Unshuffled, "different seeds give different deals"),
        (Nudging, "cannot know resample alike"),
    ],
)
def test_a_game_that_mishandles_secrets_is_caught(rules, promise):
    assert promise in check_game(new_auction(1, rules()), 1, EVERYTHING).failure


def test_a_view_that_holds_a_secret_is_caught_with_nothing_sealed(monkeypatch):
    monkeypatch.setattr(Bid, "sealed", False)
    assert "are the same after resample" in check_game(new_auction(1, Peeking()), 1, EVERYTHING).failure


def test_sealed_answers_whose_order_matters_are_caught(monkeypatch):
    def first_come(step, state, choice):
        state.bids = {**state.bids, step.seat: int(not state.bids)}

    monkeypatch.setattr(Bid, "answer", first_come)
    assert "the order of sealed answers" in check_game(new_auction(), 1, EVERYTHING).failure


def test_a_dead_end_is_caught(monkeypatch):
    monkeypatch.setattr(Result, "by_score", lambda *_: None)
    assert "IndexError" in check_game(new_auction(), 1, EVERYTHING).failure


def test_an_endless_game_is_caught(monkeypatch):
    monkeypatch.setattr(NextLot, "run", lambda step, state: state.push(Bid("amber"), step))
    monkeypatch.setattr(conformance, "LONGEST_GAME", 200)
    assert "comes to an end" in check_game(new_auction(), 1, Depth(0, 0)).failure


def test_undo_left_open_after_a_roll_is_caught(monkeypatch):
    def careless(step, state, choice):
        state.drawn += 1
        state.push(step)

    monkeypatch.setattr(Bid, "sealed", False)
    monkeypatch.setattr(Bid, "answer", careless)
    assert "undo is closed after a roll" in check_game(new_auction(), 1, Depth(0, 0)).failure


def test_a_state_changed_in_place_behind_undos_back_is_caught(monkeypatch):
    monkeypatch.setattr(type(khgame.new_game("A").state), "clone", State.clone)
    assert check_game(khgame.new_game("A", seed=1), 1, Depth(0, 0.05)).failure is not None


def test_a_card_that_leaks_before_it_is_played_is_caught(monkeypatch):
    monkeypatch.setattr(ChooseUse, "public_prompt", ChooseUse.prompt)
    assert "after resample" in check_game(khgame.new_game("A", seed=1), 1, Depth(0.01, 0)).failure


def test_vp_that_are_not_moved_are_caught(monkeypatch):
    monkeypatch.setattr(victory, "rescore", lambda *_: None)
    game = khgame.new_game("A", seed=1)
    game.edit(lambda state: holding.set_owner(state, "tarsus", "crusaders"))
    assert "VP are the printed start" in check_game(game, 1, Depth(0, 0)).failure


def test_a_failure_leaves_a_file_that_reproduces_it_until_it_is_mended(tmp_path, monkeypatch, capsys):
    with monkeypatch.context() as broken:
        broken.setattr(viewing, "redeal", lambda *_: None)
        assert main(["soak", "A", "--games", "1", "--jobs", "1", "--failures", str(tmp_path)]) == 1
        file = tmp_path / "kingdom-A-0.json"
        assert f"--repeat {file}" in capsys.readouterr().out
        assert main(["soak", "--repeat", str(file)]) == 1
        assert "different deals" in capsys.readouterr().out
    assert main(["soak", "--repeat", str(file)]) == 0
