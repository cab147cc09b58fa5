"""The fifth step of a turn: each group in its order marches, and may take one action."""

from collections.abc import Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import Caption, Refusal, argument, verb
from khgame.engine.wording import plural
from khgame.games.guiscard import words
from khgame.games.guiscard.content.terms import PRAGMATIC
from khgame.games.guiscard.entries import Noted
from khgame.games.guiscard.rules import hostility, meetings, places, routes, summons, supply, victory
from khgame.games.guiscard.rules.steps import DONE, Automatic, Question
from khgame.games.guiscard.state import Group, GuiscardState
from khgame.hexes.grid import Hex

SUMMON, RECRUIT, SALLY, ALL_STAY = "summon", "recruit", "sally", "all-stay"


def order_of_march(state: GuiscardState) -> tuple[int, ...]:
    seats = state.content.seats
    ordered = sorted(state.groups, key=lambda each: (-each.prestige, -len(each.men), seats.index(each.seat)))
    return tuple(each.number for each in ordered)


@frozen
class Movement(Automatic):
    tag = "movement"

    def run(self, state: GuiscardState) -> None:
        state.order = order_of_march(state)
        state.push(NextGroup())


@frozen
class NextGroup(Automatic):
    tag = "next-group"

    def run(self, state: GuiscardState) -> None:
        victory.put_out(state)
        waiting, state.points = list(filter(None, map(state.find, state.order))), None
        state.order = tuple(each.number for each in waiting[1:])
        if waiting:
            state.points = routes.allowance(state, waiting[0])
            state.push(March(waiting[0].seat, waiting[0].number), self)


def actions(state: GuiscardState, group: Group) -> list[str]:
    """Those that it could take where it stands."""
    if (place := state.content.country.place_at.get(group.hex)) is None:
        return []
    summon = state.places[place].owner != group.seat and not summons.why_not_summon(state, group, place)
    return [SUMMON] * summon + [RECRUIT] * bool(summons.levies(state, group, place))


def _besieger(state: GuiscardState, group: Group) -> str | None:
    """The seat against which it could sally."""
    other = (
        places.foreign_group_at(state, group.seat, group.hex)
        if group.prestige and places.inside(state, group)
        else None
    )
    return other.seat if other and not places.allied(state, group.seat, other.seat) else None


