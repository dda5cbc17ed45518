"""Random calls of Heat's functions and random yaql expressions, right and wrong, from a seed."""

import random
import re

PARAMETERS = {
    "Text": {"type": "string", "default": "a,b/c"},
    "Empty": {"type": "string", "default": ""},
    "Count": {"type": "number", "default": "2"},
    "Flag": {"type": "boolean", "default": "yes"},
    "Words": {"type": "comma_delimited_list", "default": "a,b,a"},
    "Map": {"type": "json", "default": {"a": {"b": [1, "x"]}, "b": "a", "c": None}},
    "Rows": {"type": "json", "default": [{"a": 1}, {"b": [2]}, None]},
}
CONDITIONS = {"on": True, "off": {"not": "on"}, "flagged": {"get_param": "Flag"}}

_TEXTS = ("", "a", "b", "ab", "a,b", "x a y", "%a%", "0", "1", ":", "é", "[::1]", "md5", "a/b c")
_SCALARS = (*_TEXTS, 0, 1, 2, -1, 70000, 1.5, True, False, None)


class Snippets:
    """Each argument is of the kind that its function wants, but for a share of `slips`."""

    def __init__(self, seed, slips=0.08):
        self.random = random.Random(seed)
        self._slips = slips

    def call(self, name, depth=2):
        return {name: self._argument(name, depth)}

    def of_kind(self, kind, depth):
        pick = self.random.choice
        if self.random.random() < self._slips:
            kind = pick(("text", "list", "map", "scalar", "texts", "null"))
        if kind == "any":
            kind = pick(("text", "list", "map", "scalar"))
        if depth > 0 and kind in _GIVING and self.random.random() < 0.35:
            name = pick(_GIVING[kind])
            if name == "if":
                branches = [self.of_kind(kind, depth - 1) for _ in range(pick((1, 2, 2, 2)))]
                return {name: [self.condition(depth - 1), *branches]}
            return {"get_param": name} if name in PARAMETERS else self.call(name, depth - 1)
        if kind in ("list", "texts"):
            return self._several("text" if kind == "texts" else "any", depth - 1)
        if kind == "map":
            return {pick(_TEXTS[1:8]): item for item in self._several("any", depth - 1)}
        return None if kind == "null" else pick(_TEXTS if kind == "text" else _SCALARS)

    def condition(self, depth):
        name = self.random.choice((*CONDITIONS, True, False, *CONDITION_FUNCTIONS))
        if self.random.random() < self._slips:
            return self.of_kind("any", 0)
        if name not in CONDITION_FUNCTIONS:
            return name
        return self.call(name, depth) if depth >= 0 else "on"

    def _several(self, kind, depth, least=0):
        count = self.random.randint(least, 3) if depth > -2 else 0
        return [self.of_kind(kind, depth) for _ in range(count)]

    def _argument(self, name, depth):
        pick = self.random.choice
        if self.random.random() < self._slips:
            return self.of_kind("any", depth)

        def one(kind):
            return self.of_kind(kind, depth)

        def some(entries):
            return {key: one(kind) for key, kind in entries.items() if self.random.random() < 0.6}

        def replacement():
            return {"template": one("text"), "params": one("map")}

        makers = {
            "and": lambda: [self.condition(depth - 1) for _ in range(pick((1, 2, 2, 3)))],
            "contains": lambda: [self.of_kind("any", 0), self.of_kind("list", 0)],
            "digest": lambda: [pick(("md5", "SHA256", "none")), one("text")],
            "equals": lambda: [self.of_kind("scalar", 0), pick((1, "a", {"get_param": "Count"}))],
            "filter": lambda: [one("list"), one("list")],
            "get_param": lambda: [pick((*PARAMETERS, "Nothing")), *self._several("scalar", 0)],
            "if": lambda: [self.condition(depth - 1), *self._several("any", depth, 1)],
            "list_concat": lambda: self._several("list", depth),
            "list_join": lambda: [one("text"), *self._several(pick(("texts", "list")), depth, 1)],
            "make_url": lambda: (
                some(_URL) | ({"port": pick((80, "80", 0, "x"))} if pick((0, 1)) else {})
            ),
            "map_merge": lambda: self._several("map", depth),
            "map_replace": lambda: [one("map"), some({"keys": "map", "values": "map"})],
            "not": lambda: self.condition(depth - 1),
            "repeat": lambda: {
                "for_each": {
                    key: one(pick(("texts", "texts", "map"))) for key in ("a", "b")[: pick((1, 2))]
                },
                "template": one("any"),
                **({"permutations": pick((True, False))} if pick((0, 1)) else {}),
            },
            "str_replace": replacement,
            "str_split": lambda: [pick(",/ a"), one("text"), *self._several("scalar", 0)[:1]],
            "yaql": lambda: {"expression": Expressions(self.random).any(2), "data": one("any")},
        }
        alike = {"or": "and", "list_concat_unique": "list_concat"}
        return makers[alike.get(name, name.removesuffix("_strict").removesuffix("_vstrict"))]()


