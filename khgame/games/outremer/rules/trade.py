"""The trade rates of The Merchants of the Levant."""

from collections.abc import Mapping

from khgame.games.outremer.content.terms import COLOURS, HIGHEST_RATE, Colour
from khgame.games.outremer.entries import Noted
from khgame.games.outremer.state import OutremerState


def _set(state: OutremerState, rates: Mapping[Colour, int]) -> None:
    if rates != state.rates:
        state.record(Noted("rates", what=", ".join(f"{colour} {rates[colour]}" for colour in COLOURS)))
    state.rates = rates
    state.rates_peaked |= min(rates.values()) == HIGHEST_RATE


def change_rates(state: OutremerState, changes: Mapping[Colour, int]) -> None:
    if state.rates:
        _set(state, {each: min(max(state.rates[each] + changes.get(each, 0), 1), HIGHEST_RATE) for each in COLOURS})


def coming_rates(state: OutremerState) -> dict[Colour, int]:
    """From the coins that are in the slots, and those that the automa tokens will add."""
    numbers = state.content.numbers
    automa = [numbers.order_goods[order] for order in state.automa]
    spent = {each: state.traded.get(each, 0) + numbers.automa_trade_coins * automa.count(each) for each in COLOURS}
    return {each: 1 + sum(spent[each] >= least for least in numbers.trade_rates) for each in COLOURS}


def reset_rates(state: OutremerState) -> None:
    if state.rates:
        _set(state, coming_rates(state))
        state.traded = {}
