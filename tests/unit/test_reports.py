import json
import os
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from composer.base.findings import Finding, Position
from composer.cli.diagnostics import show_findings
from composer.report.excerpt import excerpt
from composer.report.formats import render

TYPO = Finding(
    "unknown-parameter",
    "error",
    Position("site.yaml", 2, 3),
    "NtpServr",
    "No template declares NtpServr.",
    "Write NtpServer.",
)
WARNING = TYPO._replace(severity="warning", position=Position("<command line>", 1, 2))
NOTE = TYPO._replace(severity="note")


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("site.yaml").write_bytes(b"\xef\xbb\xbfparameter_defaults:\r\n  NtpServr: ntp.example\r\n")


def test_text_shows_the_line_and_counts_notes(site):
    absolute = TYPO._replace(position=Position(os.path.abspath("site.yaml"), 2, 3))
    assert render([absolute, NOTE]) == (
        "site.yaml:2:3: error: No template declares NtpServr. [unknown-parameter]\n"
        "    2 |   NtpServr: ...\n"
        "      |   ^^^^^^^^\n"
        "  fix: Write NtpServer.\n"
        "\n"
        "1 error, 0 warnings, 1 note (see --notes)\n"
    )
    assert "site.yaml:2:3: note: " in render([NOTE], notes=True)
    assert "\x1b[1;31merror\x1b[0m" in render([TYPO], colour=True)


def test_json_has_the_documented_fields():
    assert json.loads(render([NOTE], "json")) == {
        "findings": [
            {
                "rule": "unknown-parameter",
                "severity": "note",
                "file": "site.yaml",
                "line": 2,
                "column": 3,
                "key": "NtpServr",
                "message": "No template declares NtpServr.",
                "fix": "Write NtpServer.",
            }
        ]
    }


def test_github_annotations():
    odd = TYPO._replace(position=Position("a,b:c.yaml", 2, 3), message="100%\n::stop-commands::x")
    assert render([odd, WARNING, NOTE], "github").splitlines() == [
        "::error file=a%2Cb%3Ac.yaml,line=2,col=3,title=unknown-parameter"
        "::100%25\\n::stop-commands::x Write NtpServer.",
        "::warning title=unknown-parameter::No template declares NtpServr. Write NtpServer.",
        "1 error, 1 warning, 1 note (see --notes)",
    ]


@pytest.mark.parametrize(("strict", "failures"), [(False, 1), (True, 2)])
def test_junit_fails_what_fails_the_check(strict, failures):
    suite = ElementTree.fromstring(render([TYPO, WARNING, NOTE], "junit", strict=strict))[0]
    assert (len(suite), len(suite.findall("*/failure"))) == (3, failures)


HOSTILE = st.lists(
    st.sampled_from([*'\n\r\0\x1b\x85\u2028\u202e\ud800\uffff<&"% a', "::", "##[", "]]>"])
).map("".join)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(HOSTILE)
def test_no_text_escapes_a_format(text):
    name = text.replace("\0", "").replace("\ud800", "\udc80") + "x"
    finding = Finding("missing-file", "error", Position(name), text, text, text)
    lines = render([finding]).splitlines()
    assert len(lines) == 4
    assert all(line.isprintable() and "##[" not in line for line in lines)
    assert not any(line.lstrip().startswith("::") for line in lines)
    assert len(render([finding], "github").splitlines()) == 2
    assert len(ElementTree.fromstring(render([finding], "junit").encode()).findall("*/*/*")) == 1
    assert json.loads(render([finding], "json"))["findings"][0]["message"] == text
    assert render([finding], "sarif").isascii()


@pytest.mark.parametrize(
    ("line", "key", "message", "shown"),
    [
        ("  AdminPasword: hunter2", "AdminPasword", "", "  AdminPasword: ..."),
        ("  AdminPwrod: 'hunter 2' # was hunter1", "AdminPwrod", "", "  AdminPwrod: ..."),
        ("  AdminPwrod: template", "AdminPwrod", "No template declares it.", "  AdminPwrod: ..."),
        ("  AdminPassword: deploy", "AdminPassword", "", "  AdminPassword: ..."),
        ("  AdminPassword: ']]'", "AdminPassword", "", "  AdminPassword: ..."),
        ("x: {Token: hunter2, Typo: 1, B: hunter2}", "Typo", "", "... Typo: ..."),
        ("  ComputeCount: three", "ComputeCount", 'It is "three".', "  ComputeCount: three"),
        ("  - OS::TripleO::Services::Ntp", "OS::TripleO::Services::Ntp", "", None),
        ("  OS::A: ../a.yaml", "OS::A", "/x/a.yaml does not exist.", None),
        ('  -e "$THT/a.yaml" \\', "/t/a.yaml", "", None),
        (
            "P=hunter2 openstack --stak x --os-password hunter2",
            "--stak",
            "",
            "... openstack --stak ...",
        ),
        ("    aHVudGVyMg==", "", "This is not valid YAML.", ""),
        ("    hunter: two: three", "", "A key starts in the middle of a value.", ""),
    ],
)
def test_an_excerpt_holds_only_what_the_finding_names(line, key, message, shown):
    found = excerpt(line, TYPO._replace(key=key, message=message))
    assert (found.text if found else "") == (line if shown is None else shown)


def test_the_mark_follows_its_word_when_text_before_it_is_hidden():
    finding = TYPO._replace(position=Position("a", 1, 19))
    assert excerpt("x: {Pin: 1234567, NtpServr: a}", finding) == ("... NtpServr: ...", 4, 8)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from([*" :,{}[]'\"#-|\\=", "NtpServr", "hunter2", "-e"])),
    st.integers(1, 40),
)
def test_a_word_that_the_finding_lacks_is_never_shown(words, column):
    found = excerpt("".join(words), TYPO._replace(position=Position("a", 1, column)))
    assert found is None or "hunter" not in found.text


def test_paths_inside_the_working_folder_are_short_unless_they_are_to_be_written(site):
    path = os.path.abspath("a.yaml")
    finding = TYPO._replace(
        key=path, message=f"{path} is gone.", fix=f"Write {path} at {path}:1:1."
    )
    (record,) = json.loads(render([finding], "json"))["findings"]
    assert (record["key"], record["message"]) == ("a.yaml", "a.yaml is gone.")
    assert record["fix"] == f"Write {path} at a.yaml:1:1."


@pytest.mark.parametrize(
    ("variables", "terminal", "coloured"),
    [
        ({}, True, True),
        ({}, False, False),
        ({"NO_COLOR": "1"}, True, False),
        ({"TERM": "dumb"}, True, False),
        ({"FORCE_COLOR": "1"}, False, True),
    ],
)
def test_findings_on_standard_error_obey_the_colour_settings(
    monkeypatch, capsys, variables, terminal, coloured
):
    for name, value in {"NO_COLOR": "", "FORCE_COLOR": "", "TERM": "xterm", **variables}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    show_findings([Finding("a-rule", "error", Position("a.yaml"), "", "It is wrong.", "Mend it.")])
    assert ("\x1b[1;31merror" in capsys.readouterr().err) is coloured
