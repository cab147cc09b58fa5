"""The cards of a chapter that trial games should see in action: those that did not come with the game."""

from collections.abc import Iterator

from attrs import evolve

from khgame.engine.trials import Part, changed
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.cards import SaracenCard, Tactic
from khgame.games.outremer.content.effects import Effect
from khgame.games.outremer.content.scenario import Scenario, kind_in


def parts(content: Content, usual: Scenario) -> Iterator[Part]:
    scenario = content.scenario
    for kind in sorted({kind_in(deck) for deck in scenario.decks} - {"bulls"}):
        for id, card in changed(scenario.cards(kind), usual.cards(kind)).items():
            muted = evolve(card, effects=())
            if isinstance(muted, Tactic | SaracenCard):
                muted = evolve(muted, top=Effect(), bottom=Effect())
            if muted != card:
                without = evolve(scenario, **{kind: {**scenario.cards(kind), id: muted}})  # type: ignore[arg-type]
                yield Part(f"{kind}.{id}: {card.name!r} never did anything", evolve(content, scenario=without))
