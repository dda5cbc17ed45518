"""From words as written to the arguments that a command gets."""

import glob
import re
from collections.abc import Iterable, Iterator, Sequence

from composer.base.findings import Position
from composer.base.record import Record
from composer.command.gaps import HOLE, Gap
from composer.command.model import UNDERCLOUD_HOME
from composer.command.script.parameters import NUMBER, sliced, transformed
from composer.command.script.patterns import MAGIC, expand_braces, expand_glob
from composer.command.script.source import ShellSource
from composer.command.script.state import ARGUMENTS, NULLGLOB, SHIFTED, Equality, Shell
from composer.command.script.syntax import Expansion, Plain, ShellWord, Substitution, WordPart
from composer.command.script.values import (
    EXPRESSION,
    Items,
    Piece,
    ShellText,
    blurred,
    derived,
    gap_in,
    hole,
    joined,
    known,
    text_of,
    uncounted,
)

_BLANKS = " \t\n"
_OWN_ARGUMENTS = Gap("the script's arguments", "1", many=True)


class _Chunk(Record):
    """Part of an expanded word. Without a piece, the end of an array's item."""

    piece: Piece | None
    quoted: bool = False
    # Only what an expansion gives is split into words.
    splits: bool = False


class Expander:
    def __init__(self, shell: Shell, source: ShellSource) -> None:
        self.shell = shell
        self.source = source

    def fields(self, words: Iterable[ShellWord]) -> list[ShellText]:
        """The arguments that the words become; none is an empty tuple."""
        fields: list[ShellText] = []
        for word in words:
            at = self.source.locate(word.offset)
            head = [_Chunk(Piece(word.assigns, at))] if word.assigns else []
            if word.items is not None:
                head.append(_Chunk(hole(EXPRESSION, at)[0], splits=True))
            for parts in expand_braces(word.parts, self.shell.budget):
                for chunks in self._split([*head, *self._chunks(parts)]):
                    fields += self._globbed(chunks)
        return fields

    def value(self, parts: Sequence[WordPart]) -> ShellText:
        """A word that is neither split nor globbed, as on the right of an assignment."""
        blank = Piece(" ", self.shell.budget.position)
        return tuple(chunk.piece or blank for chunk in self._chunks(parts))

    def pattern(self, parts: Sequence[WordPart]) -> ShellText:
        """The same, with what is quoted made to match only itself."""
        return _pattern(self._chunks(parts))

    def _chunks(self, parts: Sequence[WordPart]) -> Iterator[_Chunk]:
        for index, part in enumerate(parts):
            at = self.source.locate(part.offset)
            if isinstance(part, Plain):
                chunks = self._plain(part, at, parts[1:2] if index == 0 else None)
            elif isinstance(part, Substitution):
                chunks = _items([_used_at(self.shell.capture(part), at)], part.quoted, at)
            elif isinstance(part, Expansion):
                chunks = self._expansion(part, at)
            else:
                calculate(part.arithmetic, self.shell)
                gap = EXPRESSION._replace(one_word=bool(part.arithmetic))
                chunks = _items([hole(gap, at)], part.quoted, at)
            size = sum(len(chunk.piece.text) for chunk in chunks if chunk.piece)
            self.shell.budget.spend(1 + len(chunks) // 4, size)
            yield from chunks

    def _plain(
        self, part: Plain, at: Position, next_part: Sequence[WordPart] | None
    ) -> list[_Chunk]:
        """`next_part` is None unless this one starts its word."""
        user, slash, rest = part.text.partition("/")
        if not part.quoted and next_part is not None and user.startswith("~"):
            home = hole(Gap("a home folder"), at)
            whole = slash or all(isinstance(x, Plain) and x.text[:1] == "/" for x in next_part)
            if whole and user in ("~", "~stack"):
                home = self.shell.value("HOME", at) if user == "~" else known(UNDERCLOUD_HOME, at)
            return [*_items([_used_at(home, at)], True, at), _Chunk(Piece(slash + rest, at))]
        if not part.quoted and ":~" in part.text:
            return [_Chunk(hole(Gap("a home folder"), at)[0])]
        # Each word of a quoted list of flags keeps its own place.
        chunks = []
        for match in re.finditer(r"\s+|\0|[^\s\0]+|\A\Z", part.text):
            gap = (self.source.gap or EXPRESSION) if match[0] == HOLE else None
            piece = Piece(match[0], self.source.locate(part.offset + match.start()), gap)
            chunks.append(_Chunk(piece, part.quoted, splits=bool(gap) and not part.quoted))
        return chunks

    def _expansion(self, part: Expansion, at: Position) -> list[_Chunk]:
        items, operator = self._lookup(part, at), part.operator
        if operator[-1:] in ("-", "=", "+"):
            is_set = self._is_set(items, part, at)
            if isinstance(is_set, Gap):
                items = (hole(is_set, at),) if "+" in operator else _blurred(items, is_set, at)
            elif is_set == ("+" in operator):
                return self._operand(part, at)
            elif not is_set:
                items = ()
        elif part.prefix == "#":
            gap = uncounted(items) if _is_list(part) else gap_in(items)
            size = len(items) if _is_list(part) else len(text_of(joined(items, at)))
            return _items([derived(str(size), hole(gap, at) if gap else (), at)], part.quoted, at)
        elif operator and "?" not in operator:
            items = self._changed(items, part, at)
        if not _is_list(part) or (part.quoted and "*" in (part.name, part.subscript)):
            between = self._separators()[:1]
            whole = joined(items, at, between) if between != HOLE else hole(EXPRESSION, at)
            items = (_used_at(whole if items[1:] else joined(items, at), at),)
        return _items(items, part.quoted, at)

    def _is_set(self, items: Items, part: Expansion, at: Position) -> bool | Gap:
        """With a colon in the operator, an empty value counts as unset too."""
        shell, gap, colon = self.shell, gap_in(items), ":" in part.operator
        text = text_of(joined(items, at))
        if gap is None:
            return bool(text if colon else items)
        if not uncounted(items) and (text.strip(HOLE) or gap.one_word):
            return True
        if gap.choice is not None or gap.origin is None or text != HOLE:
            return blurred(gap, many=_is_list(part))
        if not colon and part.name in shell.variables:
            return True
        if "+" not in part.operator and shell.takes_as_unset(gap.origin):
            return False
        is_empty = shell.decide(gap, at, Equality(gap.origin, ""))
        return not is_empty if isinstance(is_empty, bool) else blurred(is_empty.gap)

    def _operand(self, part: Expansion, at: Position) -> list[_Chunk]:
        if "=" in part.operator:
            value = self.value(part.operand)
            self.shell.variables[part.name] = (value,)
            if part.subscript or not part.name.isidentifier():
                self.shell.cannot_follow(f"${{{part.name}{part.operator}}}")
            return _items([_used_at(value, at)], part.quoted, at)
        chunks = [x._replace(splits=not x.quoted) for x in self._chunks(part.operand)]
        return chunks if part.operand else _items([()], part.quoted, at)

    def _lookup(self, part: Expansion, at: Position) -> Items:
        shell, name = self.shell, part.name
        if part.prefix == "!":
            target = shell.value(name, at)
            name = text_of(target)
            if part.subscript or not name.isidentifier():
                return (hole(blurred(gap_in([target]) or EXPRESSION, many=True), at),)
        if name in ("@", "*", "#") or (name.isdigit() and int(name[:9])):
            return self._arguments(name, part, at)
        items = shell.items(name, at)
        if _is_list(part):
            outside = gap_in(items) if name not in shell.variables else None
            if outside and part.operator[-1:] in ("-", "+"):
                # No array comes from the environment.
                return ()
            return (hole(outside._replace(many=True), at),) if outside else items
        subscript = part.subscript or "0"
        index = subscript.removeprefix("$")
        index = shell.text(index) if index.isidentifier() else subscript
        if not re.fullmatch(NUMBER, index):
            calculate(subscript, shell)
            return (hole(blurred(gap_in(items) or Gap("an array index")), at),)
        return _item(items, int(index), at)

    def _arguments(self, name: str, part: Expansion, at: Position) -> Items:
        shell = self.shell
        arguments, shifted = shell.variables[ARGUMENTS], shell.variables.get(SHIFTED)
        if shifted is not None and (gap := gap_in(shifted)):
            arguments = (hole(gap, at),)
        elif shifted is not None and name.isdigit():
            return shell.items(str(int(name[:9]) + len(shifted)), at)
        elif shifted is not None and not shell.takes_as_unset(ARGUMENTS):
            arguments = (hole(_OWN_ARGUMENTS, at),)
        if name == "#":
            gap = uncounted(arguments)
            return (derived(str(len(arguments)), hole(gap, at) if gap else (), at),)
        if name.isdigit():
            return _item(arguments, int(name[:9]) - 1, at)
        return (*shell.variables["0"], *arguments) if part.operator == ":" else arguments

    def _changed(self, items: Items, part: Expansion, at: Position) -> Items:
        pattern, replacement = self.pattern(part.operand), self.value(part.replacement)
        if part.operator == ":":
            calculate(text_of(pattern), self.shell)
        if part.operator == ":" and _is_list(part):
            chosen, gap = sliced(len(items), text_of(pattern)), uncounted(items)
            unsure = blurred(gap or gap_in([pattern]) or EXPRESSION, many=True)
            return items[chosen] if chosen and not gap else (hole(unsure, at),)
        changed = []
        for item in items:
            text, place = text_of(item), item[0].position if item else at
            if part.operator == ":":
                chosen = sliced(len(text), text_of(pattern))
                result = text[chosen] if chosen else None
            else:
                operands = text_of(pattern), text_of(replacement)
                result = transformed(text, part.operator, *operands, self.shell.budget)
            gap = gap_in([item, pattern, replacement]) or (EXPRESSION if result is None else None)
            many = bool(uncounted([item]))
            changed.append(hole(blurred(gap, many), at) if gap else known(result or "", place))
        return tuple(changed)

    def _separators(self) -> str:
        return self.shell.text("IFS") if self.shell.variables.get("IFS") else _BLANKS

    def _split(self, chunks: Iterable[_Chunk]) -> Iterator[list[_Chunk]]:
        separators = self._separators()
        field: list[_Chunk] = []
        for chunk in chunks:
            parts = (
                self._separated(chunk.piece, separators) if chunk.piece and chunk.splits else None
            )
            if chunk.piece and parts is None:
                field += [chunk] if chunk.quoted or chunk.piece.text else []
                continue
            for index, piece in enumerate(parts or [None, None]):
                if index and field:
                    yield field
                    field = []
                field += [_Chunk(piece)] if piece and piece.text else []
        if field:
            yield field

    def _separated(self, piece: Piece, separators: str) -> Sequence[Piece | None]:
        marks = separators.strip(_BLANKS)
        if piece.gap:
            return [
                piece._replace(gap=piece.gap._replace(many=bool(marks) or not piece.gap.one_word))
            ]
        texts = re.split(f"[{re.escape(separators)}]", piece.text) if separators else [piece.text]
        self.shell.budget.spend(len(texts))
        # Separators other than blanks can leave empty words, by rules that are not followed.
        if HOLE in separators or (marks and not all(texts[:-1])):
            gap = gap_in(self.shell.variables["IFS"]) or Gap("$IFS")
            return hole(blurred(gap, many=True), piece.position)
        return [piece._replace(text=text) for text in texts]

    def _globbed(self, chunks: list[_Chunk]) -> list[ShellText]:
        value = tuple(chunk.piece for chunk in chunks if chunk.piece)
        bare = "".join("_" if x.quoted else x.piece.text for x in chunks if x.piece)
        if not MAGIC.search(bare):
            return [value]
        at, gap = value[0].position, gap_in([value])
        paths = gap or expand_glob(text_of(_pattern(chunks)), self.shell, at)
        if isinstance(paths, Gap):
            return [hole(blurred(paths, many=True), at)]
        if paths:
            return [known(path, at) for path in paths]
        nullglob = self.shell.variables.get(NULLGLOB, ())
        return [hole(gap, at)] if (gap := gap_in(nullglob)) else [] if nullglob else [value]


def calculate(expression: str, shell: Shell) -> None:
    """Forgets each variable that the arithmetic may assign."""
    if re.search(r"\+\+|--|<<=|>>=|(?<![=!<>])=(?!=)", expression):
        for name in re.findall(r"(?<![\w$#{])[A-Za-z_]\w*", expression):
            shell.variables[name] = (
                hole(EXPRESSION._replace(one_word=True), shell.budget.position),
            )


def _is_list(part: Expansion) -> bool:
    return part.name in ("@", "*") or part.subscript in ("@", "*")


def _item(items: Items, index: int, at: Position) -> Items:
    gap = uncounted(items[: index + 1] if index >= 0 else items)
    return (hole(blurred(gap), at),) if gap else items[index:][:1] if -index <= len(items) else ()


def _blurred(items: Items, gap: Gap, at: Position) -> Items:
    """A default may stand in for `items`, if they are empty."""
    return (hole(gap._replace(many=bool(uncounted(items))), at),)


def _pattern(chunks: Iterable[_Chunk]) -> ShellText:
    return tuple(
        piece._replace(text=glob.escape(piece.text)) if quoted else piece
        for piece, quoted, _ in chunks
        if piece
    )


def _used_at(value: ShellText, position: Position) -> ShellText:
    """One word is reported where it is used; a list of words where each was written."""
    if re.search(r"\s", text_of(value)):
        return value
    if gap_in([value]):
        return tuple(piece._replace(position=position) for piece in value if piece.text)
    return known(text_of(value), position)


def _items(items: Sequence[ShellText], quoted: bool, position: Position) -> list[_Chunk]:
    chunks = []
    for item in items:
        pieces = item or known("", position)
        chunks += [_Chunk(None), *(_Chunk(piece, quoted, not quoted) for piece in pieces)]
    return chunks[1:]
