"""A chapter and a position in words, for the menu, `show` and the screen."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from khgame.engine.log import total
from khgame.engine.ruleset import Section, Setting, Synopsis
from khgame.engine.wording import listed, plural
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.scenario import Scenario, kind_in
from khgame.games.outremer.content.terms import FEWEST_SEATS
from khgame.games.outremer.view import PositionView

TERRAIN = {
    "harbour": "Once in a battle, each state may bring a unit from another of its harbours, for 1 coin.",
    "mountains": "The first move of a March into mountains costs 1 more point.",
    "forest": "The attacker must pay 1 horse, or one of its units retreats.",
    "desert": "Each retreat from it loses a unit.",
    "river": "The defender has volley 1.",
}


def settings(scenario: Scenario) -> dict[str, Setting]:
    if scenario.position:
        return {}
    sizes = range(len(scenario.states), FEWEST_SEATS - 1, -1)
    groups = tuple(",".join(group) for size in sizes for group in combinations(scenario.states, size))
    about = "Which states play. " + (
        "Fewer states, and two at opposite corners most of all, would seldom corner Zengi, so their holy"
        " lands shut him out."
        if scenario.finale
        else "Jerusalem and Antioch lie at opposite corners, as do Tripoli and Edessa."
    )
    return {
        "states": Setting("States", about, groups, groups[0]),
        "terrain": Setting("Terrain", "The hard mode: harbours, mountains, forests, deserts and rivers count."),
    }


def synopsis(content: Content) -> Synopsis:
    scenario = content.scenario
    sides = {
        seat: scenario.states[seat].name + (f", played by {name}" if (name := content.player_name(seat)) else "")
        for seat in content.seats
    }
    length = f"chapter {scenario.chapter}, of up to {plural(scenario.numbers.rounds, 'round')}"
    return Synopsis(
        scenario.id, "outremer", scenario.title, scenario.date, length, scenario.background, sides, settings(scenario)
    )


def winning(content: Content) -> Iterator[str]:
    numbers = content.numbers
    yield (
        f"The game ends after the round in which a state has {numbers.supremacy_cities} cities (Supremacy) or"
        f" {content.sanctity} holy lands (Sanctity), each worth {numbers.ending_influence} influence, or has no city;"
        f" or after round {numbers.rounds}."
    )
    yield (
        f"A state's score is its influence, {listed(map(str, numbers.end_by_level), 'or')} for each city by its level,"
        f" {content.holy_land_score} for each holy land, its cards, and its bull's better condition, up to"
        f" {numbers.max_bull}."
    )
    if content.cooperative:
        yield (
            "All win or lose together. One objective is to destroy Zengi, which also ends the game. The"
            " other is for the"
            f" scores to add up to {content.united_target(1)} for each round played. One is a minor victory, and both a"
            " great one. If a state ever has no city, all lose."
        )
    else:
        yield "The highest score wins."


def _chapter_rules(content: Content) -> Iterator[str]:
    scenario, numbers = content.scenario, content.numbers
    if scenario.trade:
        yield (
            "A missing good is bought at its trade rate, of 1 to 3 coins. Each Income sets a rate from the"
            " coins spent on"
            " that good in the round: {} make it 2, and {} make it 3.".format(*numbers.trade_rates)
        )
    if scenario.decks.get("oaths"):
        yield (
            "Each round, each state is the sovereign of the next one down the sainthood track, and may ask an"
            " oath of it."
            f" If it is kept, the vassal gains {numbers.oath_vassal} influence and the sovereign"
            f" {numbers.oath_sovereign}."
            f" A broken oath scores {numbers.oath_broken}."
        )
        yield "Rebels are in the spy deck. One troubles a rival from its spy slot, until it is quelled."
    if scenario.finale:
        yield "No state may attack another, and bulls are open."
        yield (
            "Zengi joins raids beside his city, and battles in it or to which a Saracen card calls him. When he has no"
            " unit left he retreats to a linked Saracen city, of the attacker's choice. With none, he is destroyed."
        )
    if scenario.finale and numbers.zengi_toll:
        yield f"House rule: while he is at large, each state loses {numbers.zengi_toll} influence at Income."
    if numbers.saracen_defence:
        yield f"House rule: the Saracens add {numbers.saracen_defence} to their strength in every battle."
    if faith := content.gates_faith:
        yield (f"House rule for these states: he cannot retreat to a holy land where its state has {faith} faith.")
    if scenario.outcomes:
        yield "Each state begins with a bull's outcome, and each player with epithets."
    for name, rule in TERRAIN.items() if content.terrain else ():
        yield f"{name.title()}: {rule}"


def rules(content: Content) -> list[Section]:
    about, special = synopsis(content), tuple(_chapter_rules(content))
    return [
        Section(f"Chapter {content.scenario.chapter}: {about.title} ({about.period})", (about.background,)),
        Section("Winning", tuple(winning(content))),
        *[Section("In this chapter", special)] * bool(special),
    ]


def describe_setup(content: Content) -> list[Section]:
    scenario = content.scenario
    states = tuple(
        f"{each.name}: {content.name(each.capital)} at level {each.level}, with {plural(each.bishops, 'bishop')},"
        f" {words.things({'units': each.units, 'coins': each.coins, **each.goods})}."
        for each in map(scenario.states.__getitem__, content.seats)
    )
    cities = tuple(
        f"{site.name} ({', '.join((site.good, *site.terrain))}): linked to"
        f" {listed(map(content.name, content.linked[id]))}."
        for id, site in content.sites.items()
    )
    decks = [
        Section(
            name.replace("_low", ", the first deck")
            .replace("_high", ", the second deck")
            .replace("_", " ")
            .capitalize(),
            tuple(
                f"{(card := scenario.cards(kind_in(name))[id]).name}: {card_text.of_card(card)}"
                for id in dict.fromkeys(id for part in parts for id in scenario.cards_in(name, part))
            ),
        )
        for name, parts in scenario.decks.items()
    ]
    bulls = tuple(f"{each.number}. {each.name}: {card_text.of_bull(each)}" for each in scenario.bulls.values())
    return [*rules(content), Section("States", states), Section("Cities", cities), *decks, Section("Bulls", bulls)]


def setup(content: Content, data: dict[str, Any]) -> dict[str, Any]:
    return {**data["scenario"], "seats": list(content.seats), "terrain": content.terrain}


def describe_position(content: Content, position: PositionView) -> list[Section]:
    states = tuple(
        f"{seat.title()}:"
        f" {words.things({'influence': max(face.realm.influence, 0), 'coins': face.realm.coins, **face.realm.goods})};"
        f" {plural(face.holy_lands, 'holy land')}; it would score {total(face.score.parts)}"
        + ("." if face.bull else ", and its bull.")
        for seat, face in position.states.items()
    )
    cities = tuple(
        f"{content.name(id)}: {words.side(city.holder)}, level {city.level}, {plural(city.units, 'unit')}"
        + f", {position.holy_lands.get(id, '').title()}'s holy land" * (id in position.holy_lands)
        + ", Zengi" * (id == position.zengi)
        + "."
        for id, city in position.cities.items()
    )
    when = f"Round {position.round}, {position.phase}" if position.round else "Set-up"
    return [Section(when, states), Section("Cities", cities)]
