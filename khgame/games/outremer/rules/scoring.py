"""The final scoring, and what a campaign takes from it: outcomes, epithets and achievements."""

from collections.abc import Iterator, Sequence

from khgame.engine.frozen import evolve, frozen
from khgame.engine.log import total
from khgame.engine.result import Result
from khgame.engine.steps import Caption, argument
from khgame.engine.wording import listed
from khgame.games.outremer import card_text, words
from khgame.games.outremer.content.cards import Bull, OutcomeTier
from khgame.games.outremer.content.terms import SARACENS
from khgame.games.outremer.entries import BullShown, Noted, Scored
from khgame.games.outremer.pieces import Score
from khgame.games.outremer.rules import endings, epithets, gains, in_force
from khgame.games.outremer.rules.measures import guards_hold, measure, multiplier
from khgame.games.outremer.rules.steps import Automatic, Question
from khgame.games.outremer.state import OutremerState

FINALES = {"great_victory": "A great victory", "minor_victory": "A minor victory", "defeat": "A defeat"}


def conditions(state: OutremerState, seat: str, bull: Bull) -> tuple[int, int]:
    most = state.content.numbers.max_bull
    met = all(measure(state, seat, name) >= least for name, least in bull.a.if_.items())
    return min(bull.a.influence * met, most), min(
        measure(state, seat, bull.b.per) // bull.b.each * bull.b.influence, most
    )


def _counted_tier(bull: Bull, scored: int) -> OutcomeTier:
    return "high" if scored >= bull.b.high_from else "low"


def score(state: OutremerState, seat: str, with_bull: bool = True) -> Score:
    """As things stand."""
    content, realm = state.content, state.realms[seat]
    numbers, scenario = content.numbers, content.scenario
    levels = [numbers.end_by_level[state.cities[id].level - 1] for id in state.cities_of(seat)]
    cards = sum(scenario.buildings[id].influence for id in realm.buildings)
    cards += sum(scenario.tactics[id].influence for id in realm.tactics)
    for card in (*in_force.cards(state, seat, True), *(card for card, _ in in_force.in_slots(state, seat))):
        ending = (each for each in card.at.get("end", ()) if guards_hold(state, seat, each))
        cards += sum(each.gain["influence"] * multiplier(state, seat, each) for each in ending)
    parts = [
        ("influence", realm.influence),
        ("cities", sum(levels) if levels else numbers.landless_influence),
        ("holy lands", content.holy_land_score * measure(state, seat, "holy_lands")),
        ("cards", cards),
    ]
    if state.oaths:
        parts.append(("broken oaths", numbers.oath_broken * realm.tally.get("oaths_broken", 0)))
    if not (with_bull and seat in state.bulls):
        return Score(tuple(parts))
    bull = scenario.bulls[state.bulls[seat]]
    fixed, counted = conditions(state, seat, bull)
    outcome = _counted_tier(bull, counted) if counted > fixed else "a" if fixed else None
    return Score((*parts, ("bull", max(fixed, counted))), (fixed, counted), outcome)


def finale(state: OutremerState) -> str:
    united = sum(total(each.parts) for each in state.scores.values()) >= state.content.united_target(state.round)
    met = 0 if "defeated" in state.endings else united + ("zengi" in state.endings)
    return ("defeat", "minor_victory", "great_victory")[met]


def result(state: OutremerState) -> Result:
    content, totals = state.content, {seat: total(state.scores[seat].parts) for seat in state.content.seats}
    ended = f"It ended in round {state.round}, by {listed(words.ENDINGS[each] for each in state.endings)}."
    if content.cooperative:
        joint = f"The states scored {sum(totals.values())}, and needed {content.united_target(state.round)}."
        reason = f"{FINALES[outcome := finale(state)]}. {ended} {joint}" + " Zengi is still at large." * bool(
            state.zengi
        )
        return Result((), reason, defeat=True) if outcome == "defeat" else Result(content.seats, reason)
    wealth = {seat: measure(state, seat, "coins") + measure(state, seat, "goods") for seat in totals}
    scores = ", ".join(f"{seat.title()} {totals[seat]}" for seat in sorted(totals, key=lambda seat: -totals[seat]))
    tied = list(totals.values()).count(max(totals.values())) > 1
    reason = f"{ended} {scores}." + " A tie goes to the most coins and goods." * tied
    return Result.by_score({seat: (totals[seat], wealth[seat]) for seat in totals}, reason)


