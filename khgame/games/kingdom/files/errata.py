"""The deck and the board, as a new errata file has them."""

from typing import Any

from cattrs import Converter

from khgame.games.kingdom.content.board import Board
from khgame.games.kingdom.files import authoring, loading


def own_data() -> dict[str, Any]:
    """The cards come first, and how the spaces are drawn is left out."""
    data: dict[str, Any] = authoring.shipped_document().plain()
    for space in data["spaces"].values():
        del space["drawing"]
    return {"card": data["card"]} | data


def links(converter: Converter) -> str:
    rows = (
        f'    # {{ between = ["{link.between[0]}", "{link.between[1]}"], kind = "{link.kind}" }},\n'
        for link in loading.shipped(converter, "board.toml", Board).links
    )
    return (
        "# To change a link, take the # from its line and give it another kind: road, pass, crossing, or none.\n"
        f"# A new link is a new line.\nlinks = [\n{''.join(rows)}]\n"
    )
