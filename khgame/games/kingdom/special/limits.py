"""Special rules that forbid something."""

from collections.abc import Iterable

from khgame.engine.frozen import frozen
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.content.hooks import Special
from khgame.games.kingdom.content.terms import ENEMY, NEUTRAL, PowerId, ProvinceId, Side
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.pieces import Force
from khgame.games.kingdom.rules.stacks import powers_in
from khgame.games.kingdom.state import Ban, KingdomState
from khgame.games.kingdom.words import power_list, province_list


@frozen
class NoSailing(Special):
    """For a whole side, or for some powers."""

    tag = "no-sailing"
    side: Side | None = None
    powers: tuple[PowerId, ...] = ()
    except_by_event: bool = False

    def forbids_sailing(self, side: str, power: str, by_event: bool) -> bool:
        return (side == self.side or power in self.powers) and not (by_event and self.except_by_event)

    def text(self, content: Content) -> str:
        who = [f"{self.side.title()} forces"] if self.side else []
        who += [f"{power_list(content, self.powers)} pieces"] if self.powers else []
        return f"{' and '.join(who)} may not move by sea{', except by an event' * self.except_by_event}."

    def problems(self, content: Content) -> Iterable[str]:
        return () if self.side or self.powers else ("give a `side` or `powers`",)


@frozen
class KeepOut(Special):
    tag = "keep-out"
    powers: tuple[PowerId, ...]
    provinces: tuple[ProvinceId, ...]

    def prepare(self, state: KingdomState) -> None:
        spaces = state.content.board.spaces_in(*self.provinces)
        state.bans += (Ban(self.text(state.content).rstrip("."), frozenset(self.powers), spaces),)

    def text(self, content: Content) -> str:
        return (
            f"{power_list(content, self.powers)} pieces may not enter {province_list(content, self.provinces, 'or')}."
        )


@frozen
class LooseHold(Special):
    """A power's outlying provinces stay frozen until a hostile force enters one."""

    tag = "loose-hold"
    power: PowerId
    provinces: tuple[ProvinceId, ...]
    #: Powers whose forces count as hostile whatever their side.
    rivals: tuple[PowerId, ...] = ()

    def _reason(self, content: Content) -> str:
        return f"{content.powers[self.power].adjective} rule there is too loose, until a hostile force enters"

    def prepare(self, state: KingdomState) -> None:
        content, side = state.content, state.alignment[self.power]
        region = content.board.spaces_in(*self.provinces)
        # The frozen units count as neutrals, so that their allies cannot march in on them either.
        garrisons = region & frozenset(state.forces[side])
        allies = frozenset(id for id in content.powers if state.alignment[id] == side)
        reason = self._reason(content)
        state.dormant |= garrisons
        state.fixed_garrisons |= region
        state.bans += Ban(reason, frozenset({self.power}), region), Ban(reason, allies, garrisons)

    def _in_force(self, state: KingdomState) -> bool:
        return state.content.board.provinces[self.provinces[0]].capital in state.fixed_garrisons

    def entered(self, state: KingdomState, side: str, space: str, force: Force) -> None:
        content = state.content
        if space not in state.fixed_garrisons or content.board.spaces[space].province not in self.provinces:
            return
        if side == ENEMY.get(state.alignment[self.power]) or not powers_in(state, force).isdisjoint(self.rivals):
            region = content.board.spaces_in(*self.provinces)
            state.dormant -= region
            state.fixed_garrisons -= region
            state.bans = tuple(ban for ban in state.bans if ban.reason != self._reason(content))
            text = f"{content.powers[self.power].adjective} forces are now free to act in"
            state.record(Noted("special", space=space, text=f"{text} {province_list(content, self.provinces)}"))

    def status(self, state: KingdomState) -> str | None:
        if not self._in_force(state):
            return None
        name, provinces = (
            state.content.powers[self.power].adjective,
            province_list(state.content, self.provinces),
        )
        return f"{name} forces may not act in {provinces} until a hostile force enters."

    def text(self, content: Content) -> str:
        name = content.powers[self.power].adjective
        hostile = "an enemy" + (f" or {power_list(content, self.rivals, 'or')}" if self.rivals else "")
        return (
            f"{name} units that start in {province_list(content, self.provinces)} do not move or demobilize, and count"
            f" as neutral. Other {name} forces may not enter or muster there, and garrisons there may not be adjusted."
            f" All this ends, everywhere, when {hostile} force enters any of it; being placed there is not entering."
        )

    def problems(self, content: Content) -> Iterable[str]:
        return () if self.provinces else ("give at least one province",)


@frozen
class NeverJoins(Special):
    """Diplomacy can bring these powers as far as neutrality, but no nearer to the side."""

    tag = "never-joins"
    powers: tuple[PowerId, ...]
    side: Side

    def forbids_embassy(self, state: KingdomState, side: str, power: str) -> str | None:
        refuses = side == self.side and power in self.powers and state.alignment[power] == NEUTRAL
        return "It will go no further than neutrality" if refuses else None

    def text(self, content: Content) -> str:
        return (
            f"Diplomacy never makes the {power_list(content, self.powers, 'or')} power pro-{self.side.title()};"
            f" only a {ENEMY[self.side].title()} attack does."
        )


@frozen
class NoWintering(Special):
    tag = "no-wintering"
    provinces: tuple[ProvinceId, ...]
    #: The power whose pieces winter there in the ordinary way.
    natives: PowerId

    def expels(self, state: KingdomState, space: str, power: str) -> bool:
        return power != self.natives and state.content.board.spaces[space].province in self.provinces

    def text(self, content: Content) -> str:
        return (
            f"All pieces in {province_list(content, self.provinces)} that are not"
            f" {content.powers[self.natives].adjective} demobilize every year, even from a siege or a winter campaign."
        )
