"""Finds the tests in CSV files. Only their ids and names are read here; the sentences are benchpilot's to read."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .applications import APPLICATIONS

ID, NAME = "Test case ID", "Test case name"


class BadCorpus(Exception):
    """The files cannot be run as they are."""


@dataclass(frozen=True)
class Case:
    file: Path
    id: str
    must_fail: bool


def read_file(file: Path) -> list[Case]:
    if file.stem not in APPLICATIONS:
        raise BadCorpus(f"{file}: its name is none of {', '.join(APPLICATIONS)}")
    cases: list[Case] = []
    with file.open(encoding="utf-8-sig", newline="") as lines:
        rows = csv.DictReader(lines, restval="")
        if not {ID, NAME} <= set(rows.fieldnames or ()):
            raise BadCorpus(f"{file}: it needs the columns {ID} and {NAME}")
        for row in rows:
            test = row[ID].strip()
            if not test or (cases and cases[-1].id == test):
                continue
            # An id names a folder that is emptied before the test.
            if not re.fullmatch(r"\w[\w-]*", test):
                raise BadCorpus(f"{file}:{rows.line_num}: an id has only letters, digits, _ and -")
            cases.append(Case(file, test, row[NAME].strip().startswith("MUST FAIL")))
    return cases


def find_cases(places: Sequence[Path], only: Sequence[str]) -> list[Case]:
    files = [file for place in places for file in (sorted(place.glob("*.csv")) if place.is_dir() else [place])]
    cases = [case for file in dict.fromkeys(map(Path.resolve, files)) for case in read_file(file)]
    counts = Counter(case.id for case in cases)
    if repeated := [test for test, count in counts.items() if count > 1]:
        raise BadCorpus(f"several tests have the id {', '.join(repeated)}")
    if unknown := [test for test in only if test not in counts]:
        raise BadCorpus(f"no test has the id {', '.join(unknown)}")
    if not cases:
        raise BadCorpus("there are no tests")
    return [case for case in cases if not only or case.id in only]
