"""A position made for one card from the card's own data, so that tuning its numbers changes no test.

The places used have the same ground in every scenario. A force marches from MARCH by ROAD to POST,
where the other side waits; a siege is of the port of Tripoli, where no blockade is rolled for.
"""

from copy import copy

from attrs import evolve

from khgame.games.kingdom.content.terms import ENEMY
from khgame.games.kingdom.pieces import make_unit
from tests.games.kingdom.build import (
    activate,
    aligned,
    army,
    asked,
    eliminated,
    having,
    held,
    offers,
    opening,
    play,
    pool,
    position,
    prisoner,
    siege,
)

MARCH, ROAD, POST, PORT, WALLS = "maskanah", "qalat-djabar", "ar-raqqah", "mersin", "tripoli"
CAMPS = ("tadmor", "tyana", "sebastopolis", "coxon", "kesoun", "siverek", "viransehir", "anamur", "doumeir")
FOOT, HORSE = "2-4/1-4", "2-6/1-6"


class Trial:
    """Every need of the card is met but `unmet`. Of the effects that it can do without, only `focus` is staged."""

    def __init__(self, scenario, id, side, focus=None, unmet=None):
        self.content = opening(scenario).content
        self.id, self.card, self.side, self.enemy = id, self.content.cards[id], side, ENEMY[side]
        self.settings = {"scenario": scenario}
        self.parts, self.dropping, self.placed, self.first_dice = [], [], set(), ()
        self.wants = {side: {}, self.enemy: {}}
        self.timing, self.mover = self.card.timing, self.enemy if self.card.timing == "response" else side
        self.in_field = self.timing != "action"
        self.besieger, self.works = None, {"resistance": 9}
        self.effects, self.name, self.text = self.card.effects, self.card.name, self.card.text(self.content)
        self.stage(focus, unmet)

    def stage(self, focus, unmet):
        for need in self.card.needs:
            NEEDS[need.tag](self, need, need != unmet)
        self.stage_effects(focus)

    def stage_effects(self, focus):
        for effect in self.effects:
            if not effect.if_able or effect == focus:
                for part in effect.parts():
                    GROUNDS[part.tag](self, part)
        if self.in_field:
            self._take_the_field()
        if self.besieger:
            self._lay_siege()
        if self.in_field and self.wants[self.side].get("everyone"):
            for leader, camp in zip(self.leaders(self.side), CAMPS, strict=False):
                self.put(leader, 1, at=camp)

    def whose(self, word):
        return self.side if word == "own" else self.enemy

    def power(self, side, faith=None, among=()):
        powers = self.content.powers
        fitting = [id for id in among or powers if powers[id].alignment == side and faith in (None, powers[id].faith)]
        return max(
            fitting, key=lambda id: (powers[id].recruits, id in self.content.ordinary_unit, len(powers[id].leaders))
        )

    def leaders(self, side, faith=None):
        """The side's named leaders who have no place yet, seniors first."""
        powers, known = self.content.powers, self.content.leaders
        return [
            id
            for id in self.content.rank
            if id in powers[known[id].power].leaders and id not in self.placed
            if powers[known[id].power].alignment == side and faith in (None, known[id].faith)
        ]

    def put(self, who, units=0, **place):
        self.placed.update(who.split())
        self.parts.append(army(who, units, **place))

    def _take_the_field(self):
        self.commanders = {}
        for side, wants in self.wants.items():
            leader = wants.get("leader") or self.leaders(side, wants.get("faith"))[0]
            self.commanders[side] = leader
            self.placed.add(leader)
            who = f"{leader} {self.leaders(side)[-1]}" if wants.get("junior") else leader
            at = MARCH if side == self.mover else ROAD if self.timing == "battle" else POST
            if wants.get("leaderless"):
                who = self.content.leaders[leader].power
            self.put(who, wants.get("units", 6), at=at, type=wants.get("type", HORSE))

    def _lay_siege(self):
        besieged = self.power(ENEMY[self.besieger])
        self.parts.append(held(WALLS, besieged))
        self.put(self.leaders(self.besieger)[0], 12, at=WALLS, type=HORSE)
        self.put(besieged, 4, at=WALLS, inside=True, type=FOOT)
        self.parts.append(lambda state: siege(WALLS, **self.works)(state))

    def position(self, first, *more):
        hands = {self.side: [self.id], self.enemy: []}
        return position(
            *self.dropping,
            *self.parts,
            *more,
            side=first,
            hand=hands[first],
            enemy_hand=hands[ENEMY[first]],
            **self.settings,
        )

    def without(self, effect):
        """The same trial, with this effect taken off the card."""

        def drop(state):
            content, kept = state.content, tuple(each for each in self.effects if each != effect)
            if self.timing == "siege":
                event = evolve(content.siege_events[self.card.siege], effects=kept)
                state.content = evolve(content, siege_events={**content.siege_events, self.card.siege: event})
            else:
                state.content = evolve(content, cards={**content.cards, self.id: evolve(self.card, effects=kept)})

        other = copy(self)
        other.dropping = [drop]
        return other

    def ready(self, *more):
        """The game at the moment when the card could be played."""
        if self.timing == "action":
            return play(self.position(self.side, *more), "card:" + self.id)
        game = activate(self.position(self.mover, *more), self.commanders[self.mover])
        return play(game, "march:" + ROAD, "stand") if self.timing == "battle" else game

    def choice(self):
        return "event" if self.timing == "action" else "card:" + self.id

    def is_playable(self):
        return offers(self.ready(), self.choice())

    def play(self, *more, dice=()):
        return play(self.ready(*more), self.choice(), dice=(*self.first_dice, *dice))

    def says(self, *phrases):
        for phrase in phrases:
            assert phrase.lower() in self.text.lower(), f"{phrase!r} is not in: {self.text}"


