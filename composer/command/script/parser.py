"""The shell's grammar. Like bash, it stops at a fault: what follows would be a guess."""

import re
from collections.abc import Callable

from composer.base.findings import Finding
from composer.command.script import syntax
from composer.command.script.continuation import cut_at
from composer.command.script.limits import Budget
from composer.command.script.source import ShellSource
from composer.command.script.syntax import Block, Plain, Redirect, ShellWord, Statement
from composer.command.script.words import (
    BLANKS,
    SPOILT_BACKSLASH,
    WORD_ENDS,
    ShellSyntaxError,
    WordScanner,
)

DECLARATIONS = ("declare", "export", "local", "readonly", "typeset")

_KEYWORD = re.compile(r"(?:[a-z]{2,8}|[{}!]|\[\[|\]\]|-p)(?=[\s|&;<>()]|\\\n\s|\Z)")
_CLOSERS = ("then", "elif", "else", "fi", "do", "done", "esac", "}")
_REDIRECT = re.compile(r"(?![<>]\()(\d*|&|\{\w+\})(>[>&|]?|<<[<-]?|<[&>]?)")
_FUNCTION_NAME = re.compile(r"[\w.:@/+-]+")
_EMPTY_BRACKETS = re.compile(r"[ \t]*\([ \t]*\)")
_REGEX = re.compile(r"""(?:\\.|'[^']*'|"[^"]*"|\((?:\\.|[^()\n\\])*\)|[^\s\\'"])+""")


def parse(source: ShellSource, budget: Budget, comments: list[syntax.ScriptComment]) -> Block:
    """The statements up to the first fault, which is then the last of them."""
    parser = ShellParser(source, budget, comments)
    statements: list[Statement] = []
    try:
        parser.read_statements(statements)
        if parser.offset < len(source.text):
            raise ShellSyntaxError(parser.offset, "closes nothing that is open")
    except ShellSyntaxError as error:
        statements.append(syntax.Unparsed(error.offset, error.what))
    return Block(0, tuple(statements))


