"""The odds that an option shows are those of the dice that follow."""

from collections import Counter

import pytest

import khgame
from khgame.games.norman.entries import Fired, Fought
from khgame.games.norman.queries.prospects import attacks_from
from khgame.games.norman.state import NormanState
from khgame.lab.conformance import Depth, check_game
from khgame.lab.previews import Previews
from tests.games.norman.build import at, battle, logged, moved, option, play, skirmish, unit
from tests.games.norman.odd_battles import checked_play

D = "disordered"
HORSE, SPARE = unit("van MM 1", "1010"), unit("foe PK 9", "0218")
WITH_LEADER = {"leaders": {"van": "1010"}, "ratings": {"van": {"charisma": 2}}}


class Unscripted(Exception):
    pass


class Foretold(Exception):
    """The roll that a test is about has been logged."""


@pytest.fixture
def every_roll(monkeypatch):
    """Runs `act` on copies of a game with every sequence of dice, up to the first entry that `wanted` picks out.

    It yields each sequence's chance, that entry if there was one, and the state as it was logged.
    """
    record = NormanState.record

    def die(state, *about):
        if not state.script:
            raise Unscripted
        return state.roll()

    def run(game, act, wanted):
        def watched(state, entry):
            record(state, entry)
            if wanted(entry):
                raise Foretold(entry, state)

        with monkeypatch.context() as patch:
            patch.setattr(NormanState, "die", die)
            patch.setattr(NormanState, "record", watched)
            scripts = [()]
            while scripts:
                script, copy = scripts.pop(), game.clone()
                copy.script_dice(*script)
                try:
                    act(copy)
                    yield 0.1 ** len(script), None, copy.state
                except Unscripted:
                    scripts += [(*script, face) for face in range(10)]
                except Foretold as found:
                    yield 0.1 ** len(script), *found.args

    return run


def fight_out(game, first):
    """Nobody retreats before combat, and the fight with `first` comes first."""
    game.choose("done")
    while game.decision and game.decision.kind in ("retreat", "retreat-before-combat", "choose-fight"):
        game.choose(f"fight:{first}" if f"fight:{first}" in game.decision.ids else game.decision.ids[0])


def tally(results, attackers):
    hurts = risk = 0
    for chance, entry, state in results:
        outcomes = entry.outcomes if entry else ()
        hurts += chance * any("attacker" not in each for each in outcomes)
        risk += chance * (
            "attacker-disordered" in outcomes or any(state.units[id].status != "normal" for id in attackers)
        )
    return {"hurts": pytest.approx(hurts), "risk": pytest.approx(risk)}


ATTACKS = {
    "pikes": ([HORSE, unit("foe PK 1", "0810")], {}, ["charge:van-mm1:foe-pk1"]),
    "a counter-charge": ([HORSE, unit("foe MM 1", "0810", -1)], {}, ["charge:van-mm1:foe-mm1"]),
    "foot on horse": ([unit("van PK 1", "1010"), unit("foe MM 1", "0910")], {}, ["shock:van-pk1:foe-mm1"]),
    "marsh": (
        [unit("van PK 1", "1010"), unit("foe PK 1", "0910")],
        {"ground": {"0910": "m"}},
        ["shock:van-pk1:foe-pk1"],
    ),
    "an unhorsing": ([HORSE, unit("foe A 1", "0810")], {}, ["charge:van-mm1:foe-a1"]),
    "a leader's fall": ([HORSE, unit("foe CB 1", "0810")], WITH_LEADER, ["charge:van-mm1:foe-cb1"]),
    "two shooters": (
        [HORSE, unit("foe CB 1", "0810"), unit("foe CB 2", "0809")],
        {"ground": {"0911": "w"}},
        ["charge:van-mm1:foe-cb1"],
    ),
    "an unhorsing before horse": (
        [HORSE, unit("foe MM 1", "0810"), unit("foe CB 2", "0809")],
        {"ground": {"0911": "w"}},
        ["charge:van-mm1:foe-mm1"],
    ),
    "fire drawn by an earlier charger": (
        [unit("van MM 1", "1009"), unit("van MM 2", "1011"), unit("foe AX 1", "0809"), unit("foe CB 1", "0810")],
        {"ground": {"0909": "w", "0912": "w"}},
        ["charge:van-mm1:foe-ax1", "charge:van-mm2:foe-cb1"],
    ),
}


