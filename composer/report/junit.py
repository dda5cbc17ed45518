"""Findings as JUnit XML, for a CI server's test report."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from composer.base.findings import Finding
from composer.base.wording import printable
from composer.report.verdict import fails


def junit_report(findings: Sequence[Finding], footer: str, *, strict: bool) -> str:
    """A case for each finding; those that do not fail the check pass, with their text as output."""
    counts = {
        "name": "compose-env",
        "tests": str(len(findings) or 1),
        "failures": str(sum(fails(finding, strict) for finding in findings)),
        "errors": "0",
    }
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", counts)
    if not findings:
        # Jenkins fails a report without any case.
        SubElement(suite, "testcase", classname="compose-env", name="no findings")
    for finding in findings:
        file, line, column = finding.position
        name = printable(f"{finding.rule} at {line}:{column} {finding.key}").rstrip()
        file = printable(file)
        case = SubElement(suite, "testcase", classname=file, name=name, file=file, line=str(line))
        if fails(finding, strict):
            detail = SubElement(
                case, "failure", type=finding.rule, message=printable(finding.message)
            )
        else:
            detail = SubElement(case, "system-out")
        detail.text = printable(str(finding))
    if footer:
        SubElement(suite, "system-out").text = footer
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