class ShellParser(WordScanner):
    def __init__(self, source: ShellSource, budget: Budget, comments: list[syntax.ScriptComment]):
        super().__init__(source, budget, comments)
        self._documents: list[syntax.HereDocument] = []
        self._assigned: list[str] = []
        self._compounds: dict[str, Callable[[int], Statement]] = {
            "{": lambda start: self._block(start, "}"),
            "[[": self._double_brackets,
            "case": self._case,
            "for": self._for,
            "function": self._function,
            "if": self._if,
            "select": self._for,
            "until": self._while,
            "while": self._while,
        }

    def read_statements(self, statements: list[Statement]) -> None:
        """Up to the end of the text, or to whatever closes a block."""
        while self._newlines() and not self._closes_block():
            statement = self._and_or(self._pipeline)
            self._blanks()
            if self._skip("&"):
                statement = syntax.Subshell(statement.offset, statement, in_background=True)
            elif self._at(";") and not self._at(";;", ";&"):
                self.offset += 1
            elif not (self._at("\n") or self._closes_block()):
                raise self._unexpected()
            statements.append(statement)

    def _closes_block(self) -> bool:
        at_end = self.offset >= len(self.text)
        return at_end or self._at(")", ";;", ";&") or self._peek() in _CLOSERS

    def _commands_in_brackets(self, opened_at: int) -> Block:
        outer, self._documents = self._documents, []
        block = self._block(opened_at, ")")
        self._documents = outer + self._documents
        return block

    def _commands_of(self, source: ShellSource) -> Block:
        return parse(source, self.budget, self.comments)

    def _peek(self) -> str:
        keyword = _KEYWORD.match(self.text, self.offset)
        return keyword[0] if keyword else ""

    def _keyword(self, word: str) -> bool:
        self._match(BLANKS)
        return self._peek() == word and self._skip(word)

    def _newlines(self) -> bool:
        """Skips empty lines, comments and here-documents. False at the end of the text."""
        while self._blanks() or self._at("\n"):
            if self._skip("\n"):
                while self._documents:
                    self._read_document(self._documents.pop(0))
        return self.offset < len(self.text)

    def _read_document(self, document: syntax.HereDocument) -> None:
        tabs = r"\t*" if document.strips_tabs else ""
        end = re.compile(f"^{tabs}{re.escape(document.delimiter)}$", re.MULTILINE)
        last = end.search(self.text, self.offset)
        text = self.text[self.offset : last.start() if last else None]
        document.source = self.source.part(self.offset, text)
        self.offset = min(last.end() + 1, len(self.text)) if last else len(self.text)
        document.parts = (Plain(0, text, True),)
        if document.expands:
            try:
                document.parts = ShellParser(document.source, self.budget, []).document_parts()
            except ShellSyntaxError:
                document.parts = (syntax.Unevaluated(0, True), *document.parts)

    def _block(self, opened_at: int, closer: str = "") -> Block:
        """Over `closer`, if one is given."""
        start = self.offset
        statements: list[Statement] = []
        self.read_statements(statements)
        if closer and not (self._skip(")") if closer == ")" else self._keyword(closer)):
            if self.offset < len(self.text):
                raise self._unexpected()
            raise ShellSyntaxError(opened_at, f"block lacks its {closer}")
        return Block(start, tuple(statements))

    def _assigned_since(self, mark: int) -> frozenset[str]:
        self.budget.spend(0, len(self._assigned) - mark)
        return frozenset(self._assigned[mark:])

    def _and_or(self, operand: Callable[[], Statement], only: str = "") -> Statement:
        mark, first, rest = len(self._assigned), operand(), []
        while self._blanks() or self._at(*([only] if only else ["&&", "||"])):
            if self._at(*([only] if only else ["&&", "||"])):
                on_success = self._at("&&")
                self.offset += 2
                self._newlines()
                rest.append((on_success, operand()))
        if not rest:
            return first
        return syntax.AndOr(first.offset, first, tuple(rest), self._assigned_since(mark))

    def _pipeline(self) -> Statement:
        start, negated = self.offset, False
        while (word := self._peek()) in ("!", "time") and self._keyword(word):
            negated ^= word == "!"
            self._keyword("-p")
            self._match(BLANKS)
        stages = [self._command()]
        while self._blanks() or (self._at("|") and not self._at("||")):
            if not self._at("||") and (self._skip("|&") or self._skip("|")):
                self._newlines()
                stages.append(self._command())
        whole = stages[0] if len(stages) == 1 else syntax.Pipeline(start, tuple(stages))
        return syntax.Negated(start, whole) if negated else whole

    def _command(self) -> Statement:
        start, keyword = self.offset, self._peek()
        name = _FUNCTION_NAME.match(self.text, start)
        body: Statement
        with self.budget.nested():
            if arithmetic := self._arithmetic():
                body = syntax.Arithmetic(start, arithmetic)
            elif self._skip("("):
                body = syntax.Subshell(start, self._block(start, ")"))
            elif keyword in self._compounds and self._skip(keyword):
                body = self._compounds[keyword](start)
            elif name and _EMPTY_BRACKETS.match(self.text, name.end()):
                body = self._function(start)
            elif keyword in (*_CLOSERS, "coproc"):
                raise self._unexpected()
            else:
                return self._simple()
        redirects: list[Redirect] = []
        self._words(redirects, only_redirects=True)
        return syntax.Redirected(start, body, tuple(redirects)) if redirects else body

    def _simple(self) -> Statement:
        start = self.offset
        redirects: list[Redirect] = []
        words, cut_off = self._words(redirects), list[ShellWord]()
        cuts: dict[str, Finding] = {}
        while cut := cut_at(self.source, self.offset):
            # Below the line that opens a here-document, a dash is only text.
            if self._documents and not SPOILT_BACKSLASH.match(self.text, self.offset):
                break
            self.budget.spend(1, cut.offset - self.offset)
            # Doubled backslashes come by the dozen and have one cause.
            cuts.setdefault("" if self._at("\\\\") else str(self.offset), cut.finding)
            while self.offset < cut.offset:
                if not (self._at("#") and self._blanks()):
                    self.offset += 1
            if not cut.goes_on:
                break
            cut_off += self._words(redirects)
        if self.offset == start:
            raise self._unexpected()
        self._note_assignments(words)
        return syntax.Simple(start, (*words,), (*redirects,), (*cut_off,), (*cuts.values(),))

    def _note_assignments(self, words: list[ShellWord]) -> None:
        declares = bool(words) and self.text.startswith(DECLARATIONS, words[0].offset)
        for word in words if declares or all(word.assigns for word in words) else ():
            name = re.split(r"\W", word.assigns)[0]
            parts = (*word.parts, *(part for item in word.items or () for part in item.parts))
            reads_itself = any(getattr(part, "name", "") == name for part in parts)
            if name and (not reads_itself or appends_to_itself(word)):
                self._assigned.append(name)

    def _words(self, redirects: list[Redirect], only_redirects: bool = False) -> list[ShellWord]:
        words: list[ShellWord] = []
        while True:
            self._match(BLANKS)
            if redirect := _REDIRECT.match(self.text, self.offset):
                self.offset = redirect.end()
                redirects.append(self._redirect(redirect[1], redirect[2]))
            elif only_redirects or (self._ends_words() and not self._at("<(", ">(")):
                return words
            else:
                words.append(self.word())

    def _ends_words(self) -> bool:
        spoilt = SPOILT_BACKSLASH.match(self.text, self.offset)
        return self.offset >= len(self.text) or self._at("#", *WORD_ENDS) or bool(spoilt)

    def _redirect(self, stream: str, operator: str) -> Redirect:
        self._match(BLANKS)
        target, document = self.word(may_assign=False), None
        if operator in ("<<", "<<-"):
            written = self.text[target.offset : self.offset]
            delimiter = re.sub(r"""['"\\]""", "", written)
            document = syntax.HereDocument(
                delimiter, delimiter == written, operator == "<<-", self.source
            )
            self._documents.append(document)
        return Redirect(stream or ("0" if operator[0] == "<" else "1"), operator, target, document)

    def _function(self, start: int) -> Statement:
        self._match(BLANKS)
        name, mark = self._match(_FUNCTION_NAME), len(self._assigned)
        self._match(_EMPTY_BRACKETS)
        self._newlines()
        body = self._command()
        del self._assigned[mark:]
        return syntax.FunctionDefinition(start, name, body)

    def _if(self, start: int) -> Statement:
        mark, arms = len(self._assigned), list[tuple[Block, Block]]()
        while not arms or self._keyword("elif"):
            arms.append((self._block(start, "then"), self._block(start)))
        self._keyword("else")
        otherwise = self._block(start, "fi")
        return syntax.IfElse(start, tuple(arms), otherwise, self._assigned_since(mark))

    def _while(self, start: int) -> Statement:
        mark = len(self._assigned)
        condition: Statement = self._block(start, "do")
        if self.text.startswith("until", start):
            condition = syntax.Negated(start, condition)
        body = self._block(start, "done")
        return syntax.WhileLoop(start, condition, body, self._assigned_since(mark))

    def _for(self, start: int) -> Statement:
        mark = len(self._assigned)
        self._match(BLANKS)
        arithmetic = self._arithmetic()
        name = "" if arithmetic else self._match(_FUNCTION_NAME)
        words = [ShellWord(start, (syntax.Expansion(start, "@", True),))]
        if self._newlines() and self._keyword("in"):
            words = self._words([])
        if self.text.startswith("select", start):
            words = [ShellWord(start, (syntax.Unevaluated(start, False),))]
        self._skip(";")
        self._newlines()
        if self._keyword("do"):
            body = self._block(start, "done")
        elif self._keyword("{"):
            body = self._block(start, "}")
        else:
            raise self._unexpected()
        assigns = self._assigned_since(mark)
        if arithmetic:
            return syntax.WhileLoop(start, syntax.Arithmetic(start, arithmetic), body, assigns)
        return syntax.ForLoop(start, name, tuple(words), body, assigns)

    def _case(self, start: int) -> Statement:
        self._match(BLANKS)
        mark, subject, arms = len(self._assigned), self.word(may_assign=False), []
        if not (self._newlines() and self._keyword("in")):
            raise self._unexpected()
        while self._newlines() and self._peek() != "esac":
            self._skip("(")
            patterns: list[ShellWord] = []
            while not patterns or self._skip("|"):
                self._match(BLANKS)
                patterns.append(self.word(may_assign=False))
                self._match(BLANKS)
            if not self._skip(")"):
                raise self._unexpected()
            body, end = self._block(start), self.offset
            if self._skip(";;&") or self._skip(";&"):
                more = syntax.Unparsed(end, "leads on to other patterns, which is not followed")
                body = Block(body.offset, (body, more))
            self._skip(";;")
            arms.append((tuple(patterns), body))
        self._block(start, "esac")
        return syntax.CaseOf(start, subject, tuple(arms), self._assigned_since(mark))

    def _double_brackets(self, start: int) -> Statement:
        test = self._tests()
        if not (self._newlines() and self._keyword("]]")):
            raise ShellSyntaxError(start, "test lacks its ]]")
        return test

    def _tests(self) -> Statement:
        return self._and_or(lambda: self._and_or(self._test, "&&"), "||")

    def _test(self) -> Statement:
        self._newlines()
        start = self.offset
        with self.budget.nested():
            if self._keyword("!"):
                return syntax.Negated(start, self._test())
            if self._skip("("):
                inner = self._tests()
                self._close(")", start, "bracket")
                return inner
        words = []
        while self._newlines() and self._peek() != "]]" and not self._at("&&", "||", ")"):
            at = self.offset
            if self._skip("=~"):
                self._match(BLANKS)
                self._match(_REGEX)
                words.append(ShellWord(at, (Plain(at, "=~", False),)))
            elif self._skip("<") or self._skip(">"):
                words.append(ShellWord(at, (Plain(at, self.text[at], False),)))
            else:
                words.append(self.word(may_assign=False))
        return syntax.DoubleBrackets(start, tuple(words))


def appends_to_itself(word: ShellWord) -> bool:
    """Whether it is `A="$A more"` or `A=("${A[@]}" more)`, which mean what `A+=` does."""
    parts = word.items[0].parts if word.items else word.parts
    if not parts or not isinstance(parts[0], syntax.Expansion) or parts[0].operator:
        return False
    more = word.items or (parts[1:] and isinstance(parts[1], Plain) and parts[1].text[:1].isspace())
    return bool(more) and word.assigns == f"{parts[0].name}="