@pytest.mark.parametrize("ground", [{}, {"0910": "m", "0911": "m"}])
def test_the_risk_of_an_attack_covers_the_second_enemy_that_it_must_attack(ground, every_roll):
    units = unit("van PK 1", "1010"), unit("foe PK 1", "0910", 1), unit("foe PK 2", "0911", -1), SPARE
    game = play(skirmish(*units, ground=ground), "battle:van")
    foreseen = attacks_from(game, "van-pk1", "1010", game.state.units["van-pk1"].facing)
    caption = option(play(game, "done"), "shock:van-pk1:foe-pk1").caption
    results = every_roll(
        play(game, "shock:van-pk1:foe-pk1"),
        lambda copy: copy.choose("done"),
        lambda entry: getattr(entry, "defender", "") == "Foe PK 2",
    )
    risk = 0
    for chance, _, state in results:
        second, (first, _) = state.log
        risk += chance * (state.shaken("van-pk1") or "attacker-disordered" in (*first.outcomes, *second.outcomes))
    assert [each.risk for each in foreseen] == [pytest.approx(risk)] * 2
    assert caption.odds[0].chances["risk in all"] == pytest.approx(risk)
    assert caption.label.endswith(f"risk {risk:.0%}") and caption.odds[0].chances["risk"] < risk - 0.1


@pytest.mark.quick_cases(3)
@pytest.mark.parametrize("name", ATTACKS)
def test_the_odds_of_an_attack_are_those_of_playing_every_roll(name, every_roll):
    units, more, (*earlier, last) = ATTACKS[name]
    game = play(skirmish(*units, SPARE, **more), "battle:van", "done", *earlier)
    shown, (attacker, defender) = option(game, last).caption.odds[0], option(game, last).arguments
    target = game.state.name(defender)
    results = list(
        every_roll(
            play(game, last),
            lambda copy: fight_out(copy, defender),
            lambda entry: getattr(entry, "defender", "") == target,
        )
    )
    assert shown.chances == tally(results, [attacker])
    rolled = [entry.rolls(game.content)[0] for _, entry, _ in results if entry]
    assert all(roll in shown.rolls for roll in rolled) and all(roll in rolled for roll in shown.rolls)


@pytest.mark.quick_cases(1)
@pytest.mark.parametrize(
    ("units", "more", "hex", "verb", "target"),
    [
        (
            [unit("van PK 1", "1110"), unit("foe CB 1", "0810")],
            {"leaders": {"van": "1110"}, "ratings": {"van": {"charisma": 1}}},
            "0910",
            "Attack",
            "foe-cb1",
        ),
        (
            [unit("van AX 1", "1110"), unit("foe PK 1", "0810"), unit("foe PK 2", "0809")],
            {},
            "0910",
            "Attack",
            "foe-pk1",
        ),
        (
            [unit("van MM 1", "1310"), unit("foe A 1", "0810")],
            {"leaders": {"van": "1010"}, "ratings": {"van": {"charisma": 2}}},
            "1010",
            "Charge",
            "foe-a1",
        ),
        ([unit("van A 1", "1110"), unit("foe CB 1", "0810")], {}, "0910", "Shoot", "foe-cb1"),
    ],
)
def test_the_odds_shown_for_a_move_are_those_of_making_it_and_attacking(units, more, hex, verb, target, every_roll):
    id = units[0][3]
    game = play(skirmish(*units, SPARE, **more), "battle:van", f"unit:{id}")
    (shown,) = [each for each in attacks_from(game, id, hex) if (each.verb, each.target) == (verb, target)]
    name = game.state.name(target)

    def act(copy):
        play(copy, f"to:{hex}", f"face:{shown.facing}")
        if verb == "Shoot":
            return copy.choose(f"at:{target}")
        play(copy, *["done"] * (copy.decision.kind == "orders"), f"{'charge' if shown.path else 'shock'}:{id}:{target}")
        return fight_out(copy, target)

    results = every_roll(
        game, act, lambda entry: name in (getattr(entry, "defender", ""), getattr(entry, "target", ""))
    )
    real = tally(results, [id])
    assert shown.odds.harm == real["hurts"]
    # Reaction fire disorders the archers on 3-9, and else return fire does.
    assert shown.odds.risk == (pytest.approx(0.7 + 0.3 * 0.7) if verb == "Shoot" else real["risk"])


def test_a_shot_shows_return_fire_as_its_risk_and_names_a_counter_charge():
    game = play(skirmish(unit("van A 1", "1010"), unit("foe CB 1", "0810")), "battle:van")
    assert option(game, "fire:van-a1:foe-cb1").label.endswith("hurts 30%, risk 50%")
    game = play(skirmish(unit("van A 1", "1010"), unit("foe MM 1", "0810")), "battle:van")
    assert "! If unhurt, it may counter-charge on 50% (0-4)" in option(game, "fire:van-a1:foe-mm1").caption.details


def test_an_attack_names_a_retreat_before_combat_which_would_change_its_odds():
    game = play(
        skirmish(unit("van PK 1", "1010"), unit("foe PK 1", "0910"), unit("foe MM 1", "0911")), "battle:van", "done"
    )
    caption = option(game, "shock:van-pk1:foe-pk1").caption
    assert "! Foe MM 1 may retreat before combat" in caption.details
    previews = Previews()
    for choice in "shock:van-pk1:foe-pk1", "done", "to:0811":
        before = game.clone()
        assert list(previews.broken(before, before.decision.seat, choice, play(game, choice))) == []
    assert (logged(game, Fought)[0].modifiers, previews.compared["withdrawal"]) == ((), 1)


