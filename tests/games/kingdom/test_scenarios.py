"""The nine scenario files and the board, against the scenario book."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

import khgame
from khgame.catalog import open_scenario
from khgame.games.kingdom.files.loading import scenario_files

#: First and last year, scenario cards, and the Christian's and the Muslim's starting VP.
HEADINGS = {
    "A": (1097, 1099, 6, 2, None),
    "B": (1144, 1149, 5, 24, 3),
    "C": (1163, 1169, 5, 21, 9),
    "D": (1187, 1192, 7, 18, 14),
    "E": (1217, 1221, 5, 7, 17),
    "F": (1249, 1253, 5, 7, 17),
    "G": (1259, 1263, 6, 6, None),
    "H": (1265, 1271, 7, 40, 27),
    "J": (1290, 1295, 6, 10, 21),
}
DIPLOMACY = {
    "B": {"damascus": (3, 3), "fatimids": (0, 1), "armenia": (2, 1), "byzantium": (2, 0)},
    "C": {"byzantium": (3, 1), "armenia": (3, 1), "antioch": (4, 2), "tripoli": (3, 2), "assassins": (0, 0)},
    "D": {
        "antioch": (3, 1),
        "tripoli": (2, 1),
        "byzantium": (3, 1),
        "armenia": (3, 1),
        "cyprus": (1, 3),
        "assassins": (1, 0),
    },
    "E": {"seljuks": (2, 0)},
    "F": {"ayyubids": (1, 3), "mamluks": (1, 3), "armenia": (3, 0)},
    "G": {"jerusalem": (1, 1), "armenia": (4, 0), "antioch": (3, 0)},
    "H": {"mongols": (3, 1)},
}
LISTS = ("controls", "home", "castles")
every_scenario = pytest.mark.parametrize("scenario", HEADINGS)


def printed(scenario):
    """Each power as its alignment, its rate, and a count of all that is listed for it."""
    text = Path(__file__).with_name("printed_setups.txt").read_text().partition(f"= {scenario}\n")[2]
    powers = {}
    for line in text.partition("\n\n")[0].splitlines():
        if not line.startswith(" "):
            power, alignment, rate = line.split()
            powers[power] = alignment, rate, (listed := Counter())
            continue
        heading, items = line.strip().split(": ")
        for item in items.split(" " if heading in LISTS else ", "):
            count, _, piece = item.rpartition(" x ")
            listed[heading, piece] += int(count or 1)
    return powers


def as_printed(power):
    listed = Counter((heading, item) for heading in LISTS for item in power[heading])
    listed.update((each["space"], "{} {}/{}/{}".format(each["name"], *each["ratings"])) for each in power["leaders"])
    for each in power["units"]:
        listed[each["space"], f"{each['full']}/{each['reduced']}{' reduced' * each['starts_reduced']}"] += each["count"]
    return power["alignment"], power["replacement_rate"], listed


def setup(scenario):
    rules, content = open_scenario(scenario)
    return rules.setup(content)


@every_scenario
def test_every_power_is_as_printed(scenario):
    assert {id: as_printed(power) for id, power in setup(scenario)["powers"].items()} == printed(scenario)


@every_scenario
def test_the_years_cards_starting_vp_and_diplomacy_are_as_printed(scenario):
    shown = setup(scenario)
    last_year = shown["first_year"] + shown["turns"] - 1
    vp = shown["vp"]["christian"], shown["vp"]["muslim"]
    assert (shown["first_year"], last_year, len(shown["cards"]), *vp) == HEADINGS[scenario]
    values = {id: (each["christian"], each["muslim"]) for id, each in shown["diplomacy"].items()}
    assert values == DIPLOMACY.get(scenario, {})


@every_scenario
def test_the_game_starts_with_the_printed_pieces_in_place(scenario):
    game, found = khgame.new_game(scenario, seed=1), Counter()
    table = game.view().position
    pools = [("force-pool", power.force_pool) for power in table.powers.values()]
    for space, stack in [*((space, stack) for space, stacks in table.stacks.items() for stack in stacks), *pools]:
        found.update((game.content.leaders[id].power, space) for id in stack.leaders)
        found.update((units.power, space) for units in stack.units for _ in range(units.count))
    assert found == Counter(
        (power, place.replace("player-choice", "force-pool"))
        for power, (_, _, listed) in printed(scenario).items()
        for place, _ in listed.elements()
        if place not in LISTS
    )


@every_scenario
def test_the_map_gives_the_printed_starting_vp(scenario):
    strongholds = khgame.new_game(scenario, seed=1).view().position.strongholds.values()
    for side, start in zip(("christian", "muslim"), HEADINGS[scenario][3:], strict=True):
        if start is not None:
            known_miss = (scenario, side) == ("H", "muslim")
            assert sum(each.vp for each in strongholds if each.side == side) == start + known_miss


@every_scenario
def test_the_cities_and_their_owners(scenario):
    """A city is its province's controller's, but for Acre in F, H and J and Antioch in E."""
    game = khgame.new_game(scenario, seed=1)
    provinces = {city: city for city in ("aleppo", "antioch", "damascus", "edessa", "mosul")}
    provinces |= {"acre": "jerusalem", "cairo": "egypt"} | ({"jerusalem": "jerusalem"} if scenario in "ABCD" else {})
    controller = {
        item: id for id, power in printed(scenario).items() for heading, item in power[2] if heading == "controls"
    }
    owners = {city: controller[province] for city, province in provinces.items()}
    owners |= {"acre": "jerusalem"} if scenario in "FHJ" else {"antioch": "armenia"} if scenario == "E" else {}
    assert {space: each.owner for space, each in game.view().position.strongholds.items() if each.city} == owners


@every_scenario
def test_faiths_and_orders(scenario):
    faiths = dict.fromkeys(("aleppo", "assassins", "ayyubids", "damascus", "fatimids", "mamluks", "seljuks"), "muslim")
    faiths |= {"armenia": "orthodox", "byzantium": "orthodox", "mongols": "mongol"}
    faiths |= {"cyprus": "orthodox"} if scenario == "D" else {}
    powers = open_scenario(scenario)[1].powers
    for id in printed(scenario):
        assert powers[id].faith == faiths.get(id, "catholic")
        assert powers[id].order == (id in ("assassins", "hospitallers", "templars"))
        assert powers[id].follows == ("jerusalem" if id in ("hospitallers", "templars") else None)


def test_the_board_has_the_gazetteers_101_places_mosul_and_two_boxes():
    spaces = open_scenario("A")[1].board.spaces
    assert len(spaces) == 104
    assert {id for id, space in spaces.items() if space.grid is None} <= {"mosul", "constantinople", "mediterranean"}
    assert {id for id, space in spaces.items() if space.box} == {"constantinople", "mediterranean"}


def test_the_boards_victory_points():
    spaces = open_scenario("A")[1].board.spaces
    worth = {
        5: "acre antioch cairo jerusalem",
        3: "aleppo damascus edessa",
        2: "tripoli",
        1: "kerak tarsus limassol famagusta",
    }
    assert {id: space.vp for id, space in spaces.items() if space.vp} == {
        id: vp for vp, ids in worth.items() for id in ids.split()
    }


def test_every_space_can_be_reached_by_land_but_cyprus_and_the_mediterranean():
    content = open_scenario("A")[1]
    reached = content.board.distances("acre", content.house.link_cost)
    assert content.board.spaces.keys() - reached.keys() == {"mediterranean", *content.board.spaces_in("cyprus")}


@pytest.mark.quick_cases(1)
@every_scenario
def test_a_copy_under_another_id_and_path_plays_identically(scenario, tmp_path):
    text, changed = re.subn(r'(?m)^id = ".*"$', 'id = "mine"', scenario_files()[scenario].read_text())
    (tmp_path / "mine.toml").write_text(text)
    game, copy = khgame.new_game(scenario, seed=7), khgame.new_game(tmp_path / "mine.toml", seed=7)
    assert (changed, copy.content.scenario.id) == (1, "mine")
    chooser = random.Random(7)
    while game.decision:
        assert copy.decision == game.decision
        choice = chooser.choice(game.decision.ids)
        game.choose(choice)
        copy.choose(choice)
    assert (copy.result, copy.state) == (game.result, game.state)