@frozen
class March(Question):
    """It is asked again after each leg, until the group has acted or has finished."""

    tag = "march"
    topic = "Marching"
    group: int
    #: It has done nothing yet.
    fresh: bool = True

    def routes(self, state: GuiscardState) -> routes.Routes:
        group = state.group(self.group)
        points = 0 if places.besieged(state, self.seat, group.hex) else state.points or 0
        return routes.Routes(state, group, points, bool(group.prestige))

    def options(self, state: GuiscardState) -> Sequence[str]:
        if state.points is None or (group := state.find(self.group)) is None:
            return ()
        found = [DONE, *actions(state, group)]
        if self.fresh:
            others = any(each.seat == self.seat and each.number in state.order for each in state.groups)
            found += [SALLY] * bool(_besieger(state, group)) + [ALL_STAY] * others
            found += ["sail:" + id for id in routes.harbours(state, group)]
        return found + ["to:" + hex for hex in sorted(self.routes(state).costs) if hex != group.hex]

    def answer(self, state: GuiscardState, choice: str) -> None:
        group, content = state.group(self.group), state.content
        if choice == ALL_STAY:
            state.order = tuple(
                number for number in state.order if (each := state.find(number)) and each.seat != self.seat
            )
        elif choice in (SUMMON, RECRUIT):
            (summons.summon if choice == SUMMON else summons.seek_recruits)(
                state, group, content.country.place_at[group.hex]
            )
        elif choice != DONE:
            state.push(evolve(self, fresh=False))
            if choice == SALLY:
                meetings.begin(state, self.group, group.hex, _besieger(state, group) or "", 0)
            elif verb(choice) == "sail":
                port, state.points = content.scenario.places[argument(choice)], 0
                state.record(Noted(self.seat, "sail", f"{group.name} sails to {port.name}", port.hex))
                routes.walk(state, self.group, [port.hex])
            else:
                self._march(state, group, argument(choice))

    def _march(self, state: GuiscardState, group: Group, hex: Hex) -> None:
        ways = self.routes(state)
        path, other = ways.path(hex)[1:], ways.contested.get(hex)
        state.points = (state.points or 0) - ways.costs[hex]
        if walked := path[: -1 if other else None]:
            state.record(
                Noted(self.seat, "march", f"{group.name} marches to {state.content.hex_name(walked[-1])}", walked[-1])
            )
            routes.walk(state, self.group, walked)
        if other:
            meetings.begin(state, self.group, hex, other, state.points)

    def prompt(self, state: GuiscardState) -> str:
        group = state.group(self.group)
        if places.besieged(state, self.seat, group.hex):
            return f"{group.name} is besieged."
        return f"{group.name}: {plural(state.points, 'point')} to march." if state.points else f"{group.name} may act."

    def place(self, state: GuiscardState) -> Hex:
        return state.group(self.group).hex

    def sheet(self, state: GuiscardState) -> int:
        return self.group

    def _meeting(self, state: GuiscardState, label: str, hex: Hex, seat: str) -> Caption:
        own, other = hostility.of_group(state.group(self.group)), hostility.of_hex(state, seat, hex)
        odds = hostility.preview(state, own, other), hostility.preview(state, other, own)
        details = [f"{who}: {words.chances(each.chances)}" for who, each in zip(("You", "They"), odds, strict=True)]
        if not hostility.may_attack(PRAGMATIC, own.men, other.men):
            details.append("If you are pragmatic, you cannot attack.")
        if places.at_own_walls(state, seat, hex):
            return Caption(
                f"{label} {other.name}, {words.men(other.men)}",
                ("They may go inside the walls. If not:", *details),
                hex,
            )
        return Caption(f"{label} {other.name}, {words.men(other.men)}", tuple(details), hex, odds=odds)

    def _arrival(self, state: GuiscardState, label: str, hex: Hex) -> Caption:
        """With what it could do there, and whether it would go hungry."""
        after = state.clone()
        after.change(self.group, hex=hex)
        places.lift_sieges(after)
        group, place, details = after.group(self.group), state.content.country.place_at.get(hex), list[str]()
        if place and after.places[place].owner != self.seat and group.prestige:
            why = summons.why_not_summon(after, group, place)
            details += [f"No summons. {why}"] if why else summons.preview(after, group, place).details
        hungry = supply.will_hunger(after, group) and state.turn < state.content.campaign.turns
        return Caption(label, (*details, *["! Its men would go hungry there."] * hungry), hex)

    def caption(self, state: GuiscardState, option: str) -> Caption:
        group, content = state.group(self.group), state.content
        place = content.country.place_at.get(group.hex, "")
        if option == SUMMON:
            return summons.preview(state, group, place)
        if option == RECRUIT:
            most = max(map(len, summons.levies(state, group, place)))
            label = f"Recruit up to {words.men(most)}"
            if state.places[place].owner == self.seat:
                return Caption(label)
            odds = hostility.preview(state, hostility.of_group(group), hostility.of_place(state, place))
            return Caption(
                label, (f"Only if you test pragmatic: {[*odds.chances.values()][PRAGMATIC]:.0%}.",), odds=(odds,)
            )
        if option == SALLY:
            return self._meeting(state, "Sally against", group.hex, _besieger(state, group) or "")
        if verb(option) == "sail":
            port = content.scenario.places[argument(option)]
            return self._arrival(state, f"Sail to {port.name}", port.hex)
        if option in (DONE, ALL_STAY):
            hungry = ("! Its men would go hungry here.",) * (
                supply.will_hunger(state, group) and state.turn < content.campaign.turns
            )
            return Caption(
                "All your other groups stay too" if option == ALL_STAY else "Stay" if self.fresh else "Halt", hungry
            )
        hex, ways = argument(option), self.routes(state)
        if hex in ways.contested:
            return self._meeting(state, "Meet", hex, ways.contested[hex])
        friends = [] if hex in content.country.place_at else state.groups_at(hex, self.seat)
        name = f"{friends[0].name} at {hex}" if friends else content.hex_name(hex)
        return self._arrival(state, f"To {name}, for {ways.costs[hex]}", hex)

    def refusals(self, state: GuiscardState) -> Sequence[Refusal]:
        group = state.group(self.group)
        place = state.content.country.place_at.get(group.hex)
        why = (
            place
            and group.men
            and state.places[place].owner != self.seat
            and summons.why_not_summon(state, group, place)
        )
        return [Refusal(f"Summon {state.content.hex_name(group.hex)}", why)] if why else []
