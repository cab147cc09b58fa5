"""Plain output for commands that draw no screen."""

import json
import shutil
import textwrap
from collections.abc import Iterable
from typing import Any

from khgame.engine.ruleset import Section
from khgame.engine.text import printable_lines


def plain(text: str) -> str:
    """With nothing in it that could drive a terminal, as a file's name might."""
    return printable_lines(text)


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def print_sections(sections: Iterable[Section]) -> None:
    width = min(shutil.get_terminal_size().columns, 110)
    blocks = []
    for section in sections:
        paragraphs = (
            textwrap.fill(each, max(width, 20), initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)
            for each in section.paragraphs
        )
        blocks.append("\n".join((section.title, *paragraphs)))
    print(plain("\n\n".join(blocks)))
