"""A result as JUnit XML, which CI systems display."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gradlings.reports.text import explain, printable
from gradlings.result import Result

_TAGS = {"failed": "failure", "todo": "skipped"}


def junit(result: Result) -> str:
    """A suite for each topic. What is to do is skipped, and what is ungraded is an error."""
    suites = Element("testsuites", _totals("gradlings", result))
    for topic, part in result.by_topic().items():
        suite = SubElement(suites, "testsuite", _totals(topic, part))
        for verdict in part.exercises:
            case = SubElement(suite, "testcase", classname=topic, name=verdict.name)
            if verdict.file:
                case.attrib |= {"file": printable(verdict.file), "line": str(verdict.line)}
            if verdict.status != "passed":
                outcome = SubElement(case, _TAGS.get(verdict.status, "error"))
                outcome.set("message", printable(verdict.message))
                outcome.set("type", verdict.mistake or verdict.status)
                outcome.text = explain(verdict).plain
    indent(suites)
    text = tostring(suites, encoding="unicode", xml_declaration=False)
    # `printable` leaves these two, which XML does not allow.
    return '<?xml version="1.0" encoding="utf-8"?>\n' + re.sub("[\ufffe\uffff]", "?", text) + "\n"


def _totals(name: str, result: Result) -> dict[str, str]:
    counts = result.counts
    return {
        "name": name,
        "tests": str(len(result.exercises)),
        "failures": str(counts["failed"]),
        "errors": str(counts["error"] + counts["timeout"] + counts["ungraded"]),
        "skipped": str(counts["todo"]),
    }
