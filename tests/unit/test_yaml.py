import contextlib
import json
import random

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from composer.base.document import Document
from composer.base.errors import InputError
from composer.base.yaml_writer import Inline, Noted, dump

TRAPS = [
    "yes",
    "No",
    "0644",
    "1.10",
    "1:30",
    "52:54:00:12:34:56",
    "1e3",
    "~",
    "<<",
    "=",
    "2020-01-01",
]
texts = st.one_of(
    st.text(), st.text(" \n\t#:-?'\"[]{},&*!|>%@`a1\\\x85\u2028"), st.sampled_from(TRAPS)
)
values = st.recursive(
    st.one_of(texts, st.integers(), st.floats(allow_nan=False), st.booleans(), st.none()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(values, texts)
def test_any_value_and_comment_is_read_back_unchanged(value, comment):
    written = {"a": Noted(value, comment), "b": Inline([value]), "c": Noted({"d": value}, comment)}
    expected = {"a": value, "b": [value], "c": {"d": value}}
    for loader in (yaml.SafeLoader, yaml.CSafeLoader):
        assert json.dumps(yaml.load(dump(written, [comment]), loader)) == json.dumps(expected)
        assert yaml.load(dump([written]), loader) == [expected]


PIECES = [
    *("a: ", "b: ", "1: ", "<<: ", "=: ", "- ", "? ", "\n", "\n", "\n  ", "[", "]", "{", "}", ", "),
    *("&x ", "&y ", "*x", "*y", "!!str ", "!!int ", "! ", "!!map ", "!!seq ", "{a: 1}", "[b]"),
    *("1", "010", "yes", "~", "'1'", "c", "1.10", "<<", "=", "|\n  t\n", "---\n"),
]


def test_any_text_is_read_as_pyyaml_reads_it():
    chance = random.Random(1)
    read = 0
    for _ in range(6000):
        text = "".join(chance.choices(PIECES, k=chance.randrange(1, 9)))
        try:
            ours = repr(Document("f", text).data)
        except InputError:
            ours = None
        assert ours == by_pyyaml(text), text
        read += ours is not None
    assert read > 1000


def by_pyyaml(text):
    for loader in (yaml.CSafeLoader, yaml.SafeLoader):
        with contextlib.suppress(yaml.YAMLError, ValueError, IndexError):
            shown = repr(yaml.load(text, loader))
            return None if "..." in shown else shown
    return None


def test_places_follow_merge_keys_and_repeats_are_noted():
    document = Document("f", "a: &x {b: 1, c: 1}\nd:\n  <<: *x\n  c: 010\ne: 1\ne: 2\n")
    assert document.data == {"a": {"b": 1, "c": 1}, "d": {"b": 1, "c": 8}, "e": 2}
    assert str(document.locate(("d", "b"))) == "f:1:8"
    assert str(document.locate(("d", "c"), value=True)) == "f:4:6"
    assert str(document.locate(("d", "absent"))) == "f:2:1"
    assert document.unquoted(("d", "c")) == "010"
    assert [(key.path, key.first.line, key.last.line) for key in document.repeated_keys] == [
        (("e",), 5, 6)
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(encoding):
    content = "---\r\nname: Zürich\r\nday: 2020-01-01\r\n".encode(encoding)
    assert Document("f", content).data == {"name": "Zürich", "day": "2020-01-01"}


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
MERGE_BOMB = BOMB.replace("[x, x]", "{x: 1}").replace("[*", "{<<: [*").replace("]", "]}")


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        (b"a: 1\nb: Z\xfcrich", 2, "The file holds a control character, or bytes that are not"),
        ("a:\n  b: 1\n c: 2", 3, "This does not line up with the entries before it."),
        ("a: 1\n  b: 2", 2, "A key starts in the middle of a value."),
        ("a: 1\nb: 'hunter2\nc: 1", 2, "A quote opened here is never closed."),
        ("a: {{ name }}", 1, "A map stands where a key should be"),
        ("a: *hunter2", 1, "This alias has no anchor."),
        ("a: !hunter2 x", 1, "This is read as a tag."),
        ("a: !!set {b}", 1, "This is read as a tag."),
        ("a: 1\n---\nb: 2", 2, "A second document starts here."),
        ("a: &x 1\nb: &x 2", 2, "An earlier anchor has this name."),
        ("a: 1\n<<: [{b: 1}, c]", 2, "<< merges only maps."),
        ("a: =", 1, "This is not valid YAML."),
        ("a: !!int hunter2", 1, "This is not valid YAML."),
        ("[" * 100_000, 1, "Values are nested more than 100 deep, or an alias holds itself."),
        ("a: &a [*a]", 1, "Values are nested more than 100 deep, or an alias holds itself."),
        (BOMB, 18, "The file holds more than 1,000,000 values once its aliases are expanded."),
        (
            MERGE_BOMB,
            18,
            "The file holds more than 1,000,000 values once its aliases are expanded.",
        ),
    ],
    ids=range(17),
)
def test_what_is_refused(content, line, message):
    with pytest.raises(InputError) as refused:
        Document("f", content)
    (finding,) = refused.value.findings
    assert (finding.position.line, finding.message[: len(message)]) == (line, message)
    assert "hunter2" not in str(finding)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("a: 1\nb:\u00a02\nc: 3\n", "f:2:3"),
        ("a:\u00a01\nb: 2\n", "f:1:3"),
        ("a:\n  - b\n \u3000- c\nd: 1\n", "f:3:2"),
    ],
)
def test_a_special_space_is_named_as_the_cause(text, place):
    with pytest.raises(InputError) as raised:
        Document("f", text.encode())
    assert str(raised.value.findings[0]) == (
        f"{place}: error: This is a no-break or other special space, which YAML takes for a "
        "letter. Type a plain space. [invalid-yaml]"
    )


def test_a_markdown_fence_is_named_as_the_cause():
    with pytest.raises(InputError, match=r"f:1:1: .* Remove a Markdown fence"):
        Document("f", "```yaml\na: 1\n```\n")


def test_the_node_data_of_2000_nodes_is_read():
    disks = "".join(f"    - {{data: /dev/sd{n}, db: db-{n}, db_vg: ceph-db}}\n" for n in range(40))
    text = "".join(f"node-{number}:\n  lvm_volumes:\n{disks}" for number in range(2000))
    document = Document("f", text)
    assert len(document.data) == 2000
    assert str(document.locate(("node-1999", "lvm_volumes", 39, "db"))) == "f:84000:25"
