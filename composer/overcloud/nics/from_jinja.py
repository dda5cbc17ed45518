"""A `.j2` layout, rendered as Ansible renders it, in Jinja's sandbox."""

import functools
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from composer.base.document import Document, KeyPath
from composer.base.errors import InputError
from composer.base.findings import Position
from composer.base.unknown import unknown
from composer.base.wording import nearest
from composer.deployment.files import Files, Location
from composer.overcloud.nics.filters import FILTERS, TESTS, UndecidedError
from composer.overcloud.nics.layout import Content, Obstacle, Phase
from composer.overcloud.nics.stand_ins import StandIns
from composer.overcloud.nics.variables import HOST_VARIABLES
from composer.overcloud.value import Origin, Value
from composer.templates.sandbox import USUAL_ALLOWANCE, RenderError, Sandbox

# Ansible's facts and its views of the whole inventory.
_OF_ANSIBLE = re.compile(
    r"ansible_\w+|hostvars|groups|group_names|playbook_dir|role_path|omit|q(uery)?"
)
_OF_A_NETWORK = re.compile(r"\w+_(ip|cidr|vlan(_id)?|mtu|routes|gateway(_ip)?|subnet|netmask)")
_BLOCK_TAG = re.compile(r"\{%[-+]?\s*(\w+)")
# Some 3,000 devices, each of which the rules hold against the others.
_MOST_VALUES = 40_000
_MOST_MENDS = 3
# Several times what a layout needs for its node, whose every network has some ten variables.
_ALLOWANCE_PER_VARIABLE = 3_000
# Its result is read as YAML, and then by the rules.
_COST_PER_CHARACTER = 10
_LINE_MARK = re.compile("\ue000(.*):(\\d+)\ue001")


class _UndefinedError(jinja2.UndefinedError):
    def __init__(self, name: str | None) -> None:
        super().__init__(f"{name} is undefined")
        self.name = name


class _Undefined(jinja2.StrictUndefined, jinja2.ChainableUndefined):
    """Like Ansible's, it fails when it is used and not when a part of it is asked for."""

    __getitem__ = jinja2.ChainableUndefined.__getitem__

    def __init__(
        self, hint: Any = None, obj: Any = jinja2.utils.missing, name: Any = None, **_: Any
    ):
        super().__init__(hint, obj, name)
        if obj is jinja2.utils.missing and name:
            self._undefined_exception = lambda _: _UndefinedError(name)  # type: ignore[assignment]

    def __repr__(self) -> str:
        return str(self)


