"""PyYAML set up to read as Heat does, within limits, with errors that people can act on."""

import re
from collections.abc import Callable
from typing import Any

import yaml
from yaml.constructor import ConstructorError, SafeConstructor

from composer.base.errors import InputError
from composer.base.files import INPUT_LIMIT, ReadingRule
from composer.base.findings import Position

MAX_DEPTH = 100
# Keys count too.
MAX_VALUES = 1_000_000
# overcloud.yaml grows with the square of the roles: 500 make 3.4 million.
MAX_RENDERED_VALUES = 5_000_000
# The pure parser would take minutes to find the fault in a larger file.
_MAX_LENIENT_BYTES = 2**20
TAG = "tag:yaml.org,2002:"
# In a line's indentation, or right after its first colon.
_ODD_SPACE = r"(?:[ -]*|[^:#]*:)[\u00a0\u2000-\u200b\u202f\u3000]"

INVALID_YAML = ReadingRule(
    "invalid-yaml",
    "error",
    """A file is not YAML as the client and Heat read it, which is YAML 1.1 with one document and
    the values that JSON can hold. The deploy stops at it, and nothing in it was checked. It is a
    warning in a mapped template that nothing uses.""",
    """
      $ compose-env check --release train -e site.yaml
      # site.yaml
      parameter_defaults:
    -   BannerText: Warning: authorised use only
    +   BannerText: "Warning: authorised use only"
    """,
)

# PyYAML's words for a fault, then ours for its cause and fix.
_EXPLANATIONS = (
    (r"'\\t'", "A tab stands where YAML allows only spaces.", "Replace it with spaces."),
    (
        "mapping values are not allowed",
        "A key starts in the middle of a value.",
        "Align it with the other keys, add the colon that the line above lacks, "
        "or quote a value that holds ': '.",
    ),
    (
        "unhashable key",
        "A map stands where a key should be, as in an unquoted {{ name }}.",
        "Quote the value, or render the file first.",
    ),
    ("'`'", "A backtick starts no value.", "Remove a Markdown fence, or quote the value."),
    ("undefined alias", "This alias has no anchor.", "Quote a value that starts with *."),
    ("duplicate anchor", "An earlier anchor has this name.", "Rename one of them."),
    ("a mapping for merging", "<< merges only maps.", "Give it a map, or a list of maps."),
    ("constructor for the tag", "This is read as a tag.", "Quote a value that starts with !."),
    ("another document", "A second document starts here.", "Keep one document in the file."),
    (
        "expected <block end>",
        "This does not line up with the entries before it.",
        "Correct the indentation, or a quote that closes early.",
    ),
    ("expected ':'", "A line up to here is not a key with a value.", "Add the missing ': '."),
    ("end of stream", "A quote opened here is never closed.", "Close it."),
    ("escape", "A backslash starts no known escape.", "Use single quotes."),
    (
        "cannot start any token",
        "A plain value cannot start with this character.",
        "Quote the value, or render the file first if it is a Jinja template.",
    ),
    ("flow (sequence|mapping|node)", "A bracket or comma is missing.", "Add it."),
)


class Constructor(SafeConstructor):
    """Builds values as Heat does: dates stay text."""

    def construct_number(self, node: yaml.ScalarNode) -> Any:
        try:
            # Python's cost of converting a number grows with the square of its length.
            if len(node.value) < 1000:
                return SafeConstructor.yaml_constructors[node.tag](self, node)
        except ValueError, KeyError, IndexError:
            pass
        raise ConstructorError(problem="not a number or a boolean", problem_mark=node.start_mark)


Constructor.yaml_constructors = {
    **SafeConstructor.yaml_constructors,
    **{TAG + kind: Constructor.construct_number for kind in ("int", "float", "bool")},
    TAG + "timestamp": SafeConstructor.construct_yaml_str,
    # Heat is sent JSON, which has none of these.
    **{
        TAG + kind: SafeConstructor.construct_undefined
        for kind in ("binary", "omap", "pairs", "set")
    },
}


def position_of(mark: Any, file: str) -> Position:
    return Position(file, mark.line + 1, mark.column + 1)


def too_deep(position: Position) -> InputError:
    message = f"Values are nested more than {MAX_DEPTH} deep, or an alias holds itself."
    return INPUT_LIMIT.refusal(position, "", message, "Flatten them.")


def too_many(position: Position, most: int) -> InputError:
    message = f"The file holds more than {most:,} values once its aliases are expanded."
    return INPUT_LIMIT.refusal(position, "", message, "Split it, or use fewer aliases.")


def parse[Built](content: bytes | str, file: str, build: Callable[[Any], Built]) -> Built:
    """`build` takes a parser. Like heatclient, tries the pure one on what libyaml refuses."""
    try:
        try:
            return build(yaml.CBaseLoader(content))
        except yaml.YAMLError, UnicodeError:
            if len(content) > _MAX_LENIENT_BYTES:
                raise
        return build(yaml.BaseLoader(content))
    except yaml.MarkedYAMLError as error:
        raise _odd_space(content, error.problem_mark, file) or _explain(error, file) from None
    except yaml.reader.ReaderError as error:
        before = content[: error.position]
        line = 1 + (before.count("\n") if isinstance(before, str) else before.count(b"\n"))
        message = "The file holds a control character, or bytes that are not UTF-8 text."
        fix = "Remove it, or save the file as UTF-8."
        raise INVALID_YAML.refusal(Position(file, line), "", message, fix) from None
    except ValueError, OverflowError:
        message = "An escape in double quotes names no character."
        raise INVALID_YAML.refusal(Position(file), "", message, "Use single quotes.") from None


def construct(node: yaml.Node, file: str) -> Any:
    try:
        return Constructor().construct_document(node)
    except yaml.MarkedYAMLError as error:
        raise _explain(error, file) from None


def _odd_space(content: bytes | str, mark: Any, file: str) -> InputError | None:
    """Text pasted from a web page has no-break spaces. The parser stumbles up to a line later."""
    text = content if isinstance(content, str) else content.decode(errors="replace")
    for number, line in list(enumerate(text.split("\n"), 1))[max(mark.line - 1, 0) : mark.line + 1]:
        if found := re.match(_ODD_SPACE, line):
            message = "This is a no-break or other special space, which YAML takes for a letter."
            position = Position(file, number, found.end())
            return INVALID_YAML.refusal(position, "", message, "Type a plain space.")
    return None


def _explain(error: yaml.MarkedYAMLError, file: str) -> InputError:
    words = f"{error.context}: {error.problem}"
    # Newer builds of libyaml have a limit of their own, which they meet while looking ahead.
    if "nesting depth" in words:
        return too_deep(position_of(error.problem_mark, file))
    starts_earlier = "end of stream" in words or "expected ':'" in words
    mark = error.context_mark if starts_earlier else error.problem_mark
    return not_yaml(words, position_of(mark, file))


def not_yaml(words: str, position: Position) -> InputError:
    """`words` are PyYAML's. They quote the file, which may hold a secret, so are not passed on."""
    cause, fix = next(
        ((cause, fix) for pattern, cause, fix in _EXPLANATIONS if re.search(pattern, words)),
        ("This is not valid YAML.", "Quote the value if it is meant as text."),
    )
    return INVALID_YAML.refusal(position, "", cause, fix)
