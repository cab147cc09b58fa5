"""Markdown as rows: paragraphs, headings, lists, quotations, code and tables, parsed by markdown-it-py."""

from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node
from rich.cells import cell_len, chop_cells

from khgame.engine.frozen import frozen
from khgame.tui.kit.text import BLANK, FAINT, STRONG, TEXT, Row, Span, column, indented, printable, rule, wrap


@frozen
class Chapter:
    source: str
    blocks: Sequence[Node]

    def rows(self, width: int) -> list[Row]:
        return _blocks(self.blocks, width)


def chapters(text: str) -> dict[str, Chapter]:
    """What stands under each second-level heading."""
    blocks = Node(MarkdownIt("commonmark", {"html": False}).enable("table").parse(text)).children
    lines = text.split("\n")
    starts = [index for index, block in enumerate(blocks) if block.tag == "h2"]
    found = {}
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        body = blocks[start + 1 : end]
        spans = [block.map for block in body if block.map]
        found[_plain(blocks[start])] = Chapter("\n".join(lines[spans[0][0] : spans[-1][1]]) if spans else "", body)
    return found


def _plain(node: Node) -> str:
    """The words of a node, without emphasis or the targets of links."""
    if node.type in ("softbreak", "hardbreak"):
        return " "
    return "".join(map(_plain, node.children)) if node.children else node.content if node.token else ""


def _blocks(blocks: Sequence[Node], width: int, spaced: bool = True) -> list[Row]:
    rows: list[Row] = []
    for block in blocks:
        if rows and spaced:
            rows.append(BLANK)
        rows += _block(block, width)
    return rows


def _block(block: Node, width: int) -> Iterator[Row]:
    match block.type:
        case "bullet_list" | "ordered_list":
            for number, item in enumerate(block.children, int(block.attrs.get("start", 1))):
                sign = f"{number}. " if block.type == "ordered_list" else "· "
                for index, row in enumerate(_blocks(item.children, width - len(sign), spaced=False)):
                    yield (Span(" " * len(sign) if index else sign, FAINT), *row)
        case "blockquote":
            yield from ((Span("│ ", FAINT), *row) for row in _blocks(block.children, width - 2))
        case "fence" | "code_block":
            for line in block.content.splitlines():
                yield from ((Span(part),) for part in chop_cells(printable(line), max(width, 2)) or [""])
        case "table":
            yield from _table(
                [[_plain(cell) for cell in row.children] for part in block.children for row in part.children], width
            )
        case "hr":
            yield rule("", width)
        case _:
            yield from wrap(_plain(block), width, STRONG if block.type == "heading" else TEXT)


def _table(table: Sequence[Sequence[str]], width: int) -> Iterator[Row]:
    """In columns if they fit, and otherwise a paragraph for each row."""
    head, *body = table
    widths = [max(map(cell_len, cells)) + 2 for cells in zip(*table, strict=True)]
    if sum(widths) <= width:
        for cells in table:
            yield (Span("".join(map(column, cells, widths)), STRONG if cells is head else TEXT),)
        return
    for first, *rest in body:
        yield from wrap(first, width, STRONG)
        for name, cell in zip(head[1:], rest, strict=True):
            yield from indented(f"{name}: {cell}" if len(rest) > 1 else cell, width, TEXT)
