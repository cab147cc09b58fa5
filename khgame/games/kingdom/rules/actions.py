"""One side's action in a round: a card, and one use of it."""

from collections.abc import Sequence

from khgame.engine.frozen import frozen
from khgame.engine.odds import Odds
from khgame.engine.steps import Caption, Refusal, argument, verb
from khgame.engine.wording import plural
from khgame.games.kingdom.content.cards import Card
from khgame.games.kingdom.content.terms import SIDES
from khgame.games.kingdom.entries import Noted
from khgame.games.kingdom.rules import activation, bonuses, diplomacy, hands, sailing, siege, victory
from khgame.games.kingdom.rules.assault import why_no_assault
from khgame.games.kingdom.rules.movement import errand_goals
from khgame.games.kingdom.rules.preview import told, trial_copy
from khgame.games.kingdom.rules.steps import Automatic, CallHook, Question, choosing_a_card
from khgame.games.kingdom.rules.vassals import PickVassal, has_vassals
from khgame.games.kingdom.state import KingdomState, Unrevealed
from khgame.games.kingdom.words import percent, place_list


def card_play(state: KingdomState, side: str) -> "CardPlay":
    """The first question of an action. The size of a hand is no secret, so a last card chooses itself."""
    hand = state.hands[side]
    return _CHOOSE_CARD[side] if len(hand) > 1 else ChooseUse(side, hand[0])


@frozen
class Action(Automatic):
    tag = "action"
    side: str

    def run(self, state: KingdomState) -> None:
        if state.hands[self.side]:
            state.active = self.side
            state.stack += END_ACTION, card_play(state, self.side)  # the last comes first
        else:
            state.record(Noted("no-card", self.side))


@frozen
class EndAction(Automatic):
    tag = "end-action"

    def run(self, state: KingdomState) -> None:
        hands.reveal(state)
        state.active = state.played = state.pressed = None
        state.marched = ()
        if state.bonuses:
            bonuses.expire(state, "action", "battle")
        victory.check_sudden_victory(state)
        if state.content.hooks["action_ends"]:
            state.push(CallHook("action_ends"))


END_ACTION = EndAction()
ACTIONS = {side: Action(side) for side in SIDES}


@frozen
class CardPlay(Question):
    """Choosing a card, and its use. To the other side they look alike."""

    private = True
    topic = "Playing a card"

    def public_prompt(self, state: KingdomState) -> str:
        return choosing_a_card(self.seat)


def playable(state: KingdomState, side: str) -> Sequence[str]:
    """The hand; or, when a leader must go somewhere at the first opportunity, the cards that could send one."""
    hand = state.hands[side]
    if not state.content.hooks["errand"] or not errand_goals(state, side):
        return hand
    return [id for id in hand if activation.bound_leaders(state, side, state.content.cards[id].ops)] or hand


def _errand_text(state: KingdomState, side: str) -> str:
    return f"A leader must first go to {place_list(state.content, errand_goals(state, side), 'or')}"


@frozen
class ChooseCard(CardPlay):
    tag = "card"

    def options(self, state: KingdomState) -> Sequence[str]:
        options = []
        for card in playable(state, self.seat):
            options.append("card:" + card)
        return options

    def refusals(self, state: KingdomState) -> Sequence[Refusal]:
        cards, allowed = state.content.cards, playable(state, self.seat)
        reason = f"{_errand_text(state, self.seat)}, and this card can activate none who could"
        return [Refusal(cards[id].name, reason) for id in state.hands[self.seat] if id not in allowed]

    def answer(self, state: KingdomState, choice: str) -> None:
        state.stack.append(ChooseUse(self.seat, argument(choice)))

    def prompt(self, state: KingdomState) -> str:
        return f"Round {state.round}: play which card?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        id = argument(option)
        card = state.content.cards[id]
        return Caption(f"{card.name} [{card.ops}]", (card.text(state.content),), card=id)


_CHOOSE_CARD = {side: ChooseCard(side) for side in SIDES}


def uses(state: KingdomState, side: str, id: str) -> list[str]:
    """What a card could be played for."""
    content, options = state.content, []
    card = content.cards[id]
    bound = content.hooks["errand"] and activation.bound_leaders(state, side, card.ops)
    for leader in bound or activation.ready_leaders(state, side, card.ops):
        options.append("activate:" + leader)
    if bound:
        return options
    if state.sieges:
        options += ["press:" + space for space in siege.sieges_of(state, side)]
    if hands.may_play_event(state, side, id, "action"):
        options.append("event")
    if card.ops >= content.house.sail_ops:
        for port in sailing.departures(state, side):
            options.append("sail:" + port)
    if card.envoy:
        options += ["envoy:" + power for power in diplomacy.courtable(state, side)]
    if has_vassals(state, side):
        options.append("vassals")
    options.append("pass")
    return options


