"""The library's functions that the shortcut knows, for the kinds of argument that templates use.

Any exception means that the library must decide. Iterators stay lazy, as there.
"""

import functools
import itertools
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from composer.base.record import Record
from composer.hot.budget import EvaluationBudget
from composer.hot.functions import without_repeats
from composer.hot.yaql.values import (
    SCALARS,
    TUPLES,
    MadeFrozenMap,
    MadeList,
    MadeMap,
    MadeTuple,
    UnsureError,
    View,
    is_collection,
    mapping,
    scalar,
    sure,
    text,
    whole,
)

_ABSENT: Any = sentinel("_ABSENT")
# The most that one entry of a set or a dict takes, just after it has grown.
_BYTES_PER_ENTRY = 110
_BYTES_A_STEP = 200


class Signature(Record):
    # The name of the method of Methods, whose first argument is the receiver.
    method: str
    # "method", "function" or "both".
    called_as: str = "method"
    # The places of the arguments that are lambdas.
    lambdas: tuple[int, ...] = ()
    # The library's names for the arguments after the first, as far as they may be given by name.
    keywords: tuple[str, ...] = ()


SIGNATURES: Mapping[str, Signature] = {
    "[": Signature("tuple_of", "function"),
    "any": Signature("any_", "both", (1,), ("predicate",)),
    "bool": Signature("bool_", "function"),
    "concat": Signature("concat", "function"),
    "contains": Signature("contains"),
    "containsKey": Signature("contains_key"),
    "deleteAll": Signature("delete_all"),
    "dict": Signature("dict_", "function"),
    "distinct": Signature("distinct", "both"),
    "endsWith": Signature("ends_with"),
    "first": Signature("first", keywords=("default",)),
    "flatten": Signature("flatten"),
    "format": Signature("format_"),
    "get": Signature("get"),
    "groupBy": Signature("group_by", lambdas=(1, 2)),
    "int": Signature("int_", "function"),
    "isDict": Signature("is_dict", "function"),
    "isEmpty": Signature("is_empty", "both"),
    "isInteger": Signature("is_integer", "function"),
    "isList": Signature("is_list", "function"),
    "isString": Signature("is_string", "function"),
    "items": Signature("items"),
    "join": Signature("join"),
    "keys": Signature("keys"),
    "last": Signature("last", keywords=("default",)),
    "len": Signature("len_", "both"),
    "list": Signature("list_", "function"),
    "matches": Signature("matches"),
    "max": Signature("max_"),
    "mergeWith": Signature("merge_with"),
    "orderBy": Signature("order_by", lambdas=(1,)),
    "reduce": Signature("reduce", lambdas=(1,)),
    "regex": Signature("regex", "function"),
    "repeat": Signature("repeat"),
    "replace": Signature("replace"),
    "rightSplit": Signature("right_split", keywords=("separator", "maxSplits")),
    "select": Signature("select", lambdas=(1,)),
    "selectMany": Signature("select_many", lambdas=(1,)),
    "set": Signature("set_", "function"),
    "split": Signature("split"),
    "startsWith": Signature("starts_with"),
    "str": Signature("str_", "function"),
    "toDict": Signature("to_dict", lambdas=(1, 2)),
    "toLower": Signature("to_lower"),
    "toUpper": Signature("to_upper"),
    "values": Signature("values"),
    "where": Signature("where", lambdas=(1,)),
    "zip": Signature("zip_"),
}
# A search can cost the square of the length.
_LONGEST_SEARCHED = 1_000
# Those of the stock templates, which take little time. Others go to the library, which is metered.
_QUICK_PATTERNS = frozenset(
    {r"(\.|:)", "true|True|TRUE", "([a-z0-9])([A-Z])", "(?:https?://)?(.*?)/(.*)"}
)