def winners(state: OutremerState) -> list[str]:
    """In initiative order. If all are level, all have won."""
    ended = result(state).with_ranks(state.content.seats)
    return [seat for seat in state.initiative if ended.ranks[seat] == 1 and not ended.defeat]


@frozen
class FinalScoring(Automatic):
    tag = "final-scoring"

    def run(self, state: OutremerState) -> None:
        content, state.phase = state.content, "scoring"
        state.record(Noted("scoring"))
        state.scores = {seat: score(state, seat) for seat in content.seats}
        for seat in state.initiative:
            state.reveal(BullShown(seat, state.bulls[seat]))
            state.record(Scored(seat, state.scores[seat]))
        state.push(Finish())
        if content.chronicle and content.scenario.next:
            won = winners(state)
            state.push(*(epithets.Reward(seat, seat in won) for seat in state.initiative))
        if content.chronicle:
            level = (
                seat
                for seat in state.initiative
                if min(state.scores[seat].conditions) == max(state.scores[seat].conditions) > 0
            )
            state.push(*map(PickOutcome, level))


@frozen
class PickOutcome(Question):
    tag = "pick-outcome"
    topic = "The chronicle"

    def _tier(self, state: OutremerState, option: str) -> OutcomeTier:
        bull = state.content.scenario.bulls[state.bulls[self.seat]]
        return "a" if argument(option) == "a" else _counted_tier(bull, state.scores[self.seat].conditions[1])

    def options(self, state: OutremerState) -> Sequence[str]:
        return "letter:a", "letter:b"

    def answer(self, state: OutremerState, choice: str) -> None:
        state.scores = {**state.scores, self.seat: evolve(state.scores[self.seat], outcome=self._tier(state, choice))}

    def prompt(self, state: OutremerState) -> str:
        return "Both conditions of your bull scored the same. Which outcome goes into the chronicle?"

    def caption(self, state: OutremerState, option: str) -> Caption:
        bull, tier = state.content.scenario.bulls[state.bulls[self.seat]], self._tier(state, option)
        return Caption(
            f"{bull.code(tier)}, for {bull.quality(tier).title()}",
            (words.sentence(card_text.of_outcome(bull.outcome(tier))),),
        )


def _achievements(state: OutremerState, seat: str, won: bool) -> Iterator[tuple[str, object]]:
    content, realm, score = state.content, state.realms[seat], state.scores[seat]
    cities, holy = measure(state, seat, "cities"), measure(state, seat, "holy_lands")
    troubled = {each for each in content.seats if any(slot.rebel for slot in state.realms[each].slots)}
    yield "unlimited-power", {(seat, "supremacy"), (seat, "sanctity")} <= set(endings.met_by(state))
    yield "emperor", cities >= 5
    yield "holy-see", holy >= 6
    yield "deus-vult", max(score.conditions) >= 12
    yield "dagger", won and not holy
    yield "beaten", won and realm.tally.get("lost", 0) >= 2
    yield "no-shelter", won and not cities
    yield "horse", won and state.rates_peaked
    yield "riches", state.rates and all(realm.goods.values())
    yield "guidelines", won and state.oaths and not realm.tally.get("oaths_kept")
    yield "burn", troubled == set(content.rivals[seat])
    yield "crescent-sets", won and content.cooperative and not state.cities_of(SARACENS)
    if chronicle := content.chronicle:
        cards, before = content.scenario.epithets, chronicle.qualities_of(content.players[seat], content.scenario)
        points = before.copy()
        points.update(cards[id].quality for id in state.awarded.get(seat, ()))
        points.update([content.scenario.bulls[state.bulls[seat]].quality(score.outcome)] if score.outcome else [])
        golden = sum(cards[id].metal == "gold" for id in realm.epithets)
        yield "legend", golden >= 3 and content.cooperative and finale(state) == "great_victory"
        yield "salt", max(before.values(), default=0) < 4 <= max(points.values(), default=0)


@frozen
class Finish(Automatic):
    tag = "finish"

    def run(self, state: OutremerState) -> None:
        scenario, won = state.content.scenario, winners(state)
        for seat in state.initiative:
            for achievement in [id for id, earned in _achievements(state, seat, seat in won) if earned]:
                gains.achieve(state, seat, achievement)
        for story in (getattr(scenario.finale, finale(state)) if scenario.finale else "", scenario.closing):
            if story:
                state.record(Noted("story", what=" ".join(story.split())))
        state.result = result(state)
