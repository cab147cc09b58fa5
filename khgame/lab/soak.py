"""Runs the conformance checker over many games, and over every way that a scenario can start."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from attrs import Factory

from khgame import catalog
from khgame.engine.frozen import frozen
from khgame.lab.conformance import Depth, Report, check_game

DEPTHS = {"full": Depth(), "invariants": Depth(0, 0), "light": Depth(0, 0, 0.05)}


@frozen
class Start:
    scenario: str
    options: Mapping[str, str] = Factory(dict)
    staging: str | None = None

    @property
    def name(self) -> str:
        options = (f"{name}={value}" for name, value in self.options.items())
        return " ".join(filter(None, (self.scenario, self.staging, *options)))


def starts(scenario: str) -> Iterator[Start]:
    """The scenario as it comes, with each way into its late game, and with each optional rule."""
    rules, content = catalog.open_scenario(scenario)
    yield Start(scenario)
    for staging in rules.late_starts(content):
        yield Start(scenario, staging=staging)
    for name, setting in rules.synopsis(content).settings.items():
        if setting.bid_for is None:
            yield from (Start(scenario, {name: value}) for value in setting.values if value != setting.default)


def check(start: Start, depth: Depth, failures: Path | None, seed: int) -> Report:
    game = catalog.new_game(start.scenario, seed, start.options)
    stage = game.rules.late_starts(game.content)[start.staging] if start.staging else None
    return check_game(game, seed, depth, failures, stage)