def press_caption(state: KingdomState, side: str, space: str, ops: int, siege_event: str | None) -> Caption:
    content, works = state.content, state.sieges[space]
    lines = [f"Resistance {works.resistance}" + (", blockaded" if works.blockade else "")]
    if siege_event is not None and (event := content.siege_events[siege_event]).by == "besieger":
        lines.append(f"{event.name}: {event.text(content)}")
    if reason := why_no_assault(state, side, space, ops):
        lines.append(f"No assault as things stand. {reason}")
    preview = told(*lines)
    if siege.may_try_blockade(state, space) and not content.board.spaces[space].port:
        preview += siege.blockade_preview(state, side, space)
    return preview.caption(f"Press the siege of {content.place(space)}", space)


def _skipped(state: KingdomState, side: str, card: Card) -> list[str]:
    """A warning for each part of an event that can do nothing as things stand."""
    idle = (effect for effect in card.effects if effect.if_able and not effect.possible(state, side))
    return [f"! {each.why_not(state) or 'No effect as things stand'}: {each.text(state.content)}" for each in idle]


def event_caption(state: KingdomState, side: str, card: Card) -> Caption:
    """With the odds of the first thing that the event does, once any bonuses before that are granted."""
    trial, chances = trial_copy(state), list[Caption]()
    for effect in card.effects:
        if effect.possible(trial, side):
            if (chances := list(effect.chances(trial, side))) or not effect.silent:
                break
            effect.apply(trial, side, card.name)
            if trial.stack:
                break
    text = card.text(state.content), *_skipped(state, side, card)
    if not chances:
        return Caption("Play the event", text)
    figures = {each.odds[0].chances["success"] for each in chances}
    odds = Odds(
        {"success": max(figures)}, tuple(roll for each in chances for roll in each.odds[0].rolls), stage="event"
    )
    unsafe = all(each.unsafe for each in chances)
    if len(figures) > 1:
        return Caption("Play the event", (*(each.label for each in chances), *text), unsafe=unsafe, odds=(odds,))
    more = chances[0].details if len(chances) == 1 else ()
    return Caption(f"Play the event: {percent(max(figures))}", (*text, *more), unsafe=unsafe, odds=(odds,))


@frozen
class ChooseUse(CardPlay):
    tag = "use"
    card: str

    def options(self, state: KingdomState) -> Sequence[str]:
        return uses(state, self.seat, self.card)

    def answer(self, state: KingdomState, choice: str) -> None:
        side, card = self.seat, state.content.cards[self.card]
        use, _, target = choice.partition(":")
        state.unrevealed = Unrevealed(self.card, use, len(state.bonuses))
        if use == "activate":
            activation.activate(state, side, target)
        elif use == "press":
            hands.reveal(state)
            siege.press(state, side, target, card.ops, card.siege)
        elif use == "event":
            hands.resolve(state, side, card.name, card.effects)
        elif use == "sail":
            sailing.sail(state, side, target, state.content.house.units_by_sea)
        elif use == "envoy":
            state.push(diplomacy.Embassy(side, target))
        elif use == "vassals":
            state.stack.append(PickVassal(side, card.ops))

    def is_for_people(self, state: KingdomState, option: str) -> bool:
        return option == "event" and state.content.cards[self.card].by_hand

    def prompt(self, state: KingdomState) -> str:
        card = state.content.cards[self.card]
        return f"Use {card.name} [{card.ops}] for what?"

    def caption(self, state: KingdomState, option: str) -> Caption:
        side, card = self.seat, state.content.cards[self.card]
        use, target = verb(option), argument(option)
        if use == "activate":
            return activation.activation_caption(state, target)
        if use == "press":
            return press_caption(state, side, target, card.ops, card.siege)
        if use == "event":
            return event_caption(state, side, card)
        if use == "sail":
            return sailing.departure_caption(state, side, target)
        if use == "envoy":
            return diplomacy.embassy_caption(state, side, target)
        if use == "vassals":
            return Caption(f"Vassal move: up to {plural(card.ops, 'unit')}")
        return Caption("Pass", ("The card is discarded",), unsafe=len(self.options(state)) > 1)

    def refusals(self, state: KingdomState) -> Sequence[Refusal]:
        content, side, card = state.content, self.seat, state.content.cards[self.card]
        if activation.bound_leaders(state, side, card.ops):
            return [Refusal("Any other use", _errand_text(state, side))]
        offered = {verb(option) for option in self.options(state)}
        refused = list(activation.unready_leaders(state, side, card.ops))
        if "event" not in offered:
            refused.append(Refusal("Play the event", hands.why_no_event(state, side, self.card, "action")))
        if "press" not in offered and any(each.besieger == side for each in state.sieges.values()):
            refused.append(Refusal("Press a siege", f"{bonuses.forbidden(state, side, 'attacking')} forbids it"))
        if "sail" not in offered:
            able = sailing.departures(state, side)
            reason = f"It takes {content.house.sail_ops} OPs" if able else "No leader of yours can sail now"
            refused.append(Refusal("Sail", reason))
        table = diplomacy.in_table(state, side)
        if table and not card.envoy:
            refused.append(Refusal("Diplomacy", "The card has no envoy mark"))
        elif table:
            for power in table:
                if (why := diplomacy.why_no_embassy(state, side, power)) and state.alignment[power] != side:
                    refused.append(Refusal(f"Court {content.powers[power].name}", why))
        return refused
