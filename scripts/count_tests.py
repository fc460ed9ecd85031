"""count_tests.py FOLDER SUITE…: sums up the suites' JUnit reports, and fails if any test or suite did."""

import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree


def outcome(case: ElementTree.Element) -> str:
    marks = {child.tag for child in case}
    if marks & {"failure", "error"}:
        return "failed"
    return "skipped" if "skipped" in marks or case.get("status") == "notrun" else "passed"


def outcomes(folder: Path, suite: str) -> Counter[str]:
    report = folder / f"{suite}.xml"
    counts = Counter(map(outcome, ElementTree.parse(report).iter("testcase") if report.exists() else []))
    # A suite that crashed or hung reports no failure of its own.
    if not counts["failed"] and (not counts or (folder / f"{suite}.failed").exists()):
        counts["failed"] = 1
    if counts["failed"]:
        print(f"The suite {suite} failed.")
    return counts


def main() -> int:
    total = sum((outcomes(Path(sys.argv[1]), suite) for suite in sys.argv[2:]), Counter[str]())
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    return 1 if total["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
