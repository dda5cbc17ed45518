"""Shell text, the place of each character, and its statements by tree-sitter-bash."""

from __future__ import annotations

import re
import time
from bisect import bisect_right
from collections.abc import Callable

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from composer.base.errors import InputError
from composer.base.files import read_file
from composer.base.findings import Position
from composer.command.script.limits import MAX_PARSE_SECONDS, MAX_SCRIPT_BYTES, past_limit

# The grammar gives the statements, and words.py the words in them. The grammar splits some valid
# words ($a/$b.yaml) and loses its way in others, so it gets a copy with those made plain.
_PLAIN = re.compile(r"\$(?=\w)|\$\{[^{}\"'`()\n]{0,200}\}|[^\x01-\x7f]")
_BLANK = re.compile(r"`#[^`\n]{0,500}`|\btime(?= +[{(])")
# After `a=1 b=2` the grammar looks for a command on the next line, so the two are made one.
_ASSIGNMENTS = re.compile(
    r"""((?<![\w=])\w+=(?:"[^"\n]*"|'[^'\n]*'|[^\s;&|()"']){0,99}) (?=\w+=)"""
)
_CHUNK = 256
SYNTAX_FIX = "Look for an unclosed quote, bracket or block with bash -n."


class Source:
    def __init__(self, text: str, locate: Callable[[int], Position]) -> None:
        self.text = text
        self.locate = locate

    @classmethod
    def read(cls, path: str, named_at: Position | None = None) -> Source:
        content = read_file(path, named_at)
        if len(content) > MAX_SCRIPT_BYTES:
            raise past_limit(Position(path), f"is larger than {MAX_SCRIPT_BYTES // 2**10} KiB")
        if b"\0" in content:
            message, fix = f"{path} is not a shell script in UTF-8.", "Save it as UTF-8 text."
            raise InputError.at(named_at or Position(path), "invalid-script", message, fix, path)
        text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", "surrogateescape"))
        starts = [0, *(newline.end() for newline in re.finditer("\n", text))]

        def locate(offset: int) -> Position:
            line = bisect_right(starts, offset)
            return Position(path, line, offset - starts[line - 1] + 1)

        return cls(text, locate)

    def part(self, start: int, end: int) -> Source:
        return Source(self.text[start:end], lambda offset: self.locate(start + offset))

    def parse(self) -> Node:
        """The statements. A node's byte offsets are character offsets in `text`."""
        plain = _PLAIN.sub(lambda match: "_" * len(match[0]), self.text)
        plain = _ASSIGNMENTS.sub(r"\1+", plain)
        content = _BLANK.sub(lambda match: " " * len(match[0]), plain).encode() + b"\n"
        deadline = time.process_time() + MAX_PARSE_SECONDS
        chunks: dict[int, bytes] = {}

        # Recovering from faults can keep the parser busy without end; ending its input stops it.
        def read(offset: int, _point: object) -> bytes:
            if time.process_time() > deadline:
                return b""
            return chunks.setdefault(offset, content[offset : offset + _CHUNK])

        tree = Parser(Language(tree_sitter_bash.language())).parse(read)
        if time.process_time() > deadline:
            message = f"The script takes more than {MAX_PARSE_SECONDS} s to parse."
            raise InputError.at(self.locate(0), "input-limit", message, SYNTAX_FIX)
        return tree.root_node


def first_fault(root: Node) -> Node | None:
    """The first part that the grammar could not place."""
    node = root
    while node.has_error and not node.is_error and not node.is_missing:
        faulty = next((child for child in node.children if child.has_error), None)
        if faulty is None:
            break
        node = faulty
    return node if root.has_error else None
