"""The parts of a shell script, as written. Each offset is into the text that was parsed."""

from composer.base.findings import Finding, Position
from composer.base.record import Record
from composer.command.script.source import ShellSource


class Plain(Record):
    offset: int
    text: str
    quoted: bool


class Expansion(Record):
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


class Substitution(Record):
    """The output of commands, or with `as_file` the name of a pipe to or from them."""

    offset: int
    body: Block
    source: ShellSource
    quoted: bool
    as_file: bool = False


class Unevaluated(Record):
    """Valid shell whose value the reader does not work out."""

    offset: int
    quoted: bool
    # Its text if it is arithmetic, which gives one word and may assign.
    arithmetic: str = ""


type WordPart = Plain | Expansion | Substitution | Unevaluated


class ShellWord(Record):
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


class Redirect(Record):
    # The file descriptor, or & for both outputs.
    stream: str
    operator: str
    target: ShellWord
    document: HereDocument | None = None


class Simple(Record):
    offset: int
    words: tuple[ShellWord, ...]
    redirects: tuple[Redirect, ...]
    # Flags that were meant to continue the command, and why the shell ends it before them.
    cut_off: tuple[ShellWord, ...] = ()
    cuts: tuple[Finding, ...] = ()


class Block(Record):
    offset: int
    statements: tuple[Statement, ...]


class Subshell(Record):
    offset: int
    body: Statement
    in_background: bool = False


class Redirected(Record):
    offset: int
    body: Statement
    redirects: tuple[Redirect, ...]


class Pipeline(Record):
    offset: int
    stages: tuple[Statement, ...]


class Negated(Record):
    offset: int
    body: Statement


class AndOr(Record):
    offset: int
    first: Statement
    # Each with whether it runs after a success.
    rest: tuple[tuple[bool, Statement], ...]
    # Here and below: the variables that some branch gives a value of their own.
    assigns: frozenset[str] = frozenset()


class IfElse(Record):
    offset: int
    arms: tuple[tuple[Block, Block], ...]
    otherwise: Block
    assigns: frozenset[str]


class CaseOf(Record):
    offset: int
    subject: ShellWord
    arms: tuple[tuple[tuple[ShellWord, ...], Block], ...]
    assigns: frozenset[str]


class ForLoop(Record):
    offset: int
    name: str
    words: tuple[ShellWord, ...]
    body: Statement
    assigns: frozenset[str]


class WhileLoop(Record):
    offset: int
    condition: Statement
    body: Statement
    assigns: frozenset[str]


class DoubleBrackets(Record):
    """One test of a `[[ ]]`; those that it joins or negates are statements around it."""

    offset: int
    words: tuple[ShellWord, ...]


class Arithmetic(Record):
    offset: int
    text: str


class FunctionDefinition(Record):
    offset: int
    name: str
    body: Statement


class Unparsed(Record):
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


class ScriptComment(Record):
    position: Position
    # From the # to the end of the line.
    text: str
