"""Fire, shock, the table, morale and retreats."""

import json
import re
from itertools import product
from pathlib import Path

import pytest

import khgame
from khgame.cli import main
from khgame.games.malta.entries import Checked, Lost
from khgame.games.malta.rules import combat
from khgame.games.malta.rules.fire import Bombard, Fire
from khgame.games.malta.rules.shock import Shock
from tests.games.malta.build import attacks, logged, offered, play, siege, storm

MANUAL = (Path(__file__).parents[3] / "docs/malta/rules.md").read_text(encoding="utf-8")
MISSES = (1,) * 20
FOUR = "militia " * 4


def cells(start):
    line = next(line for line in MANUAL.splitlines() if line.startswith(f"| {start}"))
    return [cell.strip() for cell in line.split("|")[2:-1]]


def test_every_cell_of_the_manuals_table_is_the_one_that_is_rolled_on():
    table = khgame.new_game("st-elmo").content.charts.combat
    rows = {sign: [int(cell or 13) for cell in cells(f"{sign}:")] for sign in "MSEDB"}
    for column, heading in enumerate(cells("Strength")):
        ends = [int(each) for each in re.findall(r"\d+", heading)]
        assert {table.column(strength, 0) for strength in ends} == {column} and table.heading(column) == heading
        for roll in range(2, 13):
            worst = tuple(next((sign for sign in signs if roll >= rows[sign][column]), "") for signs in ("ESM", "BD"))
            assert table.results(column, roll) == worst
    assert (table.column(2, -4), table.column(36, 2), table.column(12, -2)) == (0, 8, 3)


def test_the_manual_has_every_counter():
    for each in khgame.new_game("st-elmo").content.scenario.types.values():
        figures = ("/".join(map(str, each.fire)), "/".join(map(str, each.shock)), each.morale)
        assert f"| {each.name} | {' | '.join(figures)} |".replace("|  |", "| |") in MANUAL


@pytest.mark.parametrize(
    ("firer", "target", "facts", "shifts"),
    [
        ("2019 spahis", "1819 militia", {}, {"wall": -2, "small arms": -2}),
        ("2019 spahis", "1819 militia", {"breaches": ["1819"]}, {"breach": -2}),
        ("1620 spahis", "1719 militia", {}, {"town": -2}),
        ("1818 spahis", "1819 militia", {}, {}),
        ("2019 spahis", f"2018 {FOUR}", {}, {"crowded": 1}),
        ("2119 battery", "1819 militia", {}, {"wall": -2, "height": 1}),
        ("2019 battery", "1819 militia", {}, {"wall": -2}),
        ("0124 battery", "0625 militia", {}, {"wall": -2, "long range": -1}),
        ("1819 knights", "2019 spahis", {}, {"from a wall": 2}),
        ("1819 knights", "2019 spahis", {"breaches": ["1819"], "trenches": ["2019"]}, {"trench": -1}),
        ("1819 knights", "1818 spahis", {}, {}),
        ("1315 culverin", "1116 spahis", {}, {"at sea": 1, "height": 1}),
        ("1518 knights", "1318 spahis", {"fallen": ["st-angelo"]}, {"wall": -2, "small arms": -2, "from a wall": 2}),
    ],
)
def test_the_shifts_for_fire(firer, target, facts, shifts):
    stacks = dict(each.split(" ", 1) for each in (firer, target))
    muslims = {hex: kind for hex, kind in stacks.items() if kind in ("spahis", "battery")}
    christians = {hex: kinds for hex, kinds in stacks.items() if hex not in muslims}
    state = storm(christians=christians, muslims=muslims, **facts).state
    assert dict(combat.shot(state, f"{firer[5:]}.1", firer[:4], target[:4]).shifts) == shifts


