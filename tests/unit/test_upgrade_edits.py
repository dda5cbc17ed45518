import pytest

from composer.base.document import Document
from composer.upgrading.edits import Edit, edited


def after(text, *paths, action="remove", new=""):
    document = Document("file", text.encode())

    def edit(path):
        value = document.data
        for step in path:
            value = value[step]
        return Edit(action, document.locate(path), value if type(step) is int else step, new)

    content, made = edited(text.encode(), [edit(path) for path in paths])
    assert bool(made) == (content != text.encode())
    return content.decode()


@pytest.mark.parametrize(
    ("text", "paths", "expected"),
    [
        ("a:\n  b: 1 # x\n  c: 2\n", [("a", "b")], "a:\n  # b: 1 # x\n  c: 2\n"),
        ("a:\n  b:\n  c: 2\n", [("a", "b")], "a:\n  # b:\n  c: 2\n"),
        (
            "a:\n  b: |\n    one\n\n    two\n  # On c\n  c: 2\n",
            [("a", "b")],
            "a:\n  # b: |\n  #   one\n\n  #   two\n  # On c\n  c: 2\n",
        ),
        (
            "a:\n  b:\n  - x\n  # On c\n  c: 2",
            [("a", "b")],
            "a:\n  # b:\n  # - x\n  # On c\n  c: 2",
        ),
        ("a: # x\n- b\n- c\n", [("a", 0), ("a", 1)], "a: [] # x\n# - b\n# - c\n"),
        ("a: [b, 'c', d]", [("a", 1)], "a: [b, d]"),
        ("a: {b: 1, c: [2]}", [("a", "b"), ("a", "c")], "a: {}"),
        ("\ufeffé: ü\r\na:\r\n  b: 1\r\n", [("a", "b")], "\ufeffé: ü\r\na: {}\r\n  # b: 1\r\n"),
        ("a: &s\n- b\n- c\nd: *s\n", [("a", 0), ("d", 0)], "a: &s\n# - b\n- c\nd: *s\n"),
    ],
)
def test_removal_keeps_the_rest(text, paths, expected):
    assert after(text, *paths) == expected


@pytest.mark.parametrize("text", ["a:\n  b: &x 1\n  c: *x\n", "a:\n  b: 1\n  b: 2\n"])
def test_an_edit_that_would_change_more_is_not_made(text):
    assert after(text, ("a", "b")) == text


def test_one_such_edit_does_not_hold_up_the_others():
    assert after("b: &x 1\nc: *x\nd: 2\n", ("b",), ("d",)) == "b: &x 1\nc: *x\n# d: 2\n"


def test_renaming_keeps_quotes():
    assert after("'b':   1", ("b",), action="rename", new="long") == "'long':   1"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\np: {A: 1}", "---\nparameter_merge_strategies:\n  A: merge\np: {A: 1}"),
        (
            "p: {A: 1}\nparameter_merge_strategies:\n    B: merge\n",
            "p: {A: 1}\nparameter_merge_strategies:\n    A: merge\n    B: merge\n",
        ),
    ],
)
def test_declaring_a_strategy(text, expected):
    assert after(text, ("p", "A"), action="merge") == expected
