"""Pieces, numbers and lists as players read them."""

from collections.abc import Iterable

from khgame.engine.wording import listed, plural
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.pieces import Force, counted, face, tally


def percent(chance: float) -> str:
    """Never rounds the possible to 0% or the uncertain to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def points(halves: int) -> str:
    whole, half = divmod(abs(halves), 2)
    return f"{'-' if halves < 0 else ''}{whole if whole or not half else ''}{'½' if half else ''}"


def unit_name(content: Content, unit: str) -> str:
    shown = face(unit)
    return f"{content.powers[shown.power].adjective} {shown.text}{' (reduced)' if shown.is_reduced else ''}"


def unit_list(content: Content, units: Iterable[str]) -> str:
    return ", ".join(f"{count} x {unit_name(content, unit)}" for unit, count in counted(units))


def leader_list(content: Content, leaders: Iterable[str], joiner: str = "and") -> str:
    return listed((content.leaders[leader].name for leader in leaders), joiner)


def place_list(content: Content, spaces: Iterable[str], joiner: str = "and") -> str:
    return listed(map(content.place, spaces), joiner)


def power_list(content: Content, powers: Iterable[str], joiner: str = "and") -> str:
    """As adjectives, to stand before "units" or "strongholds"."""
    return listed((content.powers[power].adjective for power in powers), joiner)


def province_list(content: Content, provinces: Iterable[str], joiner: str = "and") -> str:
    return listed((content.board.provinces[province].name for province in provinces), joiner)


def force_text(content: Content, force: Force) -> str:
    """ "Saladin with 8 units (strength 20)"."""
    units = f"{plural(len(force.units), 'unit')} (strength {tally(force.units).strength})"
    if not force.leaders:
        return units if force.units else "nobody"
    leaders = leader_list(content, force.leaders)
    return f"{leaders} with {units}" if force.units else f"{leaders}, with no units"