class SiegeTrial(Trial):
    """The card is played for its siege event: to press a siege, or in answer."""

    def stage(self, focus, unmet):
        event = self.content.siege_events[self.card.siege]
        self.effects, self.name, self.text = event.effects, event.name, event.text(self.content)
        self.timing, self.in_field = "siege", False
        self.besieger = self.side if event.by == "besieger" else self.enemy
        self.stage_effects(focus)

    def ready(self, *more):
        game = self.position(self.besieger, *more)
        return play(game, "card:" + self.id if self.besieger == self.side else "press:" + WALLS)

    def choice(self):
        return "press:" + WALLS if self.besieger == self.side else "card:" + self.id


def go_on(game, until):
    """Answer as idly as possible, as far as the first decision of one of these kinds."""
    while game.decision and asked(game) not in until.split():
        assert asked(game) != "card", f"the action ended with no {until} decision"
        idle = (id for id in ("done", "stop", "skip", "wait", "decline", "stand") if offers(game, id))
        play(game, next(idle, game.decision.suggestion or game.decision.ids[0]))
    return game


# How to meet each kind of need, or with `met` false how to miss it narrowly.


def _commander(trial, need, met):
    side = trial.whose(need.whose)
    if met:
        trial.wants[side].update(leader=need.leader, faith=need.faith)
    elif need.leader or need.faith:
        known = trial.content.leaders
        others = [id for id in trial.leaders(side) if id != need.leader and known[id].faith != need.faith]
        if not others:
            stranger = next(id for id in known if known[id].faith != need.faith and known[id].command > 1)
            trial.parts.append(aligned(known[stranger].power, side))
            others = [stranger]
        trial.wants[side].update(leader=others[0])
    else:
        trial.mover = ENEMY[side]
        trial.wants[side].update(leaderless=True)


