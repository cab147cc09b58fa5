from itertools import islice

import pytest

import khgame
from khgame.bots import BOTS, Seat, make_bot
from khgame.bots.marshal import Marshal
from khgame.bots.pool import BotPool
from khgame.bots.trials import spread_worlds
from khgame.games.kingdom.files import loading
from khgame.lab import strength
from khgame.lab.batch import play_out
from tests.playing import at_first_card

MAKERS = {
    "random": lambda: make_bot("random", 1),
    "captain": lambda: make_bot("captain", 1),
    "squire": lambda: make_bot("squire", 1),
    "marshal": lambda: Marshal(1, budget=120),
}


def captains(game):
    return {seat: make_bot("captain", 1, seat) for seat in game.seats}


@pytest.mark.parametrize(("rounds", "least"), [(1, 2), pytest.param(4, 10, marks=pytest.mark.slow)])
@pytest.mark.parametrize("maker", MAKERS.values(), ids=MAKERS)
def test_a_bots_choice_is_the_same_whatever_the_other_hand_holds(maker, rounds, least):
    game, bot, twin_bot, opponent = khgame.new_game("D", seed=2), maker(), maker(), make_bot("captain", 1)
    differed = 0
    while game.state.round <= rounds:
        if game.decision.seat == "christian":
            game.choose(opponent.choose(Seat(game, "christian")))
            continue
        twin = game.resample("muslim", seed=game.state.logged)
        differed += twin.state.hands["christian"] != game.state.hands["christian"]
        before = game.state.clone()
        choice = bot.choose(Seat(game, "muslim"))
        assert choice == twin_bot.choose(Seat(twin, "muslim"))
        assert game.state == before, "thinking touches neither the game nor its dice"
        game.choose(choice)
    assert differed > least


def test_the_marshal_is_repeatable_for_a_seed_and_budget():
    def opening():
        game = khgame.new_game("H", seed=3)
        moves = play_out(game, {seat: Marshal(9, budget=150) for seat in game.seats})
        return [next(moves) for _ in range(25)]

    assert opening() == opening()


def test_the_marshals_budget_counts_simulated_decisions(monkeypatch):
    game, choose, counted = at_first_card("J"), khgame.Game.choose, []
    monkeypatch.setattr(khgame.Game, "choose", lambda *given: (counted.append(given[1]), choose(*given)))
    spent = []
    for budget in (500, 2000):
        counted.clear()
        Marshal(1, budget).choose(Seat(game, game.decision.seat))
        spent.append(len(counted) / budget / game.rules.policy.effort(game.state))
    assert all(0.5 < share < 1.3 for share in spent)


def test_a_higher_level_of_marshal_looks_further_ahead(monkeypatch):
    game, furthest = at_first_card("J"), []
    policy, seat = type(game.rules.policy), game.decision.seat

    def actions(state):
        return 2 * state.round + (state.active != state.first)

    for level in range(3):
        scored = []
        monkeypatch.setattr(policy, "score", lambda _, state, seat, scored=scored: scored.append(actions(state)) or 0)
        Marshal(1, 100, level).choose(Seat(game, seat))
        furthest.append(max(scored) - actions(game.state))
    assert furthest == [3, 5, 7]


def test_each_of_a_trials_first_dice_shows_every_face_in_turn():
    game = at_first_card()
    scripts = [
        world.state.script for world in islice(spread_worlds(Seat(game, game.decision.seat), 1, range(1, 7)), 12)
    ]
    assert len(set(scripts)) == 12
    assert all(
        sorted(faces) == [1, 2, 3, 4, 5, 6] for six in (scripts[:6], scripts[6:]) for faces in zip(*six, strict=True)
    )


def test_the_squire_often_picks_another_plan_than_the_captains():
    game = at_first_card("J")
    seat, best = Seat(game, game.decision.seat), game.rules.policy.answer(game.state, game.decision.ids, None)[1]
    plans = [make_bot("squire", seed)._decide(seat, game, seat.options)[1] for seed in range(40)]
    assert 10 < sum(plan != best for plan in plans) < 35


