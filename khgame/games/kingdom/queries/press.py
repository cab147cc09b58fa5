"""A whole press of a siege in one answer: what is done at each step, and the chance that the place falls."""

from collections import Counter
from collections.abc import Iterator

from attrs import define

from khgame.engine.decision import Decision
from khgame.engine.game import Game
from khgame.games.kingdom.rules.siege import fortune_for
from khgame.games.kingdom.state import KingdomState

#: The assault is made at this chance or better.
WORTH_ASSAULTING = 0.5
_FACES = range(1, 7)
#: More dice than one choice rolls. What is left of them tells how many it did.
_SPARE_DICE = (1,) * 8
#: The odds are left unsaid if a scenario's own siege event rolls more dice than this at once.
_MOST_DICE = 3


class _TooManyDice(Exception):
    pass


@define
class PressOdds:
    #: That the place falls to this card, by assault or otherwise.
    falls: float = 0
    #: That it falls to the assault.
    stormed: float = 0


def assault_chance(decision: Decision) -> float:
    caption = decision.options[decision.ids.index("assault")].caption
    return next(iter(caption.odds[0].chances.values()))


def press_answer(decision: Decision) -> str:
    """How a whole press answers Fortunes of War and the assault."""
    if decision.kind == "fortunes":
        return "roll"
    return "assault" if assault_chance(decision) >= WORTH_ASSAULTING else "wait"


def press_odds(game: Game, option: str, space: str) -> PressOdds | None:
    """Every fall of the dice is played out, with the besieged playing no card and losses taken as suggested."""
    assert game.decision is not None
    side, odds = game.decision.seat, PressOdds()

    def follow(before: Game, choice: str, weight: float, dice: tuple[int, ...] = ()) -> None:
        for after, share in _outcomes(before, choice, dice):
            state: KingdomState = after.state
            decision, chance = after.decision, weight * share
            if state.holder[space] == side:
                odds.falls += chance
            elif decision is None or state.pressed != space or space not in state.sieges:
                continue
            elif decision.kind == "assault":
                success = assault_chance(decision)
                if press_answer(decision) == "assault":
                    odds.stormed += chance * success
                    odds.falls += chance * success
            elif decision.kind == "fortunes":
                for pair, count in _fortunes(state):
                    follow(after, "roll", chance * count / 36, pair)
            else:
                follow(after, "pass" if "pass" in decision.ids else decision.suggestion or decision.ids[0], chance)

    try:
        follow(game, option, 1)
    except _TooManyDice:
        return None
    return odds


def _fortunes(state: KingdomState) -> list[tuple[tuple[int, int], int]]:
    """One pair of dice for each row of Fortunes of War, with the number of pairs that give that row."""
    rows = {(one, other): fortune_for(state, one + other) for one in _FACES for other in _FACES}
    counts, pairs = Counter(rows.values()), {row: pair for pair, row in rows.items()}
    return [(pairs[row], count) for row, count in counts.items()]


def _outcomes(game: Game, choice: str, dice: tuple[int, ...], more: int = 0) -> Iterator[tuple[Game, float]]:
    """The game after a choice, for each fall of the dice that it rolls after `dice`, with its chance."""
    loaded = game.state.clone()
    loaded.script = (*dice, *_SPARE_DICE)
    after = Game(game.rules, loaded)
    after.choose(choice)
    state: KingdomState = after.state
    # Dice that are rolled once the action is over, such as winter's, have no bearing on it.
    if len(state.script) >= len(_SPARE_DICE) or (len(dice) >= _MOST_DICE and state.pressed is None):
        yield after, 6.0**-more
    elif more == _MOST_DICE:
        raise _TooManyDice
    else:
        for face in _FACES:
            yield from _outcomes(game, choice, (*dice, face), more + 1)