_URL = {
    **dict.fromkeys(("scheme", "username", "password", "host", "path", "fragment"), "text"),
    "query": "map",
}
_REPLACERS = ("str_replace", "str_replace_strict", "str_replace_vstrict")
_GIVING = {
    "text": ("Text", "Empty", "if", "list_join", "str_replace", "make_url"),
    "texts": ("Words", "if", "str_split"),
    "list": ("Words", "Rows", "if", "list_concat", "list_concat_unique", "filter", "repeat"),
    "map": ("Map", "if", "map_merge", "map_replace"),
    "scalar": ("Count", "Flag", "contains", "get_param"),
}
CONDITION_FUNCTIONS = ("and", "contains", "equals", "not", "or")
FUNCTIONS = (
    *_REPLACERS,
    *("contains", "digest", "filter", "get_param", "if", "list_concat", "list_concat_unique"),
    *("list_join", "make_url", "map_merge", "map_replace", "repeat", "str_split", "yaql"),
)

YAQL_DATA = {
    "text": "a:b/c_network",
    "number": 3,
    "words": ["b", "a", "", "b"],
    "rows": [{"a": {"x": [1]}, "n": "p"}, None, {"a": {"x": [2, 1], "y": 1}, "n": "q"}, {"n": "p"}],
    "map": {"a": [1, [2, None]], "b": {"c": True}, "d": "e"},
}
# By the kind of result. T is text, L a collection, M a map, B a test, N a number, A anything, and
# a small letter the same inside a lambda.
_FORMS = {
    "T": r"""
        $.data.text | 'a' | "b\tc" | `\d` | word | T.toLower() | T.toUpper() | T + T | concat(T, T)
        | str(A) | L.join(T) | T.replace(T, T) | '{0}-{1}'.format(A, A) | L.first(T) | T.split(T)[N]
        | regex(`([a-z0-9])([A-Z])`).replace(T, '\\1_\\2')
        | T.rightSplit(separator => ':', maxSplits => 1)[0]
    """,
    "L": r"""
        $.data.words | $.data.rows | $.data.map.a | [] | [A, A] | L.where(b) | L.select(a) | L + L
        | L.selectMany(a) | L.flatten() | L.distinct() | distinct(L) | list(L) | list(A, L)
        | M.keys() | M.values() | M.items() | L.zip(L) | L.groupBy(a, a) | T.split(T)
        | T.rightSplit(T, N) | L.n | coalesce(A, L) | L.orderBy(a) | A.repeat(N) | set(L)
        | L.where($ != null) | (L)
    """,
    "M": r"""
        $.data.map | $.data | {} | {T => A} | dict(k => A) | dict(L) | dict(M.items())
        | M.mergeWith(M) | L.toDict(a) | L.toDict(a, a) | M.deleteAll(L) | $.data.rows[0]
        | $.data.rows[2] | L.where(isDict($)).reduce($1.mergeWith($2), {})
        | dict(L.groupBy(str($), a))
    """,
    "B": r"""
        true | A = A | A != A | L = L | M = M | not A | not A = A | B and A | B or A and B | A in L
        | T in T | L.contains(A) | M.containsKey(A) | isList(A) | isDict(A) | isString(A)
        | isInteger(A) | bool(A) | T.isEmpty() | isEmpty(A) | T.endsWith(T) | T.startsWith(T)
        | L.any(b) | N > N | A != null | T.matches('(\.|:)') | L.any(predicate => b)
    """,
    "N": r"""
        0 | 1 | -1 | -N | $.data.number | len(L) | L.len() | len(A) | int(A)
        | L.select(len($)).max()
    """,
    "A": r"""
        T | L | L | M | B | N | null | M.get(A) | M.get(T, A) | M[T] | L[N] | L.first() | L.last()
        | M.a | L.last(default => A) | switch(B => A, A => A) | coalesce(A, A)
        | (let(v => A) -> [$v, $v, A]) | $2
    """,
}
_IN_LAMBDA = (
    "$",
    "$",
    "$[0]",
    "$[1]",
    "$.get('a')",
    "$.n",
    "[$, 1]",
    "len($)",
    "$ != null",
    "str($)",
)


class Expressions:
    def __init__(self, chance):
        self._random = chance

    def any(self, depth):
        return self._of("A", depth + 1)

    def _of(self, kind, depth):

        if kind.islower():
            return self._random.choice(_IN_LAMBDA)
        forms = [form.strip() for form in _FORMS[kind].split(" | ")]
        hole = r"(?<![\w.$\\-])[TLMBNA](?![\w-])|(?<=[( ])[ab](?=[,)])|(?<=-)N"
        if depth <= 0:
            forms = [form for form in forms if not re.search(hole, form) or len(form) == 1]
        return re.sub(hole, lambda m: self._of(m[0], depth - 1), self._random.choice(forms))
