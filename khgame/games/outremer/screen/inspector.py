"""All about one city."""

from collections.abc import Iterator

from khgame.engine.log import total
from khgame.engine.view import View
from khgame.engine.wording import listed, plural
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.queries.briefing import TERRAIN
from khgame.games.outremer.screen import signs
from khgame.games.outremer.view import PositionView, RaidFace
from khgame.tui.kit.text import FAINT, TEXT, WARNING, Ink, Row, indented


def raid_sum(raid: RaidFace) -> str:
    verdict = f"It falls, {-raid.margin} short" if raid.margin < 0 else f"It holds, with {raid.margin} to spare"
    zengi = " Zengi is beside it, and would add a card." * raid.zengi
    return f"Next raid: power {words.summed(raid.power)}, defence {words.summed(raid.defence)}. {verdict}.{zengi}"


def raid_figures(raid: RaidFace) -> str:
    return f"{total(raid.power)} v {max(total(raid.defence), 0)}"


def _facts(position: PositionView, content: Content, id: str, whole: bool) -> Iterator[tuple[str, Ink]]:
    city, site, numbers = position.cities[id], content.sites[id], content.numbers
    units = position.battle.units[1] if position.battle and position.battle.city == id else city.units
    yield (
        f"{words.side(city.holder).removeprefix('the ')}: {plural(units, 'unit')}, level {city.level}",
        signs.ink(content, city.holder, True),
    )
    if raid := position.raids.get(id):
        yield raid_sum(raid), WARNING if raid.margin < 0 else TEXT
    elif city.unrest:
        yield f"Unrest {city.unrest}, but the next raid does not strike it.", TEXT
    if id == position.zengi:
        yield f"Zengi is here. His ways of retreat: {listed(map(content.name, position.refuges))}.", WARNING
    owner, faiths = position.holy_lands.get(id), position.faith.get(id, {})
    faith = ", ".join(f"{seat.title()} {faiths[seat]}" for seat in content.seats if seat in faiths) or "none"
    whose = f"{owner.title()}'s holy land" if owner else f"A holy land needs {site.faith}"
    yield f"Faith: {faith}. {whose}.", signs.ink(content, owner) if owner else TEXT
    goods = (site.good,) * numbers.yield_by_level[city.level - 1] + city.workshops
    yields = words.things({"coins": city.level, **{good: goods.count(good) for good in goods}})
    yield f"{site.zone.capitalize()}. It yields {yields}, and scores {numbers.end_by_level[city.level - 1]}.", FAINT
    if governor := content.scenario.governors.get(city.governor):
        yield f"{governor.name}: {card_text.of_card(governor)}", TEXT
    if id == content.homs:
        shut = " That is shut off until it reaches level 3 or changes hands." * position.homs_shut
        yield f"Its holder may enhance an order once a round, and is raided by every token.{shut}", TEXT
    for terrain in site.terrain * content.terrain:
        yield f"{terrain.title()}: {TERRAIN[terrain]}", TEXT
    if whole:
        yield f"Linked to {listed(map(content.name, content.linked[id]))}.", FAINT
        if site.terrain and not content.terrain:
            yield f"Its terrain is not in play: {listed(site.terrain)}.", FAINT


def inspect(view: View, place: str, width: int, whole: bool) -> list[Row]:
    facts = _facts(view.position, view.content, place, whole)
    return [row for text, ink in facts for row in indented(text, width, ink, int(not whole))]
