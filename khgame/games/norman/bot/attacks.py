"""Planning a Battle's attacks together: which units go to which hexes, to fall on which enemies."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, partial
from math import inf
from random import Random
from typing import NamedTuple

from khgame.games.norman.bot.posts import Post, together
from khgame.games.norman.bot.survey import Survey
from khgame.games.norman.bot.threats import CHARGE
from khgame.games.norman.bot.values import Blow
from khgame.games.norman.content.areas import Area
from khgame.games.norman.rules import charges, command
from khgame.hexes.grid import Hex, corners_apart

#: More units than this are never sent against one enemy at a time, though others may join them afterwards.
_MOST_TOGETHER = 3
#: How many enemies each unit considers; and at a glance, when a Battle is only being sized up.
_CHOICES, _GLANCED = 9, 3
#: How many moves further it will look for one that is shaken, has a leader, or can be struck other than in front.
_TEMPTING, _LED, _FROM_BEHIND = {"disordered": 1.5, "retired": 3.5}, 0.7, 1.8
#: How far a unit will go from a shield wall that is waiting for the enemy.
_SALLY = 2
#: Less than this is not worth a move.
_LEAST_GAIN = 0.02
_OTHER_ECONOMIES = 0.1, 1.1
#: How many times a thorough plan is begun again from a move that it left out.
_FRESH_STARTS = 8
#: About how far, in flight points, it may be wrong about what a unit, a target or a hex is worth to an attack.
_DOUBT = 0.35
#: The share of a plan's attacks that a variation keeps.
_KEPT = 0.55


class Group(NamedTuple):
    rank: float
    posts: tuple[Post, ...]


def _outline(posts: Sequence[Post]) -> tuple[str, ...]:
    """Who is attacked, and from where. Of the plans that are alike in this, only the best is worth a search."""
    return tuple(sorted([target + post.blow.hex for post in together(posts)[0] for target in post.targets or [""]]))


class AttackPlanner:
    """It takes the group of attackers that gains most for its size, and then the next, while any gains.

    Each unit considers only a few of the enemies that it can reach, and none that is `spared`. At a `glance`
    it considers fewer, and takes every hex beside an enemy to be as dangerous as the first.
    """

    def __init__(
        self,
        survey: Survey,
        battle: str,
        units: Sequence[str],
        pressing: bool,
        glance: bool = False,
        spared: Collection[str] = (),
    ) -> None:
        self._glancing, self._choices, self._spared = glance, _GLANCED if glance else _CHOICES, spared
        self._survey, self._state, self._pressing = survey, survey.state, pressing
        self._units = [id for id in units if self._state.kind(id).attacks]
        self._centre = survey.centre(self._state.fighting(battle)) if self._units else ""
        self._range = command.leader(self._state, battle).range
        self._staying: dict[str, float] = {}
        self._outcomes: dict[tuple[object, ...], tuple[float, float]] = {}
        self._runs: dict[tuple[Hex, int], list[tuple[Hex, int, Area]]] = {}

    def plan(self, settled: Sequence[Post] = (), thorough: bool = False) -> tuple[float, list[Post]]:
        """What more can be gained, and by which posts, given those that are already taken up.

        A `thorough` first plan also tries massing on few enemies, and starting with the likeliest moves left out.
        """
        posts, economy = self._by_target(), self._survey.weights.economy
        taken = self._gather({**posts}, settled, economy)
        if not settled and thorough and len(posts) > 1:
            taken = self._improved(posts, taken)
        return self._gain(taken) - self._gain(settled), taken[len(settled) :]

    def _improved(self, posts: dict[str, list[Post]], best: list[Post]) -> list[Post]:
        best = max(best, self._gather({**posts}, (), _OTHER_ECONOMIES[0]), key=self._gain)
        untried = self._openings(posts)
        for _ in range(_FRESH_STARTS):
            shares = {post.blow.unit: self._share(post, best) for post in best}
            for post in best:
                untried.pop((post.blow.unit, post.target), None)
            if not untried:
                break
            _, pair = max([(value - 0.5 * shares.get(each[0], 0), each) for each, (value, _) in untried.items()])
            _, first = untried.pop(pair)
            best = max(best, self._gather({**posts}, [first], self._survey.weights.economy), key=self._gain)
        return best

    def _openings(self, posts: dict[str, list[Post]]) -> dict[tuple[str, str], tuple[float, Post]]:
        """By unit and target, the best post for it alone, with what that gains."""
        found: dict[tuple[str, str], tuple[float, Post]] = {}
        for target in filter(None, posts):
            for post in posts[target]:
                opening = self._survey.values.of_attack([post.blow], target) + post.worth, post
                found[post.blow.unit, target] = max(opening, found.get((post.blow.unit, target), opening))
        return found

    def _share(self, post: Post, plan: Sequence[Post]) -> float:
        """What a plan would lose without it."""
        fellows = [each for each in plan if each.target == post.target]
        return self._sum(fellows) - self._sum([each for each in fellows if each is not post])

    def variations(self, best: list[Post], random: Random, count: int) -> list[tuple[float, list[Post]]]:
        """Plans like `best`, with how much more each gains, the best first.

        Each keeps some of the attacks of `best`. The rest are planned again, as if every unit, target and hex
        were worth a little more or less than it seems.
        """
        posts, first = self._by_target(), self._gain(best)
        true, found = {post.move: post for each in posts.values() for post in each}, {_outline(best): (0.0, best)}
        for _ in range(count):
            doubt = defaultdict[str, float](partial(random.gauss, 0, _DOUBT))
            keeps = defaultdict[str, float](random.random)
            kept = [post for post in best if keeps[post.target] < _KEPT]
            misjudged = {
                target: [
                    post._replace(worth=post.worth + doubt[target] + doubt[post.blow.unit] + doubt[post.blow.hex])
                    for post in each
                ]
                for target, each in posts.items()
            }
            added = self._gather(misjudged, kept, random.uniform(*_OTHER_ECONOMIES))[len(kept) :]
            taken = kept + [true[post.move] for post in added]
            draft = self._gain(taken) - first, taken
            if draft[0] > found.get(_outline(taken), (-inf,))[0] + _LEAST_GAIN:
                found[_outline(taken)] = draft
        return sorted([each for each in found.values() if each[1] is not best], reverse=True)

    def _gain(self, posts: Sequence[Post]) -> float:
        return self._sum(together(posts)[0])

    def _sum(self, posts: Sequence[Post]) -> float:
        """Of the posts as they are given, whoever else may attack their second enemies."""
        blows = defaultdict[str, list[Blow]](list)
        for post in posts:
            blows[post.target].append(post.blow)
        attacks = [self._survey.values.of_attack(each, target) for target, each in blows.items() if target]
        return sum(attacks) + sum([post.worth for post in posts])

    def _by_target(self) -> dict[str, list[Post]]:
        posts: dict[str, list[Post]] = {}
        for id in self._units:
            for post in self._posts(id):
                if post.target not in self._spared and post.second not in self._spared:
                    posts.setdefault(post.target, []).append(post)
        return posts

    def _gather(self, posts: dict[str, list[Post]], settled: Sequence[Post], economy: float) -> list[Post]:
        """`settled`, and after them the posts that it adds."""
        taken, best, attacked = list(settled), dict[str, Group](), set[str]()
        while True:
            before, (taken, attacked) = attacked, together(taken)
            busy, ground, new = {post.blow.unit for post in taken}, 0, attacked - before
            for post in taken:
                ground |= post.ground
            for target, each in posts.items():
                if (
                    target not in best
                    or target in new
                    or any(post.blow.unit in busy or post.ground & ground for post in best[target].posts)
                    or not new.isdisjoint([post.second for post in each])
                ):
                    posts[target] = [
                        post.given(attacked) if post.second else post
                        for post in each
                        if post.blow.unit not in busy and not post.ground & ground
                    ]
                    best[target] = self._best_group(target, posts[target], taken, economy)
            group = max(best.values(), default=None, key=lambda each: each.rank)
            if group is None or not group.posts:
                return taken
            taken += group.posts

    def _best_group(self, target: str, posts: Sequence[Post], taken: Sequence[Post], economy: float) -> Group:
        best = Group(0, ())
        if not target:
            raids = [Group(post.worth, (post,)) for post in posts if post.worth > _LEAST_GAIN]
            return max(raids, default=best, key=lambda each: each.rank)
        of_attack = self._survey.values.of_attack
        blows = [post.blow for post in taken if post.target == target]
        before = of_attack(blows, target) if blows else self._as_second(target, taken)
        # Of those who could strike from a hex, only the two who would do best there alone are tried with others.
        alone = sorted([(of_attack([*blows, post.blow], target) + post.worth, post) for post in posts], reverse=True)
        tried, hexes = [], list[Hex]()
        for _, post in alone:
            if hexes.count(post.blow.hex) < 2:
                tried.append(post)
                hexes.append(post.blow.hex)
        group: tuple[Post, ...] = ()
        ranked = alone[:1]
        while ranked:
            value, post = max(ranked)
            group += (post,)
            gain = value - before
            if gain > _LEAST_GAIN and (rank := gain / len(group) ** economy) > best.rank:
                best = Group(rank, group)
            if len(group) == _MOST_TOGETHER:
                break
            blows.append(post.blow)
            tried = [
                each.given((post.second,)) if post.second and each.second == post.second else each
                for each in tried
                if each.blow.unit != post.blow.unit and not each.ground & post.ground
            ]
            worth = sum([each.worth for each in group])
            ranked = [(of_attack([*blows, each.blow], target) + worth + each.worth, each) for each in tried]
        return best

    def _as_second(self, target: str, taken: Sequence[Post]) -> float:
        """What is gained by attacking it as a second enemy, which any other attack on it would undo."""
        for post in taken:
            if post.second == target and post.blow.two_targets:
                fellows = [each for each in taken if each.target == post.target]
                return self._sum(fellows) - self._sum(
                    [each.given((target,)) if each is post else each for each in fellows]
                )
        return 0

    def _posts(self, id: str) -> Iterator[Post]:
        survey, state = self._survey, self._state
        areas, mobility, reach = survey.areas, survey.mobility, survey.reach(id)
        if state.units[id].shield_wall and not self._pressing and not survey.joined:
            reach &= areas.grown(areas.bit[state.units[id].hex], _SALLY)
        for standard, hex in state.standards.items():
            if state.content.seat_of[standard] != survey.seat and areas.bit[hex] & reach:
                danger, facings = survey.danger(id, hex, range(6))
                worth = survey.standard_worth(standard) + self._worth(id, hex, danger)
                yield Post(Blow(id, hex), "", hex, facings[0], areas.bit[hex], worth)
        starts = 0
        if charges.fit_to_charge(state, id) and survey.commanded(id):
            starts = reach & ~mobility.contact
        ends = areas.grown(starts, CHARGE) & ~(mobility.own | mobility.enemies | mobility.closed)
        targets = self._targets(id, areas.grown(reach | ends) & mobility.enemies)
        for hex in areas.hexes((reach | ends) & areas.grown(targets)):
            around, steps = survey.field.grid.neighbours[hex], survey.field.steps[0][hex]
            enemies = {
                way: state.occupant[each]
                for way, each in enumerate(around)
                if each in steps and areas.bit[each] & mobility.enemies
            }
            for way, target in enemies.items():
                if not areas.bit[around[way] or hex] & targets:
                    continue
                if areas.bit[hex] & ends and (charge := self._charge(id, starts, hex, way, target)):
                    yield charge
                elif areas.bit[hex] & reach:
                    yield from self._shocks(id, hex, way, enemies)

    def _targets(self, id: str, within: Area) -> Area:
        """The most tempting of the enemies that it can reach."""
        if within.bit_count() <= self._choices:
            return within
        survey, state = self._survey, self._state
        here, move, reach = state.units[id].hex, state.kind(id).move, survey.reach(id)

        def temptation(hex: Hex) -> float:
            prize, behind = self._prey[hex]
            return prize + _FROM_BEHIND * bool(behind & reach) - survey.field.grid.distance(here, hex) / move

        return survey.areas.of(sorted(survey.areas.hexes(within), key=temptation)[-self._choices :])

    @cached_property
    def _prey(self) -> dict[Hex, tuple[float, Area]]:
        """For each enemy's hex, how tempting it is, and its flanks and rears."""
        survey, state, found = self._survey, self._state, {}
        areas, led = survey.areas, [leader.hex for leader in state.leaders.values()]
        for hex in areas.hexes(survey.mobility.enemies):
            unit = state.units[state.occupant[hex]]
            behind = areas.steps[hex] & ~areas.of(survey.field.fronts[hex][unit.facing])
            found[hex] = _TEMPTING.get(unit.status, 0) + _LED * (hex in led), behind
        return found

    def _shocks(self, id: str, hex: Hex, way: int, enemies: dict[int, str]) -> Iterator[Post]:
        """Two facings will do. Each with a second enemy in its front is a post, and so is the best with none."""
        survey, target, singles = self._survey, enemies[way], list[tuple[float, int]]()
        allowed, ground = survey.facings(id, hex), survey.areas.bit[hex]
        for facing, other in (way, (way - 1) % 6), ((way + 1) % 6, (way + 1) % 6):
            if facing in allowed and not (self._glancing and singles and other not in enemies):
                blow = Blow(id, hex, False, other in enemies)
                worth = self._outcome(blow, target, facing)
                if second := enemies.get(other):
                    more = survey.weights.second_enemy * survey.values.of_attack([blow], second)
                    yield Post(blow, target, hex, facing, ground, worth + more, second, more)
                else:
                    singles.append((worth, facing))
        if singles:
            worth, facing = max(singles)
            yield Post(Blow(id, hex), target, hex, facing, ground, worth)

    def _charge(self, id: str, starts: Area, end: Hex, way: int, target: str) -> Post | None:
        survey, victim = self._survey, self._state.units[target]
        if victim.shield_wall or not self._open(end, victim.hex):
            return None
        if (end, way) not in self._runs:
            self._runs[end, way] = list(self._runs_to(end, way))
        bit, distance, here = survey.areas.bit, survey.field.grid.distance, self._state.units[id].hex
        runs = [run for run in self._runs[end, way] if bit[run[0]] & starts]
        runs.sort(key=lambda run: (run[2].bit_count(), distance(here, run[0])))
        blow, best, tried = Blow(id, end, True), None, set()
        for start, facing, ground in runs:
            ending = min(sorted((way, (way + 1) % 6)), key=partial(corners_apart, facing))
            if ending not in tried:
                tried.add(ending)
                worth = self._outcome(blow, target, ending)
                if best is None or worth > best.worth:
                    best = Post(blow, target, start, facing, ground, worth)
        return best

    def _outcome(self, blow: Blow, target: str, facing: int) -> float:
        """What it is worth to be where the attack leaves a unit, which may be in its target's hex."""
        id, beside = blow.unit, self._survey.field.grid.beside
        left, alike = self._state.units[id].hex, self._survey.values.alike(id)
        if self._glancing:
            key: tuple[object, ...] = alike, blow.charging, target
        else:
            opens = left in beside[blow.hex] or left in beside[self._state.units[target].hex]
            key = alike, opens and left, blow[1:], target, facing
        if (found := self._outcomes.get(key)) is None:
            found = self._outcomes[key] = self._danger_and_sequel(blow, target, facing)
        return self._worth(id, blow.hex, found[0]) + found[1]

    def _danger_and_sequel(self, blow: Blow, target: str, facing: int) -> tuple[float, float]:
        survey, id, ahead = self._survey, blow.unit, self._state.units[target].hex
        danger, weights = survey.danger(id, blow.hex, (facing,))[0], survey.weights
        advances, continues = survey.values.drawn_on(blow, target)
        if advances:
            danger += weights.drawn_on * advances * (survey.danger(id, ahead, (facing,))[0] - danger)
        more = continues and survey.values.of_continuing(id, ahead, facing)
        return danger, continues * (weights.continuing * more - weights.continued_kill)

    def _runs_to(self, end: Hex, way: int) -> Iterator[tuple[Hex, int, Area]]:
        """Each hex and facing from which a charge ends in `end` with its target ahead, and the hexes that it takes."""
        survey = self._survey
        around, bit, mobility = survey.field.grid.neighbours, survey.areas.bit, survey.mobility
        blocked = mobility.own | mobility.enemies | mobility.fronts | mobility.closed
        for last in (way, (way - 1) % 6, (way + 1) % 6):
            before = around[end][(last + 3) % 6]
            if before is None or not self._open(before, end):
                continue
            yield before, way if last != (way + 1) % 6 else last, bit[before] | bit[end]
            for facing in () if bit[before] & blocked else (last, (last + 1) % 6):
                for first in (facing, facing - 1):
                    if (start := around[before][(first + 3) % 6]) and self._open(start, before):
                        yield start, facing, bit[start] | bit[before] | bit[end]

    def _open(self, origin: Hex, hex: Hex) -> bool:
        field = self._survey.field
        level = 0 <= field.height[origin] - field.height[hex] <= 1
        return level and field.terrain[hex].open and (origin, hex) not in field.streams

    def _worth(self, id: str, hex: Hex, danger: float) -> float:
        survey, weights, unit = self._survey, self._survey.weights, self._state.units[id]
        if id not in self._staying:
            self._staying[id] = self._worth_of_staying(id)
        worth = -self._staying[id] - weights.exposure * danger
        if hex != unit.hex:
            distance = survey.field.grid.distance
            worth -= 0.003 * distance(hex, unit.hex)
            if survey.areas.bit[hex] & survey.mobility.fronts:
                worth -= weights.reaction * survey.values.of_reaction(id, hex)
            worth -= 0.5 * weights.stray * max(distance(hex, self._centre) - self._range - 3, 0)
        return worth

    def _worth_of_staying(self, id: str) -> float:
        """Out of the attack."""
        survey, weights, unit = self._survey, self._survey.weights, self._state.units[id]
        worth = -weights.relief * survey.danger_now(id)
        if unit.status != "normal":
            return worth + (
                weights.flight if survey.areas.bit[unit.hex] & survey.mobility.contact else weights.rest_forgone
            )
        if self._pressing:
            return worth - weights.eagerness * (3 - 2 * survey.caution)
        return worth + weights.wall * unit.shield_wall
