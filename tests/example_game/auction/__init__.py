"""The smallest whole game: three or four seats, sealed bids, no cards, no map and no screen code.

Each round every seat secretly bids some of its coins for a lot whose worth is rolled. The bids are shown
together, the highest takes the lot, and all bids are spent. Whoever has bought the most worth wins.
"""

from pathlib import Path

from khgame.engine.game_info import GameInfo, scenario_files

GAME = GameInfo(
    id="auction",
    title="Auction",
    scenarios=scenario_files(Path(__file__).parent),
    ruleset=f"{__name__}.ruleset:Auction",
)