@pytest.mark.parametrize(
    ("origins", "hex", "facts", "shifts"),
    [
        (["1919", "1920"], "1819", {}, {"wall": -4}),
        (["1919", "1818"], "1819", {}, {}),
        (["1919", "1920"], "1819", {"breaches": ["1819"]}, {}),
        (["1919", "1920"], "1819", {"breaches": ["1819"], "hour": 2}, {"night": -1}),
        (["1417", "1418"], "1318", {"breaches": ["1318"], "opened": ["st-angelo"]}, {"breach": -2}),
        (["2118", "2119"], "2018", {"trenches": ["2018"]}, {"trench": -1}),
    ],
)
def test_attackers_must_shock_and_add_their_strengths(origins, hex, facts, shifts):
    muslims = dict(zip(origins, ("janissaries", "spahis"), strict=True))
    game = storm(Shock("muslim"), christians={hex: "knights"}, muslims=muslims, dice=MISSES, **facts)
    assert [attack[:2] for attack in attacks(game)] == [(22, shifts)]


def test_a_crowd_is_easier_to_shock_and_the_disordered_do_not_advance():
    muslims = {"1919": "janissaries", "1920": "janissaries"}
    game = storm(
        Shock("muslim"),
        christians={"1819": FOUR},
        muslims=muslims,
        breaches=["1819"],
        disordered=["janissaries.1"],
        dice=(6, 6),
    )
    assert (attacks(game), offered(game, "advance")) == ([(18, {"crowded": 1}, "E")], ["janissaries.2"])


def test_disorder_halves_a_strength_upward_and_a_lost_step_reduces_it():
    state = storm(
        muslims={"2018": "spahis", "2019": "spahis"}, reduced=["spahis.1"], disordered=["spahis.1", "spahis.2"]
    ).state
    assert [(state.fire(id), state.shock(id)) for id in ("spahis.1", "spahis.2")] == [(3, 3), (5, 5)]


def targets(game):
    return (
        {shot.split(":")[1] for shot in offered(game, "fire")} if game.decision.kind in ("fire", "bombard") else set()
    )


def test_troops_reach_two_hexes_and_guns_six_and_by_night_all_reach_one():
    muslims = {"0622": "spahis", "0721": "spahis", "0124": "spahis", "0616": "spahis", "0523": "battery"}
    assert targets(storm(Fire("christian"), christians={"0624": "knights"}, muslims=muslims)) == {"0622"}
    assert targets(storm(Fire("christian"), christians={"0624": "cannon"}, muslims=muslims)) == {"0622", "0721", "0124"}
    assert targets(storm(Fire("christian"), christians={"0624": "cannon"}, muslims=muslims, hour=23)) == set()


def test_siege_guns_are_silent_in_a_storm_and_nobody_fires_at_strength_nought():
    facts = {"christians": {"0624": "militia"}, "reduced": ["militia.1"]}
    assert targets(storm(Fire("muslim"), muslims={"0622": "battery"}, **facts)) == set()
    assert targets(storm(Fire("christian"), muslims={"0622": "spahis"}, **facts)) == set()


def test_units_and_ground_higher_than_both_ends_block_sight_and_obstacles_do_not():
    def seen(gun, **facts):
        facts = {"muslims": {gun: "battery"} | facts.pop("others", {}), "disordered": facts.pop("idle", ())} | facts
        return "0624" in targets(siege(Bombard("muslim"), **facts))

    assert seen("0621") and seen("0621", obstacles=["0623"])
    assert not seen("0621", others={"0622": "battery"}, idle=["battery.2"])
    assert seen("0821") and not seen("0819")


def test_a_unit_in_an_enemys_zone_must_fire():
    men = {"christians": {"1819": "knights spanish"}}
    assert "done" in storm(Fire("christian"), muslims={"2019": "spahis"}, **men).decision.ids
    assert "done" not in storm(Fire("christian"), muslims={"1919": "spahis"}, **men).decision.ids


def test_the_odds_that_are_shown_are_those_of_the_dice():
    game = siege(Bombard("muslim"), christians={"1819": "militia militia"}, muslims={"2119": "basilisk"})
    option = game.decision.options[game.decision.ids.index("fire:basilisk.1:1819")]
    counts = dict.fromkeys(("all lost", "step", "disorder", "breach", "damage"), 0)
    for dice in product(range(1, 7), repeat=3):
        state = play(game.clone(), option.id, dice=dice).state
        steps = state.steps(state.units("christian"))
        facts = steps == 0, steps == 3, bool(state.disordered), bool(state.breaches), bool(state.damage)
        counts = {name: count + fact for (name, count), fact in zip(counts.items(), facts, strict=True)}
    assert option.caption.odds[0].chances == pytest.approx({name: count / 216 for name, count in counts.items()})