def test_the_squire_slips_only_now_and_then_when_it_is_shown_no_log():
    game = at_first_card("J")
    game, squire = game.resample(game.decision.seat, 1, with_log=False), make_bot("squire", 1)
    seat, best = Seat(game, game.decision.seat), game.rules.policy.answer(game.state, game.decision.ids, None)[1]
    assert 10 < sum(squire._decide(seat, game, seat.options)[1] != best for _ in range(40)) < 35


def test_a_trials_die_is_the_same_for_one_matter_and_shows_every_face_in_turn():
    game = khgame.new_game("hastings", seed=1)
    states = [world.state for world in islice(spread_worlds(Seat(game, game.decision.seat), 1, range(10)), 20)]
    first, again, other = ([state.clone().die(unit) for state in states] for unit in ("one", "one", "other"))
    assert first == again != other
    assert sorted(first[:10]) == sorted(first[10:]) == list(range(10)) and first[:10] != first[10:]
    assert game.state.trial is None


@pytest.mark.slow
@pytest.mark.parametrize("scenario", "ABCDEFGHJ")
def test_captains_finish_every_scenario_soundly_and_do_something(scenario):
    game = khgame.new_game(scenario, seed=11)
    made = {choice.partition(":")[0] for choice in play_out(game, captains(game))}
    assert game.result is not None
    assert not list(game.rules.faults(game.state))
    assert made >= {"activate", "march", "event", "press", "muster"}


@pytest.mark.quick_cases(3)
@pytest.mark.parametrize("scenario", "ABCDEFGHJ")
def test_captains_open_every_scenario_soundly(scenario):
    game = khgame.new_game(scenario, seed=11)
    made = {choice.partition(":")[0] for choice in islice(play_out(game, captains(game)), 60)}
    assert "card" in made and not list(game.rules.faults(game.state))


@pytest.mark.parametrize("decisions", [150, pytest.param(10_000, marks=pytest.mark.slow)])
def test_the_captain_takes_over_at_any_decision_without_a_plan(decisions):
    game, random = khgame.new_game("F", seed=4), make_bot("random", 4)
    for count in range(decisions):
        if game.decision is None:
            break
        bot = make_bot("captain", 1) if count % 3 else random
        game.choose(bot.choose(Seat(game, game.decision.seat)))
    assert (game.result is not None) == (decisions > 150)


@pytest.mark.slow
def test_the_captain_plays_for_a_users_own_victory_conditions(tmp_path):
    """Mosul is worth nothing in the printed scenario. Here it is all that matters."""
    text = loading.scenario_files()["E"].read_text(encoding="utf-8")
    text = text[: text.index("[[victory]]")] + (
        '[[victory]]\nname = "Mosul"\nwinner = "muslim"\n'
        'needs = [{ if = "holds", side = "muslim", spaces = ["mosul"] }]'
    )
    (tmp_path / "mosul.toml").write_text(text, encoding="utf-8")

    def takes_mosul(scenario, seed):
        game = khgame.new_game(scenario, seed=seed)
        list(play_out(game, {"christian": make_bot("random", seed), "muslim": make_bot("captain", seed)}))
        return game.state.holder["mosul"] == "muslim"

    wanted, unwanted = (sum(takes_mosul(each, seed) for seed in range(8)) for each in (tmp_path / "mosul.toml", "E"))
    assert wanted >= unwanted + 3


@pytest.mark.slow
def test_the_captain_beats_random_from_both_seats():
    share, low, _ = strength.score(list(strength.pairs("captain", "random", "ADJ", each=3, first_seed=0, jobs=1)))
    assert share >= 0.8
    assert low > 0.5


@pytest.mark.slow
def test_a_pool_answers_from_another_process_and_can_be_stopped():
    game, pool = at_first_card(), BotPool()
    here = make_bot("captain", 1, "christian").choose(Seat(game, "christian"))
    try:
        assert pool.ask(game, "captain", "christian", 1).result(60) == here
        pool.ask(game, "marshal-hard", "christian", 1)
        pool.close()
        assert pool.ask(game, "random", "christian", 1).result(60) in game.decision.ids
    finally:
        pool.close()


def test_an_unknown_bot_is_named_with_a_suggestion():
    assert {"random", "captain", "marshal"} <= set(BOTS)
    with pytest.raises(khgame.KhgameError, match="did you mean 'marshal'"):
        make_bot("marshall")
