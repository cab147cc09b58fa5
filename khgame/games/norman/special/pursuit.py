"""The special rule by which men pursue a beaten enemy off the map."""

from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import Factory

from khgame.engine.frozen import frozen
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.charts import Kind
from khgame.games.norman.content.hooks import Special
from khgame.games.norman.content.terms import ArmyId, BattleId, Target
from khgame.games.norman.entries import LOSS, Noted
from khgame.games.norman.rules import command, leaders, melee, results
from khgame.games.norman.rules.odds import named
from khgame.games.norman.rules.steps import Check
from khgame.games.norman.state import NormanState


@frozen
class Impetuous(Special):
    """The Royalists at Lewes."""

    tag = "impetuous"
    army: ArmyId
    #: A unit pursues on this roll or less.
    pursues: Target
    #: Battles with a number of their own. Only their leaders' charisma holds a unit back.
    battles: Mapping[BattleId, Target] = Factory(dict)
    who: Literal["mounted", "foot", "all"] = "mounted"

    def drives(self, kind: Kind) -> bool:
        return bool(kind.attacks) and self.who in ("all", "mounted" if kind.mounted else "foot")

    def text(self, content: Content) -> str:
        who = "units" if self.who == "all" else f"{self.who} units"
        own = "".join(f", or {roll} in {content.battles[id].name}'s Battle" for id, roll in self.battles.items())
        return (
            f"{self.army.title()} {who} that retire or eliminate an enemy pursue it off the map on a roll of"
            f" {self.pursues} or less{own}. The size of its present defence is added to the die. The enemy is"
            " eliminated; the pursuer, and any leader with it, leave at no cost in flight points."
        )

    def pursuit(self, state: NormanState, unit: str) -> Check | None:
        piece = state.content.pieces[unit]
        if piece.seat != self.army or not self.drives(state.kind(unit)):
            return None
        leaders = command.leaders_fighting(state, state.units[unit].hex)
        steadied = piece.battle in self.battles and piece.battle in leaders
        charisma = command.leader(state, piece.battle).charisma * steadied
        modifiers = named(("defence", abs(melee.defence(state, unit))), ("leader", charisma))
        subject = f"{unit} in round {state.round}"
        return Check("pursuit", subject, self.battles.get(piece.battle, self.pursues), modifiers)

    def routed(self, state: NormanState, attackers: Sequence[str], defender: str) -> None:
        for id in attackers:
            if not (hex := state.units[id].hex) or not (check := self.pursuit(state, id)):
                continue
            told = (
                f"{state.name(id)} sees them run: it pursues off the map",
                f"{state.name(id)} sees them run: it holds",
            )
            if not check.make(state, self.army, told, hex):
                continue
            if state.units[defender].status == "retired":
                state.record(Noted(self.army, f"{state.name(defender)} is ridden down, and eliminated", weight=LOSS))
                results.remove(state, defender, "eliminated")
            for battle in command.leaders_fighting(state, hex):
                leaders.lose(state, battle, "rides off in pursuit")
            results.remove(state, id, "pursuing")
