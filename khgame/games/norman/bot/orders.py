"""A bot's orders during an Activation: the next unit to move, and the next attack to declare."""

from collections.abc import Callable, Mapping, Sequence

from attrs import Factory

from khgame.engine.frozen import evolve, frozen
from khgame.engine.steps import argument, verb
from khgame.games.norman.bot import escape, leading, objectives
from khgame.games.norman.bot.attacks import AttackPlanner
from khgame.games.norman.bot.corrections import CorrectedScout, best_place
from khgame.games.norman.bot.declaring import Declarer
from khgame.games.norman.bot.place_figures import PlaceFigures
from khgame.games.norman.bot.placing import Place, Placer
from khgame.games.norman.bot.posts import Post, in_marching_order
from khgame.games.norman.bot.scouting import Scout
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.threats import Threats
from khgame.games.norman.bot.weights import Weights
from khgame.games.norman.bot.whims import Whim
from khgame.games.norman.content.areas import FAR
from khgame.games.norman.rules import command, declaring, formation, movement
from khgame.games.norman.rules.moves import leader_movement
from khgame.games.norman.rules.orders import ADVANCE, ENTER, LEADER, WALL
from khgame.games.norman.rules.steps import DONE
from khgame.games.norman.state import NormanState, Strike
from khgame.hexes.grid import Hex

#: A leader who would have fewer movement points than this after riding with his unit goes his own way first.
_LEADER_KEEPS = 3
#: How often attacks are planned afresh in one Activation because a friend was in the way.
_MOST_REPLANS = 3


@frozen
class Plan:
    battle: str
    #: Whether it closes with the enemy, or holds its ground and strikes only where that pays.
    pressing: bool
    #: A search tries other tempers than the captain's own, and leaving some enemies alone.
    weights: Weights | None = None
    spared: frozenset[str] = frozenset()
    #: By unit, or by the Battle's id for its leader.
    whims: Mapping[str, Whim] = Factory(dict)
    #: How far through `_STAGES` it is.
    stage: int = 0
    #: The units that have their places, and those that have been passed over in this stage.
    placed: tuple[str, ...] = ()
    skipped: frozenset[str] = frozenset()
    #: The attackers who are at their posts, and those still to go. None, until this stage's attacks are planned.
    posted: tuple[Post, ...] = ()
    going: tuple[Post, ...] | None = None
    replans: int = 0
    #: What the enemy threatens, as it was when the last attacker had moved.
    threats: Threats | None = None
    #: The strikes still to be declared, each with its option.
    strikes: tuple[tuple[str, Strike], ...] | None = None
    #: Where the unit or leader that has been picked is going, and how it will face. No hex is the way off the map.
    hex: Hex = ""
    facing: int = 0
    #: Whom it will then shoot at.
    target: str = ""

    def is_spent(self, state: NormanState) -> bool:
        """Whether it is left over from an earlier Activation of the same Battle."""
        untouched = not state.active.spent and not state.active.finished
        return self.stage == len(_STAGES) or (self.stage > 0 and untouched)


