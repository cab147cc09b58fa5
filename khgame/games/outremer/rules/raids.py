"""The Saracens' raids."""

from khgame.engine.frozen import evolve, frozen
from khgame.engine.wording import listed
from khgame.games.outremer.content.terms import SARACENS
from khgame.games.outremer.entries import Noted, RaidJudged, ZengiLed
from khgame.games.outremer.pieces import Raid
from khgame.games.outremer.rules import battle, decks, effects, gains, retreats, threat, zengi
from khgame.games.outremer.rules.steps import Automatic
from khgame.games.outremer.state import OutremerState


def show_token(state: OutremerState) -> None:
    if not state.tokens_left or state.last_round:
        return
    (state.token,) = state.peeked[:1] or decks.sample(state, state.tokens_left, 1)
    state.peeked, state.tokens_left = state.peeked[1:], decks.without(state.tokens_left, state.token)
    state.token_round = state.round + 1
    state.reveal(Noted("token", what=listed(state.content.scenario.raid_tokens[state.token])))


@frozen
class Reinforce(Automatic):
    """The token's units come, and then every raid's target and power is fixed."""

    tag = "reinforce"

    def run(self, state: OutremerState) -> None:
        state.cities, state.phase = threat.reinforced(state), "raids"
        state.record(Noted("reinforced", what=listed(state.content.scenario.raid_tokens[state.token], "or")))
        held = [id for id in state.content.sites if state.cities[id].holder and threat.base_power(state)]
        struck = ((id, threat.raiders(state, state.cities, id)) for id in held)
        state.push(*(BeginRaid(id, raiders) for id, raiders in struck if raiders is not None), AfterRaids())


@frozen
class BeginRaid(Automatic):
    tag = "begin-raid"
    city: str
    raiders: int

    def run(self, state: OutremerState) -> None:
        state.raid = Raid(self.city, zengi=state.zengi in state.content.linked[self.city])
        state.push(JudgeRaid(self.raiders))
        if state.raid.zengi:
            card = battle.turn_commander_card(state)
            state.record(Noted("zengi-joins", city=self.city))
            state.record(ZengiLed(card, True))
            state.push(effects.Resolve(state.content.scenario.commander[card].top, SARACENS, "Zengi"))


@frozen
class JudgeRaid(Automatic):
    tag = "judge-raid"
    raiders: int

    def run(self, state: OutremerState) -> None:
        raid, state.raid, numbers = state.raid, None, state.content.numbers
        assert raid is not None
        city, sums = state.cities[raid.city], threat.threat(state, raid.city, self.raiders)
        sums = evolve(sums, power=(*sums.power, ("Zengi", raid.extra)))
        state.record(RaidJudged(city.holder, raid.city, sums.power, sums.defence, sums.margin >= 0))
        if sums.margin >= 0:
            gains.disband(state, raid.city, numbers.hold_losses)
            effects.fire(state, city.holder, "hold")
            return
        if sums.margin + dict(sums.power)["unrest"] >= 0 and city.stirred_by != city.holder:
            gains.achieve(state, city.stirred_by, "et-tu")
        battle.change_hands(state, raid.city, SARACENS, numbers.raid_garrison)
        retreats.retreat(state, city.holder, raid.city, city.units, city.holder)
        if raid.zengi:
            zengi.move(state, raid.city)


@frozen
class AfterRaids(Automatic):
    tag = "after-raids"

    def run(self, state: OutremerState) -> None:
        for id in state.content.sites:
            if state.cities[id].unrest:
                state.change_city(id, unrest=0, stirred_by="")