class _LineMarks(Extension):
    """Ends each line of plain text with its place, so that output can be traced to its line."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                *lines, last = token.value.split("\n")
                numbered = enumerate(lines, token.lineno)
                marked = (f"{line}\ue000{stream.filename}:{n}\ue001\n" for n, line in numbered)
                token = Token(token.lineno, "data", "".join(marked) + last)
            yield token


class Allowance:
    """Shared by all layouts and nodes, so that many costly renderings are no worse than one."""

    def __init__(self) -> None:
        self._left = USUAL_ALLOWANCE

    def render(self, sandbox: Sandbox, name: str, variables: Mapping[str, Any]) -> str:
        granted = min(self._left + len(variables) * _ALLOWANCE_PER_VARIABLE, USUAL_ALLOWANCE)
        text = ""
        try:
            text = sandbox.render(name, variables, granted)
        finally:
            self._left = max(sandbox.unspent - len(text) * _COST_PER_CHARACTER, 0)
        return text


class JinjaLayout:
    """One file, which is compiled once for all the nodes that use it."""

    def __init__(self, path: str, files: Files, allowance: Allowance, mends: int = 0) -> None:
        self._allowance = allowance
        self._files = files
        self._mends = mends
        self._path = path
        self._folder, self._name = os.path.split(path)
        self._texts: dict[str, str | None] = {}

    def content(
        self, variables: Mapping[str, Any], phase: Phase, settings: Sequence[Value]
    ) -> Content:
        stand_ins = StandIns()
        given = stand_ins.hide(dict(variables))
        try:
            self._read(self._name)
            text = self._render(self._sandbox, given)
        except InputError as error:
            fault = error.findings[0]
            return Content(obstacle=Obstacle("broken", fault.position, fault.message, fault.fix))
        except RenderError as error:
            obstacle = self._obstacle(error, variables, phase)
            return Content(obstacle=obstacle, mended=self._mended(error, variables, phase))
        places = functools.partial(self._lines, given)
        by_node = any(name in (t or "") for name in HOST_VARIABLES for t in self._texts.values())
        return _parsed(self._path, text, places, stand_ins)._replace(
            settings=settings, by_node=by_node
        )

    def _mended(
        self, error: RenderError, variables: Mapping[str, Any], phase: Phase
    ) -> Content | None:
        """With a block that was left open closed, or an undefined variable made an unknown."""
        if self._mends == _MOST_MENDS:
            return None
        cause = error.__context__
        mended = JinjaLayout(self._path, self._files, self._allowance, self._mends + 1)
        text = self._read(self._name) or ""
        if isinstance(cause, _UndefinedError) and cause.name and cause.name not in variables:
            mended._texts[self._name] = text
            return mended.content({**variables, cause.name: unknown(cause.name)}, phase, ())
        tags = _BLOCK_TAG.findall(text) if isinstance(cause, jinja2.TemplateSyntaxError) else []
        for block in ("if", "for"):
            if tags.count(block) > tags.count(f"end{block}"):
                mended._texts[self._name] = f"{text}{{% end{block} %}}"
                content = mended.content(variables, phase, ())
                # Only a variable is undefined wherever the block was meant to end.
                return None if content.obstacle and not content.obstacle.variable else content
        return None

    def _read(self, name: str) -> str | None:
        if name not in self._texts:
            location = Location(os.path.join(self._folder, name), False)
            content = self._files.content(location) if self._files.exists(location) else None
            self._texts[name] = None if content is None else content.decode("utf-8-sig", "replace")
        return self._texts[name]

    def _new_sandbox(self, *extensions: type[Extension]) -> Sandbox:
        return Sandbox(
            self._folder,
            self._read,
            filters=FILTERS,
            tests=TESTS,
            finalize=lambda value: "" if value is None else value,
            extensions=extensions,
            undefined=_Undefined,
            trim_blocks=True,
            keep_trailing_newline=True,
        )

    @functools.cached_property
    def _sandbox(self) -> Sandbox:
        return self._new_sandbox()

    def _render(self, sandbox: Sandbox, given: Mapping[str, Any]) -> str:
        # The template may change its lists.
        variables = StandIns().hide(dict(given))

        def lookup(plugin: str, name: object = "", *_: Any, **options: Any) -> Any:
            if plugin not in ("vars", "ansible.builtin.vars"):
                raise UndecidedError(f"the lookup {plugin}")
            if not isinstance(name, str):
                raise TypeError("lookup takes the name of a variable, not its value")
            if name not in variables and "default" not in options:
                raise _UndefinedError(name)
            return variables.get(name, options.get("default"))

        names = {**variables, "vars": variables, "lookup": lookup}
        return self._allowance.render(sandbox, self._name, names)

    def _lines(self, given: Mapping[str, Any]) -> list[Position]:
        """The place in the template of each line of the output."""
        places = [Position(self._path, len((self._read(self._name) or "").splitlines()) or 1)]
        try:
            marked = self._render(self._new_sandbox(_LineMarks), given)
        except RenderError:
            return [Position(self._path)]
        for line in reversed(marked.split("\n")):
            mark = _LINE_MARK.search(line)
            places.append(Position(mark[1], int(mark[2])) if mark else places[-1])
        return places[::-1]

    def _obstacle(self, error: RenderError, known: Mapping[str, Any], phase: Phase) -> Obstacle:
        cause, name = error.__context__, None
        if isinstance(cause, _UndefinedError):
            name = cause.name
        if isinstance(cause, UndecidedError) or (name and _OF_ANSIBLE.fullmatch(name)):
            message = f"The layout uses {name or cause}, which only Ansible can work out."
            return Obstacle("undecided", error.position, message, "Check its result by hand.")
        if name is None:
            message = f"The layout cannot be rendered: {error.reason}."
            return Obstacle("broken", error.position, message, "Correct the Jinja on this line.")
        when = "while the node is provisioned" if phase == "provisioning" else "at deploy time"
        meant = nearest(name, known, 0.88)
        fix = "Define it, or use the default filter."
        if meant:
            fix = f"Did you mean {meant}?"
        elif _OF_A_NETWORK.fullmatch(name):
            fix = "Put the node on that network, or take the network out of the layout."
        is_certain = phase == "provisioning" or meant or _OF_A_NETWORK.fullmatch(name)
        message = f"{name} is undefined {when}."
        return Obstacle("broken" if is_certain else "doubtful", error.position, message, fix, name)


class _Rendered:
    """The output as a source whose places are those of the template."""

    def __init__(self, path: str, text: str, places: Callable[[], list[Position]]) -> None:
        self._find_places = places
        self.document: Document
        self.data: Any = None
        self._path, self._text = path, text

    def read(self, stand_ins: StandIns) -> None:
        self.document = Document(self._path, self._text, _MOST_VALUES)
        self.data = stand_ins.reveal(self.document.data)

    def locate(self, path: KeyPath, *, value: bool = False) -> Position:
        return self.in_template(self.document.locate(path, value=value))

    def in_template(self, position: Position) -> Position:
        place = self._places[min(position.line, len(self._places)) - 1]
        return place._replace(column=position.column)

    @functools.cached_property
    def _places(self) -> list[Position]:
        return self._find_places()


def _parsed(
    path: str, text: str, places: Callable[[], list[Position]], stand_ins: StandIns
) -> Content:
    rendered, name = _Rendered(path, text, places), os.path.basename(path)
    try:
        rendered.read(stand_ins)
    except InputError as error:
        fault = error.findings[0]
        message = f"{name} does not render to YAML. {fault.message}"
        return Content(
            None, Obstacle("broken", rendered.in_template(fault.position), message, fault.fix)
        )
    entries = Value(name, rendered.data, (Origin(rendered, (), False),)).part("network_config")
    if not entries.value:
        message = f"{name} renders to no network_config, so os-net-config sets nothing up."
        fix = "Put the list of devices under network_config, at the top level."
        if isinstance(rendered.data, dict) and "heat_template_version" in rendered.data:
            message, fix = f"{name} is a Heat template.", "Convert it to a Jinja layout."
        return Content(None, Obstacle("broken", entries.locate(value=False), message, fix))
    repeats = [
        each._replace(first=rendered.in_template(each.first), last=rendered.in_template(each.last))
        for each in rendered.document.repeated_keys
    ]
    return Content(entries, repeated_keys=repeats)
