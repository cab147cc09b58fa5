"""Scenario A: leaders in cities, no fleet, and the Seljuks' loose hold on the south."""

from functools import partial

import pytest

from tests.games.kingdom import build
from tests.games.kingdom.build import (
    activate,
    aligned,
    army,
    asked,
    begin_year,
    end_year,
    follow_suggestions,
    held,
    offers,
    options,
    outside,
    play,
    pool,
    siege,
    uses,
    vp,
    where,
)

position = partial(build.position, scenario="A")
marching = partial(build.marching, scenario="A")
ANTIOCH, EDESSA = held("antioch", "crusaders"), held("edessa", "crusaders")
FLEET = "45"


def test_a_the_last_leader_in_a_taken_city_cannot_be_activated():
    parts = army("toulouse", 4, at="antioch"), army("tancred", at="iconium"), ANTIOCH
    assert uses(position(*parts), verb="activate") == {"tancred"}
    assert uses(position(*parts, without="hold-cities"), verb="activate") == {"tancred", "toulouse"}


def test_a_a_taken_castle_needs_no_leader():
    game = position(army("toulouse", 4, at="tarsus"), army("tancred", at="iconium"), held("tarsus", "crusaders"))
    assert uses(game, verb="activate") == {"tancred", "toulouse"}


def test_a_an_army_that_takes_a_city_marches_on_only_by_leaving_a_leader():
    game = play(marching(army("toulouse tancred", 6, at="saruj")), "march:edessa", "summon", dice=[6])
    assert not options(game, "march")
    play(game, "regroup", "leave:tancred", "go", "march:harran")
    assert (where(game, "toulouse"), where(game, "tancred")) == ("harran", "edessa")


def test_a_a_leader_who_keeps_a_city_does_not_intercept_avoid_or_sail():
    parts = army("toulouse", 4, at="antioch"), army("tancred", at="iconium"), ANTIOCH
    game = play(marching(army("kerbogha", 4, at="ravendel"), *parts), "march:gaston")
    assert asked(game) == "march"
    assert options(play(game, "march:antioch")) == {"stand", "withdraw"}
    assert "event" not in uses(position(*parts, hand=[FLEET]), FLEET)


def test_a_a_leader_who_keeps_a_city_stays_over_winter():
    game = end_year(position(army("tatikios", 1, at="antioch"), army("tancred", at="sis"), ANTIOCH))
    assert (game.decision.place, offers(game, "leave:tatikios")) == ("antioch", False)
    assert where(play(game, "go"), "tatikios") == "antioch"


def test_a_the_next_leader_activated_must_head_for_an_empty_city():
    parts = army("tancred", 1, at="ravendel"), army("toulouse", 4, at="iconium"), ANTIOCH
    game = marching(*parts)
    assert options(game) <= {"march:gaston", "march:aleppo"}
    assert where(play(game, "march:gaston", "march:antioch", "stop"), "tancred") == "antioch"
    assert offers(marching(*parts, without="hold-cities"), "stop")


def test_a_a_leader_who_is_due_in_an_empty_city_cannot_stop_to_lay_a_siege():
    game = marching(army("tancred", 2, at="marat-an-numan"), army("toulouse", 4, at="iconium"), ANTIOCH)
    assert not offers(game, "besiege")
    assert "city" in next(each.reason for each in game.decision.refusals if each.label == "Lay siege")


def test_a_with_no_more_leaders_than_cities_one_is_exempt():
    game = position(army("toulouse", 4, at="antioch"), army("baldwin", at="edessa"), ANTIOCH, EDESSA)
    assert uses(game, verb="activate") == {"toulouse", "baldwin"}
    play(activate(game, "toulouse"), "march:chastel-rouge", "stop")
    assert uses(game, verb="activate") == {"toulouse"}