def test_shock_never_hurts_a_wall_or_the_attacker_and_one_attacker_may_advance():
    muslims = {"1919": "janissaries", "1920": "janissaries", "1820": "janissaries"}
    game = storm(
        Shock("muslim"), christians={"1819": "knights cannon"}, muslims=muslims, breaches=["1819"], dice=(6, 6)
    )
    assert (attacks(game)[0][2], {entry.unit for entry in logged(game, Lost)}) == ("E", {"knights.1", "cannon.1"})
    assert play(game, "advance:janissaries.2").decision.kind == "next-hour"
    assert game.state.muslims["1819"] == ("janissaries.2",)
    whole = storm(Shock("muslim"), christians={"1819": "knights"}, muslims=muslims, dice=(6, 6))
    assert (attacks(whole)[0][2], whole.state.damage) == ("S", {})


def test_a_unit_between_two_enemies_chooses_one_and_the_other_goes_unattacked():
    game = storm(Shock("muslim"), christians={"1818": "knights", "1819": "knights"}, muslims={"1919": "spahis"})
    assert game.decision.ids == ["attack:spahis.1:1818", "attack:spahis.1:1819"]
    assert len(attacks(play(game, "attack:spahis.1:1819", dice=MISSES))) == 1


@pytest.mark.parametrize(("dice", "left"), [((2, 3), {"0623"}), ((3, 3), set())])
def test_an_obstacle_must_be_shocked_and_any_result_clears_it(dice, left):
    assert storm(Shock("muslim"), muslims={"0622": "spahis"}, obstacles=["0623"], dice=dice).state.obstacles == left


def shaken(stack, die, hex="1819", **facts):
    """A morale check, by a shot from close by."""
    game = siege(Bombard("muslim"), christians={hex: stack}, muslims={"2119": "battery"}, **facts)
    return play(game, f"fire:battery.1:{hex}", dice=(3, 3, die))


@pytest.mark.parametrize(
    ("stack", "breaches", "outcomes"),
    [
        ("knights militia", (), "PPPPPP"),
        ("knights militia", ("1819",), "PPPPPD"),
        ("mercenaries militia", (), "PPPPDD"),
        ("militia", ("1819",), "PPDDRR"),
    ],
)
def test_morale_is_checked_once_by_the_best_unit(stack, breaches, outcomes):
    checks = (logged(shaken(stack, die, breaches=breaches), Checked) for die in range(1, 7))
    assert "".join(check.outcome[0].upper() for (check,) in checks) == outcomes


def test_only_those_already_disordered_retreat_and_christians_stay_in_their_strongpoint():
    game = shaken("mercenaries militia", 5, disordered=["militia.1"])
    assert offered(game, "to") == ["1719", "1720", "1818"]
    play(game, "to:1719")
    assert (game.state.christians["1819"], game.state.disordered) == (
        ("mercenaries.1",),
        {"mercenaries.1", "militia.1"},
    )


def test_a_christian_gun_that_must_retreat_loses_a_step():
    game = shaken("cannon", 6, breaches=["1819"])
    assert (game.state.hex_of("cannon.1"), game.state.reduced) == ("1819", {"cannon.1"})


def test_a_muslim_does_not_retreat_to_sea_or_into_a_christian_strongpoint():
    game = storm(Fire("christian"), christians={"1619": "cannon"}, muslims={"1620": "sailors"}, dice=(3, 4, 6))
    assert offered(game, "to") == ["1520", "1721"]


def test_the_odds_command_gives_a_column(capsys):
    assert main(["odds", "attack", "--strength", "20", "--shift", "-2", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found.pop("column") == "8-11"
    assert {key: round(36 * chance) for key, chance in found.items()} == {
        "no_effect": 10,
        "morale": 16,
        "step": 10,
        "eliminated": 0,
        "damage": 21,
        "breach": 0,
    }