class Methods:
    def __init__(self, most_items: int, most_bytes: int, budget: EvaluationBudget) -> None:
        self.most_items = most_items
        self.most_bytes = most_bytes
        self._budget = budget
        self.work = budget.work

    def each(self, collection: Any) -> Iterable[Any]:
        if isinstance(collection, (list, View)):
            self.work(len(collection) / 4)
            sure(len(collection) <= self.most_items)
            return collection
        sure(hasattr(collection, "__next__"))
        return self._counted(collection)

    def small(self, value: Any) -> Any:
        """The library refuses a text, list or dict that is too large by itself."""
        size = sys.getsizeof(value)
        self.work(size / _BYTES_A_STEP)
        sure(size * 2 < self.most_bytes)
        return value

    def frozen(self, value: Any) -> Any:
        """If the library could hash it, and would compare it as Python does here."""
        kind = type(value)
        if kind is MadeTuple or kind is MadeFrozenMap:
            self.work(len(value))
            for part in value if kind is MadeTuple else value.values():
                self.frozen(part)
        elif not (kind is list or kind is dict or kind in SCALARS or isinstance(value, str)):
            raise UnsureError
        return value

    def _counted(self, iterator: Iterator[Any]) -> Iterator[Any]:
        count = 0
        for count, item in enumerate(iterator):
            if count >= self.most_items:
                raise UnsureError
            yield item
        self.work(count / 4)

    def where(self, collection: Any, test: Callable[[Any], Any]) -> Any:
        return filter(test, self.each(collection))

    def select(self, collection: Any, selector: Callable[[Any], Any]) -> Any:
        return map(selector, self.each(collection))

    def select_many(self, collection: Any, selector: Callable[[Any], Any]) -> Any:
        results = map(selector, self.each(collection))
        return (x for result in results for x in (result if is_collection(result) else [result]))

    def flatten(self, collection: Any) -> Any:
        def flat(items: Iterable[Any]) -> Iterator[Any]:
            for item in items:
                if type(item) is not dict and is_collection(item):
                    yield from flat(self.each(item))
                else:
                    yield item

        return flat(self.each(collection))

    def distinct(self, collection: Any) -> Any:
        items = self.each(collection)

        def lazily() -> Iterator[Any]:
            # Reading ahead is safe, as `let` gives no iterator a name.
            yield from self._distinct(items)

        return lazily()

    def _distinct(self, items: Iterable[Any]) -> list[Any]:
        result = without_repeats(map(self.frozen, items), self._budget)
        sure(len(result) * _BYTES_PER_ENTRY < self.most_bytes)
        return result

    def set_(self, *items: Any) -> View:
        # The library's order is arbitrary, so only the empty set and those of one are sure.
        members = self._distinct(self.list_(*items))
        sure(len(members) < 2)
        return View(members, is_set=True)

    def any_(self, collection: Any, test: Callable[[Any], Any]) -> bool:
        return any(map(test, self.each(collection)))

    def first(self, collection: Any, default: Any = _ABSENT) -> Any:
        result = next(iter(self.each(collection)), default)
        sure(result is not _ABSENT)
        return result

    def last(self, collection: Any, default: Any = _ABSENT) -> Any:
        return self.first(list(self.each(collection))[-1:], default)

    def max_(self, collection: Any) -> Any:
        return max(map(whole, self.each(collection)))

    def reduce(self, collection: Any, step: Callable[[Any, Any], Any], seed: Any) -> Any:
        return functools.reduce(step, self.each(collection), seed)

    def order_by(self, collection: Any, key: Callable[[Any], Any]) -> Any:
        items = sorted(self.each(collection), key=lambda item: text(key(item)))
        # Unlike a view, the library's ordered collection is true even when empty.
        sure(items)
        return View(items, is_set=False)

    def group_by(
        self, collection: Any, key: Callable[[Any], Any], value: Callable[[Any], Any]
    ) -> Any:
        groups: dict[Any, MadeList] = {}
        for item in self.each(collection):
            member = value(item)
            groups.setdefault(scalar(key(item)), MadeList()).append(member)
        return map(MadeTuple, self.small(groups).items())

    def zip_(self, *collections: Any) -> Any:
        return map(MadeTuple, zip(*map(self.each, collections)))

    def repeat(self, value: Any, times: Any) -> Any:
        sure(whole(times) >= 0)
        return itertools.repeat(value, times)

    def contains(self, collection: Any, value: Any) -> bool:
        # The library takes what it looks for among a map's items for a pair.
        sure(not (isinstance(collection, View) and collection.is_set))
        return scalar(value) in self.each(collection)

    def len_(self, value: Any) -> int:
        if hasattr(value, "__next__"):
            return sum(1 for _ in self.each(value))
        sure(isinstance(value, (str, list, dict)) or value.is_set)
        return len(value)

    def list_(self, *items: Any) -> MadeTuple:
        def spread(parts: Iterable[Any]) -> Iterator[Any]:
            for part in parts:
                yield from spread(self.each(part)) if hasattr(part, "__next__") else [part]

        return MadeTuple(self.each(spread(items)))

    def tuple_of(self, *items: Any) -> MadeTuple:
        sure(sum(map(sys.getsizeof, items)) * 2 < self.most_bytes)
        return MadeTuple(items)

    def dict_(self, pairs: Any) -> MadeFrozenMap:
        result = MadeFrozenMap()
        for pair in self.each(pairs):
            sure(isinstance(pair, list))
            result[scalar(pair[0])] = pair[1]
        return self.small(result)  # type: ignore[no-any-return]

    def to_dict(self, collection: Any, key: Callable[[Any], Any], value: Any = None) -> Any:
        items = self.each(collection)
        return self.small(MadeMap((scalar(key(x)), value(x) if value else x) for x in items))

    def get(self, whole_map: Any, key: Any, default: Any = None) -> Any:
        return mapping(whole_map).get(scalar(key), default)

    def contains_key(self, whole_map: Any, key: Any) -> bool:
        return scalar(key) in mapping(whole_map)

    def keys(self, whole_map: Any) -> View:
        return View(list(self._read(whole_map)), is_set=True)

    def values(self, whole_map: Any) -> View:
        return View(list(self._read(whole_map).values()), is_set=False)

    def items(self, whole_map: Any) -> View:
        return View(list(map(MadeTuple, self._read(whole_map).items())), is_set=True)

    def _read(self, whole_map: Any) -> dict[Any, Any]:
        self.work(len(mapping(whole_map)) / 4)
        return whole_map  # type: ignore[no-any-return]

    def delete_all(self, whole_map: Any, keys: Any) -> Any:
        result = MadeMap(mapping(whole_map))
        for key in self.each(keys):
            result.pop(scalar(key), None)
        return self.small(result)

    def merge_with(self, first: Any, second: Any) -> Any:
        return self.small(self._merged(mapping(first), mapping(second)))

    def _merged(self, first: dict[Any, Any], second: dict[Any, Any]) -> MadeMap:
        self.work(1 + (len(first) + len(second)) / 20)
        result = MadeMap(first)
        result.update(second)
        shared = first.keys() & second.keys()
        self.work(len(shared) / 4)
        for key in shared:
            old, new = first[key], second[key]
            if isinstance(new, dict):
                result[key] = self._merged(mapping(old), new)
            elif isinstance(new, list):
                sure(type(old) in TUPLES and type(new) in TUPLES)
                result[key] = MadeTuple(self._distinct(self.each(old + new)))
        return result

    def bool_(self, value: Any) -> bool:
        return bool(value)

    def int_(self, value: Any) -> int:
        sure(type(value) is int or len(text(value)) < 19)
        return int(value)

    def str_(self, value: Any) -> str:
        if value is None or isinstance(value, bool):
            return {None: "null", True: "true", False: "false"}[value]
        return str(scalar(value))

    def is_dict(self, value: Any) -> bool:
        return isinstance(value, dict)

    def is_list(self, value: Any) -> bool:
        return isinstance(value, list)

    def is_string(self, value: Any) -> bool:
        return isinstance(value, str)

    def is_integer(self, value: Any) -> bool:
        return type(value) is int

    def is_empty(self, value: Any) -> bool:
        return value is None or not text(value).strip()

    def concat(self, first: Any, *others: Any) -> str:
        return "".join(map(text, (first, *others)))

    def join(self, collection: Any, separator: Any) -> str:
        parts = [self.small(self.str_(item)) for item in self.each(collection)]
        sure(sum(map(len, parts)) + len(parts) * len(text(separator)) < self.most_bytes)
        return separator.join(parts)  # type: ignore[no-any-return]

    def format_(self, form: Any, *values: Any) -> str:
        sure(len(text(form)) < 100 and not re.search("[{}]", re.sub(r"\{\d\}", "", form)))
        return form.format(*map(scalar, values))  # type: ignore[no-any-return]

    def regex(self, pattern: Any) -> re.Pattern[str]:
        sure(text(pattern) in _QUICK_PATTERNS)
        return re.compile(pattern)

    def matches(self, value: Any, pattern: Any) -> bool:
        sure(len(text(value)) < _LONGEST_SEARCHED)
        return self.regex(pattern).search(value) is not None

    def replace(self, receiver: Any, first: Any, second: Any) -> str:
        is_pattern = isinstance(receiver, re.Pattern)
        sure(not is_pattern or len(text(first)) < _LONGEST_SEARCHED)
        sure(len(text(first if is_pattern else receiver)) * len(text(second)) < self.most_bytes)
        return receiver.sub(second, first) if is_pattern else receiver.replace(text(first), second)  # type: ignore[no-any-return]

    def split(self, receiver: Any, argument: Any) -> Any:
        splitter = receiver if isinstance(receiver, re.Pattern) else text(receiver)
        sure(len(text(argument)) < _LONGEST_SEARCHED)
        return self.small(MadeList(splitter.split(text(argument))))

    def right_split(self, value: Any, separator: Any, most: Any = -1) -> Any:
        return self.small(MadeList(text(value).rsplit(text(separator), whole(most))))

    def starts_with(self, value: Any, start: Any) -> bool:
        return text(value).startswith(text(start))

    def ends_with(self, value: Any, end: Any) -> bool:
        return text(value).endswith(text(end))

    def to_lower(self, value: Any) -> str:
        return text(value).lower()

    def to_upper(self, value: Any) -> str:
        return text(value).upper()

    def key_of(self, value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return value[key]
        return (self.key_of(item, key) for item in self.each(value))

    def index(self, value: Any, place: Any) -> Any:
        if isinstance(value, list):
            return value[whole(place)]
        return mapping(value)[scalar(place)]

    def equal(self, left: Any, right: Any) -> bool:
        if left is None or right is None:
            return left is right
        if isinstance(left, (dict, list)) and isinstance(right, (dict, list)):
            self.work(min(map(self._budget.items_in, (left, right))) / 20)
        return bool(self.frozen(left) == self.frozen(right))

    def unequal(self, left: Any, right: Any) -> bool:
        return not self.equal(left, right)

    def greater(self, left: Any, right: Any) -> bool:
        return whole(left) > whole(right)

    def within(self, value: Any, whole_value: Any) -> bool:
        if isinstance(whole_value, str):
            return text(value) in whole_value
        return self.contains(whole_value, value)

    def add(self, left: Any, right: Any) -> Any:
        if type(left) is str:
            return left + text(right)
        sure(not isinstance(left, View) and not isinstance(right, View))
        both = itertools.chain(self.each(left), self.each(right))
        return self.small(MadeTuple(both)) if {type(left), type(right)} <= TUPLES else both

    def negate(self, value: Any) -> int:
        return -whole(value)

    def not_(self, value: Any) -> bool:
        return not value


OPERATORS = {
    "index": "index",
    "=": "equal",
    "!=": "unequal",
    ">": "greater",
    "in": "within",
    "+": "add",
    "negate": "negate",
    "not": "not_",
}
