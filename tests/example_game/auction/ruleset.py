"""The auction, as the engine sees it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from khgame.engine.errors import DataError
from khgame.engine.files import read_toml
from khgame.engine.loading import strict
from khgame.engine.ruleset import Ruleset, Setting, Synopsis, settle_options

from . import GAME
from .rules import Automatic, NextLot, Question, SaleEntry
from .state import Room, Sale, Terms

_SETTINGS = {"bidders": Setting("Bidders", "How many seats there are.", ("3", "4"), "3")}


class Auction(Ruleset[Terms, Sale]):
    info = GAME
    content_type = Terms
    state_type = Sale
    step_families = (Automatic, Question)
    entry_family = SaleEntry
    chapter_name = "round"

    def read(self, path: Path, options: Mapping[str, object]) -> Terms:
        data = {**read_toml(path), "bidders": int(settle_options(_SETTINGS, options)["bidders"])}
        terms = strict.structure(self.converter, data, Terms, str(path), DataError)
        if problems := list(self.content_problems(terms)):
            raise DataError(strict.report(str(path), problems))
        return terms

    def content_problems(self, content: Terms) -> Iterable[str]:
        if not (1 <= content.rounds <= 20 and 0 <= content.coins <= 20 and content.bidders in (3, 4)):
            yield "a sale has 1 to 20 rounds, at most 20 coins a seat, and 3 or 4 bidders"

    def synopsis(self, content: Terms) -> Synopsis:
        about = "Bid unseen for each lot. Every bid is spent, and the highest takes the lot."
        sides = dict.fromkeys(content.seats, "")
        return Synopsis("sale", self.id, "A sale", "", f"{content.rounds} lots", about, sides, _SETTINGS)

    def seats(self, content: Terms) -> tuple[str, ...]:
        return content.seats

    def start(self, content: Terms, key: str) -> Sale:
        state = Sale(key=key, coins=dict.fromkeys(content.seats, content.coins), won=dict.fromkeys(content.seats, 0))
        state.content = content
        state.push(NextLot())
        return state

    def position(self, state: Sale, seat: str | None) -> Room:
        return Room(
            state.round, state.lot, state.coins, state.won, tuple(sorted(state.bids)), state.bids.get(seat or "")
        )

    def redeal(self, state: Sale, seat: str | None) -> None:
        bids = sorted(state.bids.items())
        state.bids = {each: bid if each == seat else state.pick(state.coins[each] + 1) for each, bid in bids}

    def has_secrets(self, state: Sale, seat: str | None) -> bool:
        return any(each != seat and state.coins[each] for each in state.bids)

    def chapter(self, state: Sale) -> str:
        return f"Round {state.round}"

    def faults(self, state: Sale) -> Iterable[str]:
        return [f"{seat} is in debt" for seat, coins in state.coins.items() if coins < 0]
