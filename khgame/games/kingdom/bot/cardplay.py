"""The value of each use of the cards in a hand."""

from collections.abc import Sequence
from functools import cached_property
from math import pow
from typing import cast

from khgame.engine.frozen import evolve
from khgame.games.kingdom.bot.plans import Plan, marches_of, voyages
from khgame.games.kingdom.bot.position import LEADERLESS, Evaluation
from khgame.games.kingdom.bot.sieges import CARD_DISCOUNT
from khgame.games.kingdom.bot.stakes import castle_stake
from khgame.games.kingdom.bot.vassals import vassal_moves
from khgame.games.kingdom.bot.weights import Terms, added, scaled
from khgame.games.kingdom.content.bundle import FAR
from khgame.games.kingdom.content.cards import Card, Effect
from khgame.games.kingdom.content.terms import NEUTRAL, Side
from khgame.games.kingdom.events import (
    armies,
    castles,
    chance,
    lasting,
    leaders,
    operations,
    politics,
    recruits,
    revolution,
    upheavals,
    walls,
)
from khgame.games.kingdom.events.targets import Targeted
from khgame.games.kingdom.pieces import NOBODY, Force, tally
from khgame.games.kingdom.rules import activation, bonuses, diplomacy, hands, sailing, siege
from khgame.games.kingdom.rules.assault import Assault
from khgame.games.kingdom.rules.chances import chance_over
from khgame.games.kingdom.rules.movement import errand_goals, is_bound
from khgame.games.kingdom.rules.stacks import UNLIMITED, find_leader, outside, pieces
from khgame.games.kingdom.rules.vassals import has_vassals
from khgame.games.kingdom.rules.victory import outlook

#: What a card in hand is worth, on the whole.
CARD = 0.25
#: How many of the spaces where nothing awaits a march are weighed as its end.
QUIET_SPACES = 3
#: The term that an event's worth goes under, by the module that defines it.
_EVENT_TERMS = {
    armies.__name__: "harm to armies",
    leaders.__name__: "harm to leaders",
    recruits.__name__: "recruits",
    walls.__name__: "siege event",
}


def _term(effect: Effect) -> str:
    match effect:
        case politics.Draw() | politics.Discard():
            return "cards"
        case politics.SendEmbassy():
            return "embassy"
        case politics.Treaty() | politics.Turncoat():
            return "alliance"
        case operations.VassalMove():
            return "vassals"
    return _EVENT_TERMS.get(type(effect).__module__, "other event")


