"""Descriptions of a scenario and of a position, for menus and `khgame show`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from khgame.engine.ruleset import Section, Synopsis
from khgame.engine.wording import listed, plural
from khgame.games.guiscard import words
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.men import mustered
from khgame.games.guiscard.content.scenario import Force, Muster, Side
from khgame.games.guiscard.content.terms import NOBODY
from khgame.games.guiscard.view import FightFace, GroupFace, PositionView

_SOURCE = "The campaign's tables are printed. The maps, this scenario and most of the fight are the project's own."


def _sides(content: Content) -> dict[str, Side]:
    skirmish = content.scenario.skirmish
    return {"attacks": skirmish.attacker, "defends": skirmish.defender} if skirmish else {}


def synopsis(content: Content) -> Synopsis:
    scenario = content.scenario
    sides = {each.seat: f"{each.commander or 'A band'}, who {role}" for role, each in _sides(content).items()}
    sides = sides or {seat: each.name for seat, each in content.campaign.seats.items()}
    return Synopsis(
        scenario.id, scenario.game, scenario.title, scenario.date, scenario.length, scenario.background, sides, {}
    )


def setup(content: Content) -> dict[str, Any]:
    def force(muster: Muster) -> dict[str, Any]:
        men = dict(Counter(man.troop for man in content.ranked(mustered(content.charts, muster))))
        return {"commander": muster.commander, "prestige": muster.prestige if muster.commander else None, "men": men}

    scenario = content.scenario
    about = {"id": scenario.id, "title": scenario.title}
    if scenario.skirmish:
        sides = {
            each.seat: {"attacker": role == "attacks", "band": each.band, **force(each)}
            for role, each in _sides(content).items()
        }
        return {**about, "sheet": scenario.skirmish.sheet, "seats": sides}
    seats = {
        seat: {
            "deniers": each.deniers,
            "par": each.par,
            "holds": list(each.holds),
            "forces": [{"at": one.at, "turn": one.turn, **force(one)} for one in each.forces],
        }
        for seat, each in content.campaign.seats.items()
    }
    places = {
        id: {"hex": each.hex, "kind": each.kind, "level": each.level} for id, each in content.country.places.items()
    }
    return {**about, "turns": content.campaign.turns, "seats": seats, "places": places}


def _men(content: Content, muster: Muster) -> str:
    men = content.ranked(mustered(content.charts, muster))
    return (
        f"{words.men(len(men))}{f', prestige {muster.prestige}' * bool(muster.commander)}:"
        f" {words.make_up(content, men)}"
    )


def _force(content: Content, force: Force) -> str:
    return (
        f"{f'Turn {force.turn}, at' if force.turn > 1 else 'At'} {content.scenario.places[force.at].name},"
        f" {_men(content, force)}."
    )


def winning(content: Content) -> Section:
    if skirmish := content.scenario.skirmish:
        lines = [
            (
                "A side is beaten when its losses reach its breaking point. A dead man is 1, a dead commander 2, and"
                " a wound a half."
            ),
            (
                "If neither is beaten in 10 rounds, the attacker loses, unless he has twice the defender's men in the"
                " defender's zone."
            ),
        ]
        return Section("Winning", (*lines, *["A side is also beaten when its commander is killed."] * skirmish.duel))
    campaign = content.campaign
    score = (
        f"After turn {campaign.turns} a seat scores the levels of its places, 1 for every"
        f" {campaign.deniers_per_point} deniers,"
        " and 2 for each commander that it holds, less its par. The highest wins."
    )
    return Section("Winning", (score, "No place scores more than its level on the map."))


def conditions(content: Content) -> list[Section]:
    scenario = content.scenario
    about = Section(
        scenario.title, tuple(filter(None, (f"{scenario.date}. {scenario.length}.", scenario.background, _SOURCE)))
    )
    if skirmish := scenario.skirmish:
        sides = [
            Section(f"{each.seat.title()}, who {role}", (f"{words.sentence(each.band)}.", f"{_men(content, each)}."))
            for role, each in _sides(content).items()
        ]
        return [about, winning(content), Section("The ground", (f"{scenario.sheets[skirmish.sheet].title}.",)), *sides]
    parts = [about, winning(content)]
    if pact := content.campaign.pact:
        allies = listed(map(str.title, pact.seats))
        parts.append(Section("The pact", (f"To the end of turn {pact.last_turn}, {allies} do not attack each other.",)))
    for seat, each in content.campaign.seats.items():
        dues = (
            f" It pays {each.dues} in dues each turn."
            if each.dues > 0
            else f" It is sent {-each.dues} a turn." * (each.dues < 0)
        )
        lines = (
            f"Par {each.par}, and {plural(each.deniers, 'denier')}.{dues}{' It has a fleet.' * each.fleet}",
            (
                f"It holds {listed(scenario.places[id].name for id in each.holds)}. Its home is"
                f" {scenario.places[each.home].name}."
            ),
            *(_force(content, force) for force in each.forces),
        )
        parts.append(Section(f"{seat.title()}: {each.name}", lines))
    return parts


def group_line(group: GroupFace) -> str:
    facts = [
        *[words.men(len(group.men))] * bool(group.men),
        *[f"prestige {group.prestige}"] * bool(group.prestige),
        *[plural(group.loads, "load")] * bool(group.loads),
        *["inside"] * group.inside,
        *["hungry"] * group.hungry,
    ]
    return f"{group.name}: {', '.join(facts)}"


def fight_lines(fight: FightFace) -> Iterator[str]:
    for side, seat in enumerate(fight.seats):
        men = [each for each in fight.fighters if each.side == side]
        standing = f"{sum(not each.dead for each in men)} of {len(men)} alive"
        yield (
            f"{seat.title() or 'The town'}, {fight.bands[side]}: {standing}; losses {fight.losses[side]:g}, and"
            f" breaks at {fight.breaks_at[side]:g}."
        )


def describe_position(content: Content, position: PositionView) -> list[Section]:
    fight, parts = position.fight, []
    for seat, each in position.seats.items():
        held = (
            f"{content.scenario.places[id].name} {place.level}"
            for id, place in position.places.items()
            if place.owner == seat != NOBODY
        )
        groups = (
            f"At {content.hex_name(group.hex)}, {group_line(group)}." for group in position.groups if group.seat == seat
        )
        title = f"{seat.title()}: score {sum(each.points.values()):+}, {words.money(each.purse)}"
        parts.append(Section(title, (f"Places: {listed(held)}.", *groups)))
    if fight and not (fight.over and parts):
        parts.append(
            Section(f"The fight: {f'round {fight.round}' if fight.round else 'setting up'}", tuple(fight_lines(fight)))
        )
    when = f"Turn {position.turn} of {content.campaign.turns}." if position.seats else "A skirmish."
    return [Section(content.scenario.title, (when,)), *parts]