def test_a_the_christian_sails_only_by_an_event():
    host = army("toulouse", 4, at="constantinople")
    assert not uses(position(host), verb="sail")
    assert uses(position(host, without="no-sailing"), verb="sail") == {"constantinople"}
    assert uses(position(army("kerbogha", 2, at="tortosa")), verb="sail") == {"tortosa"}
    game = play(position(host, hand=[FLEET]), "card:" + FLEET, "event", "go", "land:latakia")
    assert where(game, "toulouse") == "latakia"


@pytest.mark.parametrize("side", ["christian", "muslim"])
def test_a_truce_is_card_52_and_is_no_event(side):
    assert position().content.cards["52"].name == "Truce"
    assert "event" not in uses(position(hand=["52"], side=side), "52")
    assert "event" in uses(position(hand=["52"], side=side, without="no-event"), "52")


def test_a_kerak_is_worth_nothing_and_the_muslim_keeps_no_score():
    game = position()
    assert (game.content.scenario.worth["kerak"], "kerak" in game.state.owner, vp(game, "muslim")) == (0, False, None)


def vassal_origins(game):
    return {piece.partition("@")[2] for piece in options(play(game.clone(), "vassals"), "move")}


def test_a_seljuk_units_in_the_south_do_not_move():
    assert not vassal_origins(position(printed=True, side="muslim")) & {"acre", "jerusalem"}
    assert vassal_origins(position(printed=True, side="muslim", without="loose-hold")) >= {"acre", "jerusalem"}


def test_a_seljuk_units_in_the_south_do_not_demobilize():
    for without, kept in ((None, 3), ("loose-hold", 0)):
        game = end_year(position(army("seljuks", 3, at="acre"), without=without))
        assert len(outside(follow_suggestions(game, until="muster offer-card"), "muslim", "acre").units) == kept


def test_a_muslim_allies_treat_the_frozen_units_as_neutrals():
    game = marching(army("duqaq", 2, at="tiberias"), printed=True)
    assert options(game, "march") == {"banyas", "belvoir", "al-ashtara"}


@pytest.mark.parametrize("space", ["tiberias", "tyre"])
def test_a_an_ally_of_the_seljuks_who_stops_in_the_south_is_not_frozen(space):
    game = play(marching(army("duqaq", 2, at="banyas")), "march:" + space, "stop")
    assert uses(game, verb="activate") == {"duqaq"}
    assert space in vassal_origins(game)
    assert not outside(follow_suggestions(end_year(game), until="muster"), "muslim", space).units


def test_a_seljuks_may_not_enter_the_south():
    host = army("kerbogha", 2, at="al-ashtara")
    assert options(marching(host), "march") == {"ras-al-ma", "bosra"}
    assert {"tiberias", "as-salt"} <= options(marching(host, without="loose-hold"), "march")


def test_a_seljuks_may_not_muster_in_the_south():
    for without, may in ((None, False), ("loose-hold", True)):
        assert offers(begin_year(position(pool("emir", 2), without=without)), "muster:jerusalem") == may


def test_a_garrisons_in_the_south_may_not_be_adjusted():
    parts = held("jaffa", low=True), held("tarsus", low=True), held("harran", low=True)
    game = begin_year(position(*parts))
    assert options(game, "garrison") == {"tarsus", "harran"}
    play(game, "done", "shift")
    assert options(game, "to") == {"tarsus", "harran"}
    assert not options(play(game, "to:tarsus"), "from") & {"tyre", "beirut", "ascalon"}
    assert offers(begin_year(position(*parts, without="loose-hold")), "garrison:jaffa")


def seljuks_may_enter(game):
    """Both provinces, from Al-Ashtara."""
    game.edit(army("kerbogha", 2, at="al-ashtara"))
    return {"belvoir", "as-salt"} <= options(activate(game, "kerbogha"), "march")