class Orders:
    """Each stage gives its next order, or None when it has no more."""

    def __init__(self, survey: Survey, options: Sequence[str], plan: Plan) -> None:
        self._survey, self._state, self._options, self.plan = survey, survey.state, options, plan
        self._movable = [argument(option) for option in options if verb(option) == "unit"]

    def next(self) -> str:
        while self.plan.stage < len(_STAGES):
            if order := _STAGES[self.plan.stage](self):
                return order
            self.plan = evolve(self.plan, stage=self.plan.stage + 1, skipped=frozenset(), going=None)
        return DONE

    def _free(self) -> list[str]:
        passed = self.plan.skipped.union(self.plan.placed)
        return [id for id in self._movable if id not in passed and self._state.units[id].hex]

    def _placer(self, id: str) -> Placer:
        reserved = 0
        for post in self.plan.posted:
            reserved |= post.ground
        placed = [each for each in self.plan.placed if self._state.units[each].hex]
        return Placer(self._survey, id, self.plan.pressing, placed, reserved, self.plan.whims.get(id))

    def place_figures(self) -> PlaceFigures:
        return PlaceFigures(self._survey, self.plan.battle, self.plan.pressing, self.plan.posted)

    def pick(self, id: str, places: Sequence[Place]) -> Place:
        """The best of a shortlist, as the network judges it.

        That sees only one Activation ahead, so it may not give up a waiting line's ground. Nor may it bring next to the
        enemy a unit that is disordered, or one that shoots with no friend able to attack there.
        """
        survey, best = self._survey, max(places, key=lambda place: place.value)
        if self._state.shaken(id) or best.target:
            rash = survey.mobility.contact & ~(0 if self._state.shaken(id) else survey.striking)
            if not survey.areas.bit[best.hex] & rash:
                places = [place for place in places if not survey.areas.bit[place.hex] & rash]
        waiting = not self.plan.pressing and not survey.joined and not best.target
        return best if waiting or len(places) == 1 else best_place(self.place_figures(), id, places)

    def _send(self, id: str, hex: Hex, facing: int, target: str = "") -> str | None:
        unit = self._state.units[id]
        self.plan = evolve(self.plan, placed=(*self.plan.placed, id), hex=hex, facing=facing, target=target)
        return f"unit:{id}" if target or (hex, facing) != (unit.hex, unit.facing) else None

    def _take(self, id: str, placer: Placer, place: Place) -> str | None:
        return self._send(id, place.hex, placer.facing(place), place.target)

    def enter(self) -> str | None:
        return ENTER if ENTER in self._options else None

    def run(self) -> str | None:
        """Those that are making for an exit or an objective, the nearest to it first."""
        survey = self._survey
        routes = {id: way for id in self._free() if (way := escape.route(survey, id) or objectives.route(survey, id))}
        for id in sorted(routes, key=lambda id: routes[id].get(self._state.units[id].hex, FAR)):
            if movement.way_out(self._state, id) and id in escape.runners(survey):
                return self._send(id, "", 0)
            if order := self._take(id, placer := self._placer(id), placer.places()[0]):
                return order
        return None

    def shoot(self) -> str | None:
        for id in self._free():
            if self._state.kind(id).fire:
                placer = self._placer(id)
                if (shots := placer.shots()) and (place := self.pick(id, [*shots, *placer.places()[:1]])).target:
                    return self._take(id, placer, place)
                self.plan = evolve(self.plan, skipped=self.plan.skipped | {id})
        return None

    def attack(self) -> str | None:
        state = self._state
        while True:
            if self.plan.going is None:
                self._plan_attacks()
            if not self.plan.going:
                return None
            post, *rest = self.plan.going
            id, unit = post.blow.unit, state.units[post.blow.unit]
            cost = 0 if post.hex == unit.hex else movement.reach_now(state, id).get(post.hex)
            if cost is None or id not in self._movable:
                again = self.plan.replans < _MOST_REPLANS
                self.plan = evolve(self.plan, going=None if again else tuple(rest), replans=self.plan.replans + 1)
                continue
            if self._leader_should_stay_behind(unit.hex, cost) and (order := self._lead_first(id)):
                return order
            self.plan = evolve(self.plan, going=tuple(rest), posted=(*self.plan.posted, post))
            if order := self._send(id, post.hex, post.facing):
                return order

    def _still_posted(self) -> list[Post]:
        """Fire may have driven off an attacker, or either of its enemies."""
        units, beside, found = self._state.units, self._survey.field.grid.beside, []
        for post in self.plan.posted:
            gone = [id for id in (post.target, post.second) if id and units[id].hex not in beside[post.blow.hex]]
            if units[post.blow.unit].hex == post.hex and post.target not in gone:
                found.append(post.given(gone)._replace(second="") if gone else post)
        return found

    def _plan_attacks(self) -> None:
        posted = self._still_posted()
        _, posts = self.planner().plan(posted, thorough=True)
        self.plan = evolve(self.plan, posted=tuple(posted), going=in_marching_order(self._state, posts))

    def planner(self, scout: type[Scout] = CorrectedScout) -> AttackPlanner:
        """For the units that have no place yet."""
        return AttackPlanner(scout(self._survey, self.plan.battle, self.plan.pressing), self._free(), self.plan.spared)

    def _leader_should_stay_behind(self, origin: Hex, cost: int) -> bool:
        state, battle = self._state, self.plan.battle
        carried = state.leaders[battle].hex == origin and LEADER in self._options
        leader = command.leader(state, battle)
        rides = leader.charisma and leader.range > cost - _LEADER_KEEPS
        return carried and leader_movement(state) - cost < _LEADER_KEEPS and not rides

    def _lead_first(self, carrier: str) -> str | None:
        """He goes to the unit, or the hex, that is nearest to where the fighting will be."""
        state, distance = self._state, self._survey.field.grid.distance
        going = {post.blow.unit: post.blow.hex for post in self.plan.going or ()}
        ends = [going.get(id, state.units[id].hex) for id in state.fighting(self.plan.battle)]
        reach, gaps = command.leader(state, self.plan.battle).range, self._survey.gaps
        hexes = [hex for hex in self._leader_hexes()[1:] if state.occupant.get(hex) != carrier]

        def merit(hex: Hex) -> tuple[int, int]:
            return sum([distance(hex, each) <= reach for each in ends]), gaps.get(hex, 0)

        if not hexes:
            return None
        self.plan = evolve(self.plan, hex=max(hexes, key=merit))
        return LEADER

    def _leader_hexes(self) -> list[Hex]:
        state, here = self._state, self._state.leaders[self.plan.battle].hex
        return [here, *movement.ride(state, self._survey.seat, here, leader_movement(state), mounted=True)]

    def withdraw(self) -> str | None:
        """The disordered, who may leave room for fresh units."""
        return self._place([id for id in self._free() if self._state.shaken(id)])

    def attack_again(self) -> str | None:
        """Units that have moved may have opened a way for others."""
        return self.attack() if self._state.active.spent else None

    def march(self) -> str | None:
        """In formation, while all are in good order, face the enemy, and have far to go."""
        state, survey = self._state, self._survey
        if ADVANCE not in self._options or not self.plan.pressing or state.active.spent or self.plan.posted:
            return None
        units = state.fighting(self.plan.battle)
        facing, nearer = formation.heading(state, units), 0
        for id in units:
            unit = state.units[id]
            gap = survey.gaps.get(unit.hex, FAR)
            if unit.status != "normal" or gap <= survey.weights.march:
                return None
            nearer += sum([survey.gaps.get(hex, FAR) < gap for hex in survey.field.grid.front(unit.hex, facing)])
        return ADVANCE if nearer >= 1.4 * len(units) else None

    def form_line(self) -> str | None:
        """Foot first, from the front, so that missiles and horse keep pace with them."""
        state = self._state
        if self.plan.threats is not None:
            self._survey.threats = self.plan.threats
        elif self._free():
            self.plan = evolve(self.plan, threats=self._survey.threats)
        if state.active.stepped is not None:
            return self._place([id for id in self._free() if not self._survey.spent(id)])
        return self._place(self._free())

    def _place(self, units: Sequence[str]) -> str | None:
        state, gaps = self._state, self._survey.gaps

        def turn(id: str) -> tuple[bool, bool, int]:
            return state.kind(id).mounted, bool(state.kind(id).fire), gaps.get(state.units[id].hex, FAR)

        for id in sorted(units, key=turn):
            if order := self._take(id, placer := self._placer(id), self.pick(id, placer.places())):
                return order
        return None

    def lead(self) -> str | None:
        if LEADER not in self._options:
            return None
        hexes, battle = self._leader_hexes(), self.plan.battle
        hex = leading.best_hex(self._survey, battle, hexes, self._still_posted(), self.plan.whims.get(battle))
        self.plan = evolve(self.plan, hex=hex)
        return LEADER if self.plan.hex != hexes[0] else None

    def wall(self) -> str | None:
        """It costs nothing to those who have not moved."""
        return WALL if WALL in self._options else None


_STAGES: tuple[Callable[[Orders], str | None], ...] = (
    Orders.enter,
    Orders.run,
    Orders.shoot,
    Orders.attack,
    Orders.withdraw,
    Orders.attack_again,
    Orders.march,
    Orders.form_line,
    Orders.lead,
    Orders.wall,
)
SHOOTING, ATTACKING, WITHDRAWING = map(_STAGES.index, (Orders.shoot, Orders.attack, Orders.withdraw))


def next_attack(survey: Survey, options: Sequence[str], plan: Plan) -> tuple[str, Plan]:
    """The strikes are chosen together, and again if one charge has changed the path of another."""
    strikes, possible = plan.strikes, declaring.possible(survey.state)
    if strikes is None or any(possible.get(option) != strike for option, strike in strikes):
        planned = {post.blow.unit: post.target for post in plan.posted}
        strikes = tuple(Declarer(survey, plan.pressing).strikes(planned))
    if not strikes:
        return DONE if DONE in options else options[0], evolve(plan, strikes=None)
    return strikes[0][0], evolve(plan, strikes=strikes[1:] or None)