def _troops(trial, need, met):
    wants = trial.wants[trial.whose(need.whose)]
    if need.cavalry:
        wants["type"] = HORSE if (need.cavalry != "none") == met else FOOT
    wants["units"] = max(need.at_least, 6) if met or need.cavalry else need.at_least - 1


def _role(trial, need, met):
    trial.mover = trial.side if (need.role == "attacker") == met else trial.enemy


def _civil_war(trial, need, met):
    if need.stage == "over" and met:
        trial.settings["without"] = "civil-war"
        return
    trial.put("shawar", 2, at="minyah", side="christian")
    trial.put("dirgham", 2, at="cairo", side="muslim")
    if met or need.stage == "over":
        trial.parts.append(having(marks=frozenset({"backs:christian:shawar", "backs:muslim:dirgham"})))


def _in_play(trial, need, met):
    if not met:
        trial.placed.add(need.leader)
        trial.parts.append(prisoner(need.leader))


def _happened(trial, need, met):
    def remove(state):
        state.deck = tuple(card for card in state.deck if card != need.card)
        state.removed += (need.card,)

    if need.yes == met:
        trial.parts.append(remove)


def _aligned(trial, need, met):
    other = "muslim" if need.side == "neutral" else "neutral"
    trial.parts.append(aligned(need.power, need.side if met else other))


def _holds(trial, need, met):
    side = need.side or trial.side
    trial.parts.append(having(shared=frozenset()))
    trial.parts += [held(space, trial.power(side if met else ENEMY[side])) for space in need.spaces]
    trial.parts.append(lambda state: setattr(state, "holder", {s: state.alignment[p] for s, p in state.owner.items()}))


NEEDS = {
    "holds": _holds,
    "aligned": _aligned,
    "civil-war": _civil_war,
    "commander": _commander,
    "happened": _happened,
    "in-play": _in_play,
    "role": _role,
    "troops": _troops,
    "turn": lambda trial, need, met: trial.settings.update(turn=need.at_least - (not met)),
}


# What each kind of effect needs to work on.


def _nothing(trial, effect):
    pass


def _lasting(trial, effect):
    if effect.what in ("assault", "assaulting", "starvation"):
        trial.besieger = trial.besieger or trial.side
        trial.works.update(resistance=1, blockade=effect.what == "starvation")
    elif effect.what == "sailing":
        _fleet(trial, trial.enemy)
    elif effect.what != "embassy":
        trial.in_field = True
        if effect.what == "surrender":
            trial.parts.append(held("aleppo", trial.power(ENEMY[trial.mover])))


def _fleet(trial, side):
    trial.admiral = next(id for id in trial.leaders(side) if trial.content.leaders[id].faith != "mongol")
    trial.parts.append(held(WALLS, trial.power(side)))
    trial.put(trial.admiral, 20, at=WALLS, type=FOOT)


def may_activate(content, effect, id):
    leader = content.leaders[id]
    named = not effect.leaders or id in effect.leaders
    return named and leader.strategy <= effect.strategy and effect.faith in (None, leader.faith)


def _activate(trial, effect):
    trial.in_field = True
    first = next(id for id in trial.leaders(trial.side) if may_activate(trial.content, effect, id))
    trial.wants[trial.side].update(leader=first, everyone=True)


def _enemy_force(trial, effect):
    """Three kinds of unit, so that which of them go can be told."""
    powers = trial.content.powers
    sides = {power.alignment for power in powers.values() if effect.faith in (None, power.faith)}
    power = trial.power(trial.enemy if trial.enemy in sides else "neutral", effect.faith, effect.powers)
    trial.parts.append(aligned(power, trial.enemy))
    units = [make_unit(power, type) for type in ("1-4/0-4", FOOT, "3-4/2-4") for _ in range(max(effect.at_least, 8))]
    spaces = sorted(trial.content.board.spaces_in(*effect.provinces) - trial.content.first_owner.keys())
    trial.camp = {"port": PORT, "siege": WALLS}.get(effect.where, spaces[0] if spaces else "tadmor")
    trial.camp_units = units
    trial.parts.append(lambda state: army(power, trial.camp_units, at=trial.camp)(state))
    if effect.where == "siege":
        trial.parts += [held(WALLS, trial.power(trial.side)), lambda state: trial.camp == WALLS and siege(WALLS)(state)]


