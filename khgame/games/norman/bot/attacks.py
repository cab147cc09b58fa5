"""Planning a Battle's attacks together: which units go to which hexes, to fall on which enemies."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property, partial
from math import inf
from random import Random
from typing import NamedTuple

from khgame.games.norman.bot.fights import Blow
from khgame.games.norman.bot.posts import Post, together
from khgame.games.norman.bot.scouting import Scout
from khgame.hexes.grid import Hex

#: More units than this are never sent against one enemy at a time, though others may join them afterwards.
_MOST_TOGETHER = 3
#: Less than this is not worth a move.
_LEAST_GAIN = 0.02
_OTHER_ECONOMIES = 0.1, 1.1
#: How many times a thorough plan is begun again from a move that it left out.
_FRESH_STARTS = 8
#: About how far, in flight points, it may be wrong about what a unit, a target or a hex is worth to an attack.
_DOUBT = 0.5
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

    It leaves alone the enemies that are `spared`.
    """

    def __init__(self, scout: Scout, units: Sequence[str], spared: Collection[str] = ()) -> None:
        self._scout, self._survey, self._spared = scout, scout.survey, spared
        self._units = [id for id in units if scout.survey.state.kind(id).attacks]

    def plan(self, settled: Sequence[Post] = (), thorough: bool = False) -> tuple[float, list[Post]]:
        """What more can be gained, and by which posts, given those that are already taken up.

        A `thorough` first plan also tries massing on few enemies, and starting with the likeliest moves left out.
        """
        posts, economy = self._by_target, self._survey.weights.economy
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
                opening = self._scout.of_attack([post.blow], target) + post.worth, post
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
        posts, first = self._by_target, self._gain(best)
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

    def gain(self, posts: Sequence[Post]) -> float:
        """Of a plan that another scout may have valued otherwise."""
        own = {post.move: post for each in self._by_target.values() for post in each}
        return self._gain([own[post.move] for post in posts])

    def _gain(self, posts: Sequence[Post]) -> float:
        return self._sum(together(posts)[0])

    def _sum(self, posts: Sequence[Post]) -> float:
        """Of the posts as they are given, whoever else may attack their second enemies."""
        blows = defaultdict[str, list[Blow]](list)
        for post in posts:
            blows[post.target].append(post.blow)
        attacks = [self._scout.of_attack(each, target) for target, each in blows.items() if target]
        return sum(attacks) + sum([post.worth for post in posts])

    @cached_property
    def _by_target(self) -> dict[str, list[Post]]:
        posts: dict[str, list[Post]] = {}
        for id in self._units:
            for post in self._scout.posts(id):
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
        if not posts:
            return best
        of_attack = self._scout.of_attack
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