def test_a_charge_that_stops_on_the_targets_standard_is_certain():
    game = skirmish(HORSE, unit("foe AX 1", "0810", status="retired"), SPARE, ground={"0911": "w", "0809": "w"})
    game.edit(lambda state: setattr(state, "standards", {**state.standards, "foe": "0910"}))
    assert option(play(game, "battle:van", "done"), "charge:van-mm1:foe-ax1").label.endswith("hurts 100%")
    assert (at(play(game, "charge:van-mm1:foe-ax1", "done"), "foe-ax1")[1], logged(game, Fought | Fired)) == (
        "eliminated",
        [],
    )


@pytest.mark.parametrize("held", [(), ("battle-cry",)])
def test_a_continuation_and_a_seizure_name_the_counter_that_the_enemy_may_hold(held):
    lines = unit("van PK 1", "1510"), unit("rear PK 1", "1514"), unit("foe PK 1", "0410")
    game = play(skirmish(*lines, hands={"north": held}), "battle:van", "done")
    caption = option(game, "battle:rear").caption
    assert ("counter" in caption.details[-1], caption.odds[0].unless) == (bool(held), ("seize",) * len(held))
    game = play(
        skirmish(*lines, hands={"north": ("opportunity-1",), "south": held}), "battle:van", "done", "battle:rear"
    )
    caption = option(game, "play:opportunity-1:foe").caption
    assert ("negate" in caption.details[-1], caption.odds[0].unless) == (bool(held), ("negate",) * len(held))


def test_as_many_rally_as_were_promised():
    resting = [unit(f"van PK {n}", hex, status=D) for n, hex in enumerate(("1510", "1511", "1010"), 1)]
    retired = [unit(f"van A {n}", hex, status="retired") for n, hex in enumerate(("1910", "1911", "1913"), 1)]
    game = skirmish(*resting, *retired, unit("foe PK 1", "0910"))
    assert option(game, "standard:van").label.endswith("rally 2")
    assert len(play(game.clone(), "standard:van", "rally").state.with_status("van", "retired")) == 1
    assert option(play(game, "battle:van"), "done").caption.details[0].startswith("2 units will rally")
    assert play(game, "done", "done").state.with_status("van", "normal") == ["van-pk1", "van-pk2"]


def test_a_pass_shows_where_the_clock_will_stand_though_an_hour_turns():
    game = battle("hastings")
    for _ in range(14):
        label, before = option(game, "pass").label, game.state.clock
        after = play(game, "pass").state.clock
        assert label == "Pass" + f": the clock falls to {after}" * (after != before)
    assert (game.state.hour, game.state.clock) == (2, 7)


def test_the_chance_of_pursuit_allows_for_disorder_on_the_way_in():
    game = moved(
        battle("lewes", [9, 0], rolled_opening="on"), henry_mm1="3112", segrave_a1={"hex": "2912", "status": D}
    )
    game.edit(lambda state: state.change_leader("henry", hex="3112"))
    caption = option(play(game, "battle:henry", "done"), "charge:henry-mm1:segrave-a1").caption
    assert "! If it routs the enemy, it pursues off the map 40% to 50%" in caption.details


def test_the_checker_catches_a_modifier_that_was_not_foretold():
    game = play(
        skirmish(unit("van PK 1", "1010"), unit("foe PK 1", "0910")), "battle:van", "done", "shock:van-pk1:foe-pk1"
    )
    other = play(moved(game.clone(), foe_pk1={"shield_wall": True}), "done")
    assert len(list(Previews().broken(game, "south", "done", other))) == 1


COMMON = {"attack", "fire", "return fire", "reaction fire", "continuation", "seizure"}


def test_rolls_are_compared_with_their_previews_in_random_play():
    report = check_game(khgame.new_game("civitate", 1), 1, Depth(secrets=0, saves=0))
    assert report.failure is None
    assert report.previews.compared.keys() >= {"continuation", "seizure"}


def test_rolls_are_compared_with_their_previews_as_bots_begin_a_battle():
    assert checked_play(khgame.new_game("civitate", 1), 1, 1, most=120).keys() >= {"attack", "fire", "continuation"}


@pytest.mark.slow
def test_rolls_are_compared_with_their_previews_when_bots_fight():
    """Each battle is played by the policy and half at random, and then again until every kind of roll has come up."""
    battles = ["lewes", "civitate", "fulford", "tinchebrai", "evesham", "hastings"]
    compared, wanted = Counter(), COMMON | {"reluctance", "pursuit"}
    for seed, id in enumerate(battles * 3):
        for by_policy in (1, 0.5):
            compared += checked_play(khgame.new_game(id, seed), seed, by_policy)
        if seed + 1 >= len(battles) and compared.keys() >= wanted:
            break
    assert compared.keys() >= wanted
