import json
import shutil
from pathlib import Path

import pytest

from composer.base.errors import CannotRunError
from composer.base.findings import Finding, Position
from composer.report.baseline import Baseline
from composer.report.suppression import apply_suppressions

IGNORE = "# compose-env: ignore[unknown-flag] our vendor adds it"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def finding(line=1, file="a", key="K", rule="unknown-flag", severity="error"):
    return Finding(rule, severity, Position(str(file), line), key, "It is hunter2.", "Fix it.")


def left(text, complete=True, lines=None, scripts=()):
    Path("a").write_text(text)
    found = map(finding, range(1, text.count("\n") + 2) if lines is None else lines)
    return apply_suppressions(found, ["a"], complete, scripts=scripts)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"a: 1\nb: 2  {IGNORE}\nc: 3", [1, 3]),
        (f"a: 1\n{IGNORE}\n# more\nb: 2\nc: 3", [1, 2, 3, 5]),
        (f"a:  {IGNORE}\n  b: 1\n\n  c: 2\nd: 3", [5]),
        (f"a:  {IGNORE}\n- b\n- c\nd: 3", [4]),
        (f"- a  {IGNORE}\n- b", [2]),
        ("a: 1\n# compose-env: ignore-file[unknown-flag] generated\nb: 2", []),
    ],
)
def test_a_comment_covers_its_entry(text, lines):
    assert [each.position.line for each in left(text)] == lines


def test_a_comment_covers_a_continued_command():
    text = f"{IGNORE}\ndeploy \\\n-e a \\\n-e b\necho"
    assert [each.position.line for each in left(text, scripts=["a"])] == [1, 5]


WHOLE = "# compose-env: ignore-file[unknown-flag] our vendor adds it"


@pytest.mark.parametrize(
    ("text", "scripts", "is_comment"),
    [
        (f"a: |\n  {WHOLE}\nb: 1", [], False),
        (f"a: >-\n  text\n\n  text {WHOLE}", [], False),
        (f"a: 'text {WHOLE}'", [], False),
        (f'a: "text\n  {WHOLE}\n  more"', [], False),
        (f"a: | {WHOLE}\n  # text", [], True),
        (f"a: |\n  # text\n{WHOLE}\nb: 1", [], True),
        (f"\u00e9: ['#', a#b] {WHOLE}", [], True),
        (f"a: 1 # why {WHOLE}\r\nb: 2\r\n", [], True),
        (f"cat <<EOF\n{WHOLE}\nEOF", ["a"], False),
        (f"echo 'text\n{WHOLE}\n'", ["a"], False),
        (f'echo "text {WHOLE}"', ["a"], False),
        (f'echo "it\'s \u00e9: #" {WHOLE}', ["a"], True),
    ],
)
def test_only_real_comments_suppress(text, scripts, is_comment):
    assert left(text, lines=[1], scripts=scripts) == ([] if is_comment else [finding()])


def test_comments_work_in_utf_16_and_in_jinja():
    Path("a").write_text(f"a: 1 {IGNORE}", encoding="utf-16")
    Path("b.j2").write_text(f"{{% if a %}}\n- {{{{ a }}}}: {{{{ b }}}} {IGNORE}\n{{% endif %}}")
    assert apply_suppressions([finding(), finding(2, "b.j2")], ["a", "b.j2"]) == []


def test_a_comment_covers_only_its_rule_and_file():
    Path("a").write_text(f"a: 1 {IGNORE}")
    others = [finding(rule="invalid-argument"), finding(file="b")]
    assert apply_suppressions([finding(), *others], ["a"]) == others


def test_an_unused_comment_is_reported_unless_files_are_missing():
    (unused,) = left(f"a: 1 {IGNORE}", lines=[])
    assert (unused.rule, unused.position) == ("unused-suppression", Position("a", 1, 6))
    assert left(f"a: 1 {IGNORE}", complete=False, lines=[]) == []


@pytest.mark.parametrize(
    ("comment", "fix"),
    [
        ("ignore[unknown-flag]", "Write # compose-env: ignore[RULE] REASON."),
        ("disable", "Write # compose-env: ignore[RULE] REASON."),
        ("ignore[unknown-flags] why", "Did you mean unknown-flag?"),
    ],
)
def test_a_bad_comment_suppresses_nothing(comment, fix):
    bad, kept = left(f"a: 1 # compose-env: {comment}")
    assert (bad.rule, bad.fix, kept) == ("invalid-suppression", fix, finding())


def test_a_baseline_outlasts_moved_lines_checkouts_and_trees(tmp_path):
    def findings(root, line):
        return [
            finding(line, tmp_path / root / "site.yaml"),
            finding(line, tmp_path / f"{root}-tree" / "stock.yaml"),
            finding(line, "<command line>", str(tmp_path / root / "gone.yaml"), "missing-file"),
        ]

    Path("old").mkdir()
    assert Baseline("old/baseline.json", ["old-tree"]).write(findings("old", 1)) == 3
    text = Path("old/baseline.json").read_text()
    assert "hunter2" not in text and str(tmp_path) not in text
    assert json.loads(text)["version"] == 1
    shutil.move("old", "new")
    new = finding(file="new/site.yaml", key="Other")
    assert Baseline("new/baseline.json", ["new-tree"]).filter([*findings("new", 9), new]) == [new]


def test_an_accepted_error_may_become_a_warning():
    baseline = Baseline("baseline.json")
    baseline.write([finding()])
    assert baseline.filter([finding(severity="warning")]) == []


def test_more_or_worse_findings_of_an_accepted_kind_are_reported():
    baseline = Baseline("baseline.json")
    error = finding(rule="unknown-parameter")
    warning = error._replace(severity="warning")
    baseline.write([warning])
    assert baseline.filter([warning, warning]) == [warning, warning]
    worse, stale = baseline.filter([error])
    assert (worse, stale.rule, stale.severity) == (error, "unused-suppression", "note")


def test_an_accepted_flag_of_a_vendor_is_accepted_at_either_severity():
    baseline = Baseline("baseline.json")
    baseline.write([finding(severity="warning")])
    assert baseline.filter([finding()]) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("parameter_defaults: {}", "b is not a baseline."),
        ('{"version": 1, "accepted": [3]}', "b is not a baseline."),
        ('{"version": 2}', "b is a newer kind of baseline."),
    ],
)
def test_another_file_is_neither_read_nor_overwritten(content, message):
    Path("b").write_text(content)
    for use in (Baseline("b").filter, Baseline("b").write):
        with pytest.raises(CannotRunError, match=message):
            use([])
    assert Path("b").read_text() == content