class CardUses:
    """The uses open to a side, each worked out once for the whole hand."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation, self.state, self.side = evaluation, evaluation.state, evaluation.side
        self._marches: dict[tuple[str, int], list[Plan]] = {}
        self._uses: dict[tuple[str, int], list[Plan]] = {}
        self._voyages: dict[tuple[str, int, bool, bool], list[Plan]] = {}

    def _plan(self, terms: Terms, use: str = "pass", target: str | None = None) -> Plan:
        return Plan(self.evaluation.weigh(terms), use, target=target, terms=terms)

    def marches(self, leader: str, extra: int = 0) -> list[Plan]:
        if (leader, extra) not in self._marches:
            allowance = extra + bonuses.amount(self.state, self.side, "movement")
            self._marches[leader, extra] = marches_of(self.evaluation, leader, allowance, QUIET_SPACES)
        return self._marches[leader, extra]

    def voyages(self, port: str, berths: int, by_event: bool, friendly: bool = False) -> list[Plan]:
        key = port, berths, by_event, friendly
        if key not in self._voyages:
            inside, able = sailing.departures(self.state, self.side, by_event)[port]
            self._voyages[key] = voyages(self.evaluation, port, inside, able, berths, friendly)
        return self._voyages[key]

    def errand(self, leader: str) -> Plan:
        """Sending a leader to where a special rule wants one: the nearer and the less missed, the better."""
        state = self.state
        space, inside, _, usual = activation.usual_force(state, leader)
        away = min(state.content.distance[space][goal] for goal in errand_goals(state, self.side))
        escorts = (Force((leader,)), Force((leader,), tally(usual.units).ranked[-1:]))
        force = next((each for each in escorts if is_bound(state, self.side, each, space, inside)), usual)
        return Plan(-0.1 * away - self._leader_worth(leader), "activate:" + leader, force=force, route=(space,))

    def assault(self, space: str) -> Terms:
        """An assault with no press before it."""
        evaluation, odds = self.evaluation, Assault(self.side, space, UNLIMITED).odds(self.state)
        army, walls = evaluation.army(space, outside(self.state, self.side, space)), evaluation.walls(space)
        siege = evaluation.siege(army, walls)
        after = odds.success + (1 - odds.success) * siege.waiting(walls.resistance + 1, evaluation.in_all)
        gain = after - siege.waiting(walls.resistance, evaluation.in_all)
        terms = {"press": gain * evaluation.prize(space), "battle lost": -0.5 * odds.suffers * army.step_worth}
        return terms | self._ending(space, odds.success)

    def _ending(self, space: str, chance: float) -> dict[str, float]:
        """A siege that ends now cannot be relieved, and frees the army for its next aim."""
        prospects = self.evaluation.stack_worth(space, outside(self.state, self.side, space)).prospects
        return {"siege ended": chance * self.evaluation.prize(space), "prospects": 0.5 * chance * prospects}

    @cached_property
    def leaders(self) -> list[str]:
        """Those worth planning for. A junior is, only if he is quicker off the mark than his seniors."""
        known, found = self.state.content.leaders, []
        quickest: dict[object, int] = {}
        for leader in activation.ready_leaders(self.state, self.side, UNLIMITED):
            where = find_leader(self.state, leader)
            if known[leader].strategy < quickest.get(where, UNLIMITED):
                quickest[where] = known[leader].strategy
                found.append(leader)
        return found

    @cached_property
    def vassals(self) -> list[float]:
        """The gain from each unit that a vassal move could shift, the best first."""
        gains: dict[str, float] = {}
        for gain, piece, _ in vassal_moves(self.evaluation) if has_vassals(self.state, self.side) else ():
            gains.setdefault(piece, gain)
        return list(gains.values())

    @cached_property
    def ports(self) -> list[str]:
        return list(sailing.departures(self.state, self.side))

    def siege_worth(self, space: str) -> float:
        """What a siege is worth to whoever is laying it."""
        evaluation, state = self.evaluation, self.state
        if state.sieges[space].besieger != self.side:
            return evaluation.peril(space)
        army = evaluation.army(space, outside(state, self.side, space))
        return evaluation.prize(space) * evaluation.taking(army, evaluation.walls(space), evaluation.in_all)

    def press(self, space: str, ops: int, weakening: float) -> Terms:
        """A press that lowers resistance by so much, before the Fortunes of War."""
        evaluation, state = self.evaluation, self.state
        besiegers, walls = outside(state, self.side, space), evaluation.walls(space)
        able = bool(besiegers.leaders) and state.content.leaders[besiegers.leaders[0]].strategy <= ops
        army, cards = evaluation.army(space, besiegers), evaluation.in_all
        siege = evaluation.siege(army, walls)
        after = siege.press(walls.resistance - weakening, cards, able)
        prize = evaluation.prize(space) * (1 if besiegers.leaders else LEADERLESS)
        gain, safe = prize * (after - siege.waiting(walls.resistance, cards)), evaluation.security(army, space)
        crowd = max(walls.units - state.content.charts.starvation.units_fed, 0)
        hungry = walls.units and (crowd or state.sieges[space].blockade)
        starved = evaluation.estimates.attrition[min(walls.units + ops + 3 * crowd, 60)] if hungry else 0
        return self._ending(space, siege.press(walls.resistance - weakening, 0, able)) | {
            "any press": 1,
            "press with no assault": prize * (not able),
            "press": gain * safe,
            "press under threat": gain * (1 - safe),
            "starvation": starved * (evaluation.point + 0.03 * prize) * (cards > 0),
        }

    def embassy(self, power: str) -> float:
        state, side = self.state, self.side
        spend = diplomacy.needs_advantage(state, side, power) or state.advantage == side
        return diplomacy.embassy_chance(state, side, power, spend) * self.evaluation.power_worth(power) - 0.1 * spend

    def uses(self, id: str, breadth: int) -> list[Plan]:
        """Plans for one card, with up to `breadth` for each leader or port."""
        if (id, breadth) not in self._uses:
            self._uses[id, breadth] = self._find_uses(id, breadth)
        return self._uses[id, breadth]

    def _find_uses(self, id: str, breadth: int) -> list[Plan]:
        state, side = self.state, self.side
        content = state.content
        card, plans = content.cards[id], [Plan(0)]
        if bound := activation.bound_leaders(state, side, card.ops):
            return [self.errand(leader) for leader in bound]
        for leader in self.leaders:
            if content.leaders[leader].strategy <= card.ops:
                plans += self.marches(leader)[:breadth]
        for space in siege.sieges_of(state, side):
            plans.append(self._plan(self.press(space, card.ops, self._weakening(card)), "press:" + space))
        if card.ops >= content.house.sail_ops:
            for port in self.ports:
                plans += self.voyages(port, content.house.units_by_sea, by_event=False)[:breadth]
        if card.envoy:
            plans += [
                self._plan({"embassy": self.embassy(power), "any embassy": 1}, "envoy:" + power)
                for power in diplomacy.courtable(state, side)
            ]
        if self.vassals:
            plans.append(self._plan({"vassals": sum(self.vassals[: card.ops]), "any vassals": 1}, "vassals"))
        if hands.may_play_event(state, side, id, "action") and not card.by_hand:
            plans.append(self._event(card))
        return plans

    def _weakening(self, card: Card) -> float:
        event = self.state.content.siege_events[card.siege]
        found = 0.0
        for effect in event.effects if event.by == "besieger" else ():
            if isinstance(effect, walls.Resistance | walls.Tower):
                found += abs(effect.by)
            else:
                found += 0.5
        return found

    def spending(self, id: str, breadth: int) -> tuple[Terms, Terms]:
        """What is given up by not keeping a card until later in the year: if it is played for its event, and if not."""
        card, content, later = self.state.content.cards[id], self.state.content, self.evaluation.this_year
        if not later:
            return {}, {}
        timely = card.timing != "action" and card.side in (None, self.side)
        spent = 0.05 * card.ops + 0.06 * timely + 0.03 * self._weakening(card) + 0.04 * (id in content.scenario.cards)
        event = next((plan for plan in self.uses(id, breadth) if plan.use == "event"), Plan(0))
        # An event that moves an army is worth whatever there is to do just then.
        worth = min(event.value, 0.15) if event.route or "any press" in event.terms else event.value
        return (
            {"card spent": spent, "event played early": max(worth, 0) * later / 6},
            {"card spent": spent, "event given up": max(worth, 0) * min(later, 2) / 2},
        )

    def _event(self, card: Card) -> Plan:
        extra = sum(e.by for e in card.effects if isinstance(e, lasting.Modify) and e.what == "movement")
        parts = [self.effect(effect, extra) for effect in card.effects if effect.possible(self.state, self.side)]
        terms = added(*(part.terms for part in parts), {"any event": 1})
        return evolve(
            next((part for part in parts if part.target), Plan(0)),
            value=self.evaluation.weigh(terms),
            use="event",
            terms=terms,
        )

    def effect(self, effect: Effect, extra: int = 0) -> Plan:
        """What an effect is worth, with the best thing to aim it at."""
        if isinstance(effect, chance.Roll):
            return self._plan(self._rolled(effect))
        if not isinstance(effect, Targeted):
            return self._plan({_term(effect): self._untargeted(effect)})
        targets = effect.targets(self.state, self.side)
        if isinstance(effect, operations.Activate):
            able = effect.marchers(self.state, self.side)
            return self._activations(effect, [each for each in able if each in self.leaders] or able, extra)
        if isinstance(effect, operations.Sail):
            berths = UNLIMITED if effect.units is None else effect.units
            trips = [
                evolve(plan, target=port)
                for port in targets
                for plan in self.voyages(port, berths, True, effect.friendly)[:1]
            ]
            return max(trips, key=lambda plan: plan.value, default=Plan(0))
        if isinstance(effect, operations.PressSiege):
            presses = [self._plan(self.press(target, effect.ops, effect.weaken), target=target) for target in targets]
            return max(presses, key=lambda plan: plan.value)
        value, target = max((self._targeted(effect, target), target) for target in targets)
        return self._plan(
            {_term(effect): value * (effect.count if isinstance(effect, walls.Garrison) else 1)}, target=target
        )

    def _rolled(self, roll: chance.Roll) -> Terms:
        parts, least, plus = [], 0, roll.modifiers.get(cast(Side, self.side), 0)
        for outcome in roll.outcomes:
            most = 6 if outcome is roll.outcomes[-1] else min(max(outcome.up_to - plus, 0), 6)
            able = [each for each in outcome.effects if each.possible(self.state, self.side)]
            parts += [scaled(self.effect(each).terms, (most - least) / 6) for each in able]
            least = most
        return added(*parts)

    def _activations(self, effect: operations.Activate, targets: Sequence[str], extra: int) -> Plan:
        best: dict[str, Plan] = {}
        for leader in targets:
            for plan in self.marches(leader, extra)[:1]:
                if plan.route[0] not in best or plan.value > best[plan.route[0]].value:
                    best[plan.route[0]] = evolve(plan, target=leader)
        for space in effect.assaults(self.state, self.side):
            plan = self._plan(self.assault(space), target="assault:" + space)
            if plan.value > (best[space].value if space in best else 0):
                best[space] = plan
        ranked = sorted(best.values(), key=lambda plan: -plan.value)[: effect.count]
        if not ranked:
            return Plan(0)
        winter = 0.15 * (
            effect.winter and self.evaluation.this_year < 3 and self.evaluation.in_all > self.evaluation.this_year
        )
        terms = added(ranked[0].terms, *(plan.terms for plan in ranked[1:] if plan.value > 0), {"other event": winter})
        return evolve(ranked[0], value=self.evaluation.weigh(terms), terms=terms)

    def _leader_worth(self, leader: str) -> float:
        """How much his being in play matters to his side."""
        known, found = self.state.content.leaders[leader], find_leader(self.state, leader)
        if known.power in self.state.divided:
            return self.evaluation.power_worth(known.power) * self.evaluation.estimates.tracks
        army = tally(pieces(self.state, *found).units).strength if found else 0
        return self.evaluation.point * (known.battle + known.command / 3) * (0.5 + army / 15)

    def _targeted(self, effect: Targeted, target: str) -> float:
        evaluation, state = self.evaluation, self.state
        match effect:
            case armies.OnEnemyForce():
                return self._harm(effect, target)
            case recruits.Levy():
                pool = state.pools[target]
                return (
                    0.4 * evaluation.point * min(len(pool.units), effect.units) * 2 * min(evaluation.this_year / 3, 1)
                )
            case recruits.Reinforce():
                arriving = tally(recruits.drafted(effect.power, effect.units)).strength + 4 * len(effect.leaders)
                army = tally(outside(state, self.side, target).units).strength
                return evaluation.point * arriving + 0.05 * evaluation.threat(target) + 0.002 * army
            case leaders.Illness():
                return 0.25 * self._leader_worth(target) * (evaluation.this_year > 0 or state.first == self.side)
            case leaders.Assassinate():
                return (self._leader_worth(target) + evaluation.bounties.dead.get(target, 0)) * effect.at_most / 6
            case leaders.LeaderHome():
                lost = 0.5 * self._leader_worth(target) * min(evaluation.this_year / 3, 1)
                return lost if effect.whose == "enemy" else -lost
            case castles.BuildCastle():
                front = min([evaluation.distance[target][foe.space] for foe in evaluation.enemy_armies], default=FAR)
                return castle_stake(state, self.side, target) + 0.1 / (1 + abs(front - 5))
            case castles.RazeCastle():
                own = state.holder[target] == self.side
                return (
                    0.7 * evaluation.threat(target) - 0.5 * evaluation.stakes[target]
                    if own
                    else castle_stake(state, self.side, target)
                )
            case leaders.FreePrisoner():
                return 2 * self._leader_worth(target) + evaluation.bounties.captured.get(target, 0)
            case walls.Treachery():
                opens = chance_over(state.sieges[target].resistance, effect.plus)
                return opens * (evaluation.stakes[target] - 0.8 * self.siege_worth(target))
            case walls.Resistance():
                return self.siege_worth(target) * (1 - pow(CARD_DISCOUNT, abs(effect.by)))
            case walls.OnSiege():
                return 0.06 * self.siege_worth(target)
            case walls.Garrison():
                return 0.02 + (0.015 * evaluation.stakes[target] if effect.lower else 0.1 * evaluation.threat(target))
            case politics.SendEmbassy():
                return 1.3 * self.embassy(target)
            case politics.Treaty():
                return evaluation.power_worth(target)
            case politics.OpenGates():
                return 0.6 * evaluation.stakes[target]
        return CARD / 2

    def _harm(self, effect: armies.OnEnemyForce, space: str) -> float:
        evaluation = self.evaluation
        foe = evaluation.army(space, self.state.forces[evaluation.enemy].get(space, NOBODY))
        steps = 1.0
        if isinstance(effect, armies.LoseSteps):
            steps = effect.steps
        elif isinstance(effect, armies.Hardship):
            steps = evaluation.estimates.attrition[min(max(foe.units + effect.plus, 0), 60)]
        elif isinstance(effect, armies.SendHome):
            steps = effect.units * (2 if effect.for_good else 0.8 * min(evaluation.this_year / 3, 1))
        return min(steps, foe.steps) * foe.step_worth * (1 if foe.force.leaders else 0.5) + 0.001 * foe.strength

    def _untargeted(self, effect: Effect) -> float:
        evaluation, state = self.evaluation, self.state
        match effect:
            case politics.Draw():
                return 0.03 * effect.cards
            case politics.Discard():
                return CARD * (len(state.hands[evaluation.enemy]) <= evaluation.this_year + 1)
            case politics.Advantage():
                open_to = [
                    evaluation.power_worth(p)
                    for p in diplomacy.in_table(state, self.side)
                    if state.alignment[p] != self.side
                ]
                return 0.1 * max(open_to, default=0) * (evaluation.in_all > 3)
            case politics.Award():
                return effect.vp / evaluation.estimates.tracks
            case politics.Turncoat():
                return evaluation.power_worth(effect.power)
            case operations.VassalMove():
                return sum(self.vassals[: effect.units])
            case recruits.Replacements():
                return 1.2 * evaluation.point * effect.points
            case leaders.Depart():
                heir = effect.successor
                loss = self._leader_worth(effect.leader) * (0.35 if heir else 1) + 2.5 * evaluation.point * effect.units
                loss += effect.dies * evaluation.bounties.dead.get(effect.leader, 0)
                return loss if state.alignment[state.content.leaders[effect.leader].power] != self.side else -loss
            case lasting.Forbid(what="attacking"):
                stakes = {space: self.siege_worth(space) for space in sorted(state.sieges)}
                return 0.3 * sum(v if state.sieges[s].besieger != self.side else -v for s, v in stakes.items()) - 0.05
            case lasting.Modify() | lasting.Forbid():
                return 0.04
            case revolution.Revolution():
                # It rewrites the victory conditions, which suits whoever is not meeting them.
                return -1 if outlook(state)[0] == self.side else 1.5
            case upheavals.Confine():
                return -sum(self._value_for(state.alignment[power], 0.4) for power in effect.powers)
            case upheavals.Expedition():
                return self._value_for(state.alignment[effect.power], 1.0)
            case upheavals.Invasion():
                return -self._value_for(state.alignment[effect.victim], 0.3)
        return 0

    def _value_for(self, side: str, by: float) -> float:
        return 0 if side == NEUTRAL else by if side == self.side else -by


def ranked_plans(card_uses: CardUses, cards: tuple[str, ...], breadth: int = 1) -> list[Plan]:
    """Each distinct thing that these cards could do, with the card that can best be spared for it."""
    best: dict[object, tuple[float, str, Plan, Terms]] = {}
    for card in cards:
        costs = [(card_uses.evaluation.weigh(terms), terms) for terms in card_uses.spending(card, breadth)]
        for plan in card_uses.uses(card, breadth):
            key, (cost, terms) = (
                (card, costs[0]) if plan.use == "event" else ((plan.use, plan.route, plan.force), costs[1])
            )
            if key not in best or plan.value + cost > best[key][0]:
                best[key] = plan.value + cost, card, plan, terms
    ranked = sorted(best.values(), key=lambda found: -found[0])
    return [
        evolve(plan, value=value, card=card, terms={**plan.terms, **terms}, cost=plan.value - value)
        for value, card, plan, terms in ranked[: 1 if breadth == 1 else None]
    ]
