"""Dealing afresh all that a seat cannot know."""

from collections.abc import Iterable

from khgame.engine.frozen import evolve
from khgame.engine.steps import arguments
from khgame.games.outremer.rules import decks, planning, setup
from khgame.games.outremer.state import OutremerState
from khgame.games.outremer.view import HOME

#: A plan that is dealt for a rival has about as many tokens as a player's would.
_USUAL_TOKENS = 2, 3


def bulls_are_open(state: OutremerState) -> bool:
    return state.content.cooperative or bool(state.scores)


def has_secrets(state: OutremerState, seat: str | None) -> bool:
    others = [each for each in state.content.seats if each != seat]
    hidden_bull = not bulls_are_open(state) and any(each in state.bulls for each in others)
    unseen = any(_lottery(state, name) for name in state.decks)
    return (
        hidden_bull
        or unseen
        or any(len(setup.keepings(state.dealt[each])) > 1 for each in others if each in state.dealt)
    )


def _lottery(state: OutremerState, name: str) -> list[str]:
    """The cards of a pile that might as well have been among those that sit out."""
    scenario, deck = state.content.scenario, state.decks[name]
    parts = scenario.decks[name] if deck.unseen else ()  # type: ignore[index]
    drawn_from = {id for part in parts if part.take for id in scenario.cards_in(name, part)}
    return [id for id in deck.pile if id in drawn_from]


def _draw(state: OutremerState, name: str, like: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(decks.draw(state, name) for _ in like))


def redeal(state: OutremerState, seat: str | None) -> None:
    others = [each for each in state.content.seats if each != seat]
    for name in sorted(state.decks):
        if state.decks[name].top:
            state.decks = {**state.decks, name: evolve(state.decks[name], top=())}
        if lottery := _lottery(state, name):
            deck = state.decks[name]
            pool = sorted((*lottery, *deck.unseen))
            kept = decks.sample(state, pool, len(lottery))
            for id in kept:
                pool.remove(id)
            pile = sorted([*(id for id in deck.pile if id not in lottery), *kept])
            state.decks = {**state.decks, name: evolve(deck, pile=tuple(pile), unseen=tuple(pool))}
    _redeal_cards(state, others)
    if state.peeked and seat != state.peeker:
        state.peeked = tuple(decks.sample(state, state.tokens_left, len(state.peeked)))
    state.sealed = {**state.sealed, **{each: _answer(state, each) for each in others if each in state.sealed}}


def _redeal_cards(state: OutremerState, others: list[str]) -> None:
    bulls = [] if bulls_are_open(state) else [each for each in others if each in state.bulls]
    passed = [each for each in others if each in state.passed_over]
    dealt = {each: state.dealt[each] for each in others if each in state.dealt}
    drawn = {each: [id for id in cards.governors if id != cards.handed] for each, cards in dealt.items()}
    shares = {
        at: step for at, step in enumerate(state.stack) if isinstance(step, setup.HandOut) and step.seat in others
    }
    hands = [each for each in others if each in state.oaths]

    decks.shuffle_in(
        state, "bulls", *map(state.bulls.__getitem__, bulls), *(id for each in dealt.values() for id in each.bulls)
    )
    decks.shuffle_in(
        state, "governors", *map(state.passed_over.__getitem__, passed), *(id for ids in drawn.values() for id in ids)
    )
    decks.shuffle_in(state, "governors", *(id for step in shares.values() for id in step.governors))
    decks.shuffle_in(state, "oaths", *(id for each in hands for id in state.oaths[each]))

    state.bulls = {**state.bulls, **{each: decks.draw(state, "bulls") for each in bulls}}
    state.passed_over = {**state.passed_over, **{each: decks.draw(state, "governors") for each in passed}}
    state.oaths = {**state.oaths, **{each: _draw(state, "oaths", state.oaths[each]) for each in hands}}
    for at, step in shares.items():
        state.stack[at] = evolve(step, governors=_draw(state, "governors", step.governors))
    for each, cards in dealt.items():
        governors = sorted((*_draw(state, "governors", drawn[each]), *[cards.handed] * bool(cards.handed)))
        state.dealt = {
            **state.dealt,
            each: evolve(cards, bulls=_draw(state, "bulls", cards.bulls), governors=tuple(governors)),
        }


def _answer(state: OutremerState, seat: str) -> tuple[str, ...]:
    """Any answer that the seat could have sealed."""
    if state.dealt:
        answers = setup.keepings(state.dealt[seat])
    elif state.phase == "planning":
        answers = [tuple(arguments(plan)) for plan in planning.Plan(seat).options(state)]
        answers = [each for each in answers if len(each) - each.count(HOME) in _USUAL_TOKENS] or answers
    else:
        answers = [(id,) for id in ("", *state.oaths[seat])]
    return answers[state.pick(len(answers))]
