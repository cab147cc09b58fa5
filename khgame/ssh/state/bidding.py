"""Sealed bids for a side, in a scenario that has a rule to bid with."""

import secrets

from attrs import evolve

from khgame import catalog
from khgame.engine.errors import KhgameError
from khgame.engine.game import Game
from khgame.engine.ruleset import Setting
from khgame.ssh.state.players import Players
from khgame.ssh.state.records import Auction, ChatMessage, Record, SeatHolder


def setting_of(auction: Auction) -> Setting:
    setting = catalog.synopsis(auction.scenario, auction.options).settings.get(auction.setting)
    if setting is None or not setting.bid_for or auction.bid not in setting.values:
        raise KhgameError("The scenario has changed since the first bid was made. That game must be set up again.")
    return setting


def settled(record: Record, second: str, bid: str, players: Players) -> tuple[Game, Record]:
    """The game, dealt anew with the winning bid, and its record, once the `second` player has bid."""
    auction, (first,) = record.auction, record.keys
    assert auction is not None
    setting, bids = setting_of(auction), {first: auction.bid, second: bid}
    earliest = min(bids.values(), key=setting.values.index)
    tied = [key for key, each in bids.items() if each == earliest]
    winner = secrets.choice(tied)
    (loser,) = bids.keys() - {winner}
    game = catalog.new_game(auction.scenario, None, {**auction.options, auction.setting: earliest})
    places = {seat: SeatHolder("taken", winner if seat == setting.bid_for else loser) for seat in game.seats}
    told = ", ".join(f"{players.name(key)} bid {each}" for key, each in bids.items())
    told += f". {players.name(winner)} takes the {(setting.bid_for or '').title()} side"
    told += ", on the toss of a coin." if len(tied) > 1 else "."
    return game, evolve(record, places=places, auction=None, chat=(ChatMessage("", told),))