@pytest.mark.parametrize(
    ("route", "lifted"), [("bosra al-azraq-oasis", True), ("tripoli beirut", True), ("homs tiyas", False)]
)
def test_a_a_christian_force_that_enters_either_province_frees_both(route, lifted):
    start, to = route.split()
    game = marching(army("tancred", 1, at=start), army("seljuks", 2, at="acre"), held("jaffa", low=True), enemy_hand=())
    play(game, "march:" + to, "stop")
    assert ("vassals" in uses(game)) == lifted
    assert offers(begin_year(game.clone()), "garrison:jaffa") == lifted
    assert seljuks_may_enter(game) == lifted


def test_a_a_fatimid_force_that_enters_frees_them_too():
    game = position(aligned("fatimids", "muslim"), army("al-afdal", 2, at="al-arish"))
    assert seljuks_may_enter(play(activate(game, "al-afdal"), "march:gaza", "stop"))


def test_a_the_fatimid_invasion_does_not_free_them():
    game = position(army("toulouse", 2, at="gaston"), hand=["A1"], turn=2, enemy_hand=())
    assert not seljuks_may_enter(play(game, "card:A1", "event", dice=[1]))
    assert game.state.owner["acre"] == "fatimids"


def test_a_of_two_leaders_in_a_taken_city_one_may_march_or_intercept():
    parts = army("toulouse tancred", 4, at="antioch"), ANTIOCH
    game = play(marching(*parts), "march:gaston", "stop")
    assert (where(game, "toulouse"), where(game, "tancred")) == ("gaston", "antioch")
    game = play(marching(army("kerbogha", 4, at="ravendel"), *parts), "march:gaston", "intercept:toulouse")
    assert not offers(game, "bring:tancred")
    assert where(play(game, "go"), "tancred") == "antioch"


def test_a_while_a_city_is_empty_a_card_can_only_send_a_leader_to_it():
    fleet, besiegers = army("tancred", 2, at="latakia"), army("toulouse", 8, at="tortosa")
    game = position(fleet, besiegers, siege("tortosa"), army("bohemond", at="limassol"), ANTIOCH, hand=[FLEET])
    assert uses(game, FLEET) == {"activate:tancred", "activate:toulouse"}
    play(game, "activate:tancred", "go", "stop")
    assert where(game, "tancred") == "antioch"
    assert {"pass", "press:tortosa", "event"} <= uses(game, FLEET)


def test_a_a_card_too_weak_to_send_a_leader_waits_while_the_hand_has_a_better():
    parts = army("bouillon", 4, at="gaston"), army("tancred", at="limassol"), ANTIOCH
    game = position(*parts, hand=["op1", "op3"])
    assert offers(game, "card:op3") and not offers(game, "card:op1")
    assert "A leader must first go to Antioch" in game.decision.refusals[0].reason


def test_a_a_leader_cannot_shirk_by_leaving_the_units_that_he_needs_for_the_road():
    game = position(army("toulouse", 4, at="beirut"), army("tancred", at="limassol"), ANTIOCH)
    play(game, "activate:toulouse", "none", "go")
    assert len(game.state.march.force.units) == 1
    assert offers(game, "march:tripoli") and not offers(game, "stop")


def test_a_leaders_who_cannot_march_to_an_empty_city_sail_only_toward_it():
    game = position(army("tancred bohemond", 2, at="limassol"), ANTIOCH, hand=[FLEET])
    ports = options(play(game, "card:" + FLEET, "event", "go"), "land")
    assert "antioch" in ports and ports.isdisjoint({"famagusta"})


def test_a_no_fleet_carries_the_crusade_past_anatolia_and_antioch():
    game = position(printed=True, hand=["44", FLEET], side="christian")
    assert "event" not in uses(game, "44")
    play(game, "card:" + FLEET, "event")
    assert game.decision.sheet.capacity == 3
    ports = options(play(game, "go"), "land")
    assert "latakia" in ports and ports.isdisjoint({"acre", "antioch", "jaffa", "tripoli"})
