"""The parts of a shell script, as written. Each offset is into the text that was parsed."""

from typing import NamedTuple

from composer.base.findings import Finding, Position
from composer.command.script.source import ShellSource


class Plain(NamedTuple):
    offset: int
    text: str
    quoted: bool


class Expansion(NamedTuple):
    """`${PREFIX NAME [SUBSCRIPT] OPERATOR OPERAND / REPLACEMENT}`"""

    offset: int
    name: str
    quoted: bool
    braced: bool = False
    prefix: str = ""
    subscript: str | None = None
    operator: str = ""
    operand: tuple[WordPart, ...] = ()
    replacement: tuple[WordPart, ...] = ()


class Substitution(NamedTuple):
    """The output of commands, or with `as_file` the name of a pipe to or from them."""

    offset: int
    body: Block
    source: ShellSource
    quoted: bool
    as_file: bool = False


class Unevaluated(NamedTuple):
    """Valid shell whose value the reader does not work out."""

    offset: int
    quoted: bool
    # Its text if it is arithmetic, which gives one word and may assign.
    arithmetic: str = ""


type WordPart = Plain | Expansion | Substitution | Unevaluated


class ShellWord(NamedTuple):
    offset: int
    parts: tuple[WordPart, ...]
    # `NAME=` or the like before `parts`, or before the `items` of an array.
    assigns: str = ""
    items: tuple[ShellWord, ...] | None = None


class HereDocument:
    """Its text is filled in when the parser comes to the end of the line."""

    def __init__(
        self, delimiter: str, expands: bool, strips_tabs: bool, source: ShellSource
    ) -> None:
        self.delimiter = delimiter
        self.expands = expands
        self.strips_tabs = strips_tabs
        self.source = source
        self.parts: tuple[WordPart, ...] = ()


class Redirect(NamedTuple):
    # The file descriptor, or & for both outputs.
    stream: str
    operator: str
    target: ShellWord
    document: HereDocument | None = None


class Simple(NamedTuple):
    offset: int
    words: tuple[ShellWord, ...]
    redirects: tuple[Redirect, ...]
    # Flags that were meant to continue the command, and why the shell ends it before them.
    cut_off: tuple[ShellWord, ...] = ()
    cuts: tuple[Finding, ...] = ()


class Block(NamedTuple):
    offset: int
    statements: tuple[Statement, ...]


class Subshell(NamedTuple):
    offset: int
    body: Statement
    in_background: bool = False


class Redirected(NamedTuple):
    offset: int
    body: Statement
    redirects: tuple[Redirect, ...]


class Pipeline(NamedTuple):
    offset: int
    stages: tuple[Statement, ...]


class Negated(NamedTuple):
    offset: int
    body: Statement


class AndOr(NamedTuple):
    offset: int
    first: Statement
    # Each with whether it runs after a success.
    rest: tuple[tuple[bool, Statement], ...]
    # Here and below: the variables that some branch gives a value of their own.
    assigns: frozenset[str] = frozenset()


class IfElse(NamedTuple):
    offset: int
    arms: tuple[tuple[Block, Block], ...]
    otherwise: Block
    assigns: frozenset[str]


class CaseOf(NamedTuple):
    offset: int
    subject: ShellWord
    arms: tuple[tuple[tuple[ShellWord, ...], Block], ...]
    assigns: frozenset[str]


class ForLoop(NamedTuple):
    offset: int
    name: str
    words: tuple[ShellWord, ...]
    body: Statement
    assigns: frozenset[str]


class WhileLoop(NamedTuple):
    offset: int
    condition: Statement
    body: Statement
    assigns: frozenset[str]


class DoubleBrackets(NamedTuple):
    """One test of a `[[ ]]`; those that it joins or negates are statements around it."""

    offset: int
    words: tuple[ShellWord, ...]


class Arithmetic(NamedTuple):
    offset: int
    text: str


class FunctionDefinition(NamedTuple):
    offset: int
    name: str
    body: Statement


class Unparsed(NamedTuple):
    """Code from which on nothing is known. `what` completes "This ..."."""

    offset: int
    what: str


type Statement = (
    Simple
    | Block
    | Subshell
    | Redirected
    | Pipeline
    | Negated
    | AndOr
    | IfElse
    | CaseOf
    | ForLoop
    | WhileLoop
    | DoubleBrackets
    | Arithmetic
    | FunctionDefinition
    | Unparsed
)


class ScriptComment(NamedTuple):
    position: Position
    # From the # to the end of the line.
    text: str