def _enemy_leader(trial, effect):
    if set(effect.leaders) & trial.placed:
        trial.victim = {"christian": "dirgham", "muslim": "shawar"}[trial.side]
        return
    trial.victim = next(id for id in trial.leaders(trial.enemy, effect.faith) if id in (effect.leaders or [id]))
    if getattr(effect, "not_senior", False):
        trial.put(trial.victim, at="tyana")
        trial.victim = trial.leaders(trial.enemy, effect.faith)[0]
    trial.put(trial.victim, 2, at="tadmor")


def _depart(trial, effect):
    if effect.leader not in trial.placed:
        power = trial.content.leaders[effect.leader].power
        units = [make_unit(power, "3-6/2-6")] * effect.units + [make_unit(power, FOOT)] * 2
        trial.put(effect.leader, units, at="tadmor")


def _on_siege(trial, effect):
    role = getattr(effect, "choose", "besieger")
    trial.besieger = trial.besieger or (trial.side if role == "besieger" else trial.enemy)
    trial.works["blockade"] = trial.works.get("blockade") or getattr(effect, "lift", False)
    trial.works["tower"] = trial.works.get("tower") or getattr(effect, "burn", False)


def _garrison(trial, effect):
    content, side = trial.content, trial.enemy if effect.lower else trial.side
    region = content.board.spaces_in(*effect.provinces) if effect.provinces else content.castles
    own = sorted(
        space for space in content.castles & region if content.powers[content.first_owner[space]].alignment == side
    )
    trial.castles = set(own)
    trial.parts += [held(space, low=not effect.lower) for space in own]


def _replacements(trial, effect):
    trial.recruiter = trial.power(trial.side, effect.faith, effect.powers)
    trial.parts.append(eliminated(trial.recruiter, effect.points + 1))


def _levy(trial, effect):
    trial.settings["turn"] = 2
    trial.recruiter = trial.power(trial.side)
    trial.parts.append(pool(trial.recruiter, effect.units + 2))


def _free_prisoner(trial, effect):
    trial.captive = trial.leaders(trial.side)[-1]
    trial.placed.add(trial.captive)
    trial.parts.append(prisoner(trial.captive))


def _open_gates(trial, effect):
    trial.gates = effect.spaces[0]
    trial.put(trial.leaders(trial.side)[0], 2, at=trial.gates)
    trial.put(trial.power(trial.enemy), 1, at=trial.gates, inside=True)


def _stay_behind(trial, effect):
    trial.wants[trial.enemy].update(junior=True, units=effect.units + 2)


GROUNDS = {
    **dict.fromkeys(
        ("advantage", "award", "discard", "draw", "embassy", "halt", "reinforce", "roll", "spy", "treaty", "turncoat"),
        _nothing,
    ),
    **dict.fromkeys(("blockade", "epidemic", "hunger", "press-siege", "resistance", "tower", "treachery"), _on_siege),
    **dict.fromkeys(("hardship", "lose-steps", "send-home"), _enemy_force),
    **dict.fromkeys(("assassinate", "illness"), _enemy_leader),
    **dict.fromkeys(("forbid", "modify"), _lasting),
    "activate": _activate,
    "depart": _depart,
    "free-prisoner": _free_prisoner,
    "garrison": _garrison,
    "levy": _levy,
    "open-gates": _open_gates,
    "replacements": _replacements,
    "sail": lambda trial, effect: _fleet(trial, trial.side),
    "stay-behind": _stay_behind,
    "vassal-move": lambda trial, effect: trial.put(trial.power(trial.side), effect.units + 1, at="tyana"),
}
