"""Prints the figures, and says whether they meet the target."""

from collections.abc import Sequence

from .results import JobResults, Result

MAX_FALSE_ALARM_SHARE = 0.01


def measured(results: Sequence[Result], is_defect: bool) -> list[Result]:
    return [result for result in results if result.verdict and result.is_defect == is_defect]


def count_wrong(results: Sequence[Result]) -> int:
    return sum(result.is_wrong for result in results)


def count_errors(results: Sequence[Result]) -> int:
    return sum(result.verdict is not None and result.verdict.name == "error" for result in results)


def print_wrong(results: Sequence[Result], seed: int) -> None:
    for result in sorted(results, key=lambda result: (not result.is_defect, result.kind, result.case)):
        if result.verdict is None:
            print(f"NOT MEASURED {result.kind}, seed {seed}, {result.case}: stalled on every attempt")
        elif result.is_wrong:
            title = "FALSE PASS" if result.is_defect else "FALSE ALARM"
            answer = f"{result.verdict.name} {' '.join(result.verdict.message.split())}".strip()
            print(
                f"{title} {result.kind}, seed {seed}, {result.case} ({result.style}) | {result.steps}"
                f" | {answer} | {result.folder}"
            )


def print_kinds(results: Sequence[Result]) -> None:
    columns = ["Defects", "False passes", "Errors", "Twins", "False alarms", "Errors"]
    print(f"\n{'Kind':24}  " + "  ".join(columns))
    for kind in sorted({result.kind for result in results}):
        own = [result for result in results if result.kind == kind]
        sides = measured(own, True), measured(own, False)
        figures = [figure for side in sides for figure in (len(side), count_wrong(side), count_errors(side))]
        print(f"{kind:24}  " + "  ".join(f"{figure:{len(column)}}" for figure, column in zip(figures, columns)))


def print_totals(stills: JobResults, behaviours: JobResults, seed: int, wall_s: float) -> None:
    print()
    for name, part in [("Stills", stills), ("Behaviours", behaviours)]:
        if part.results:
            defects, twins = measured(part.results, True), measured(part.results, False)
            print(
                f"{name}: {count_wrong(defects)} false passes in {len(defects)} defects, {count_wrong(twins)} false"
                f" alarms in {len(twins)} twins, from {len(part.pictures)} distinct pictures;"
                f" {2 * part.cpu_s / len(part.results):.2f} s of CPU for a defect and its twin"
            )
    results = stills.results + behaviours.results
    defects, twins = measured(results, True), measured(results, False)
    unmeasured = len(results) - len(defects) - len(twins)
    print(f"Tests run again after a stall: {behaviours.reruns}. Stalled every time, and not counted: {unmeasured}.")
    # A product that passes nothing has no false pass either.
    passed = {twin.case for twin in twins if twin.has_passed}
    told_apart = sum(not defect.has_passed and defect.case in passed for defect in defects)
    print(
        f"Defects caught while their twin passed: {told_apart}. Defects that ended in error: {count_errors(defects)}."
    )
    print(
        f"Seed {seed}: {count_wrong(defects)} false passes in {len(defects)} defects; {count_wrong(twins)} false alarms"
        f" in {len(twins)} twins ({count_wrong(twins) / max(1, len(twins)):.2%}); {wall_s:.0f} s"
    )


def meets_target(results: Sequence[Result]) -> bool:
    twins = measured(results, False)
    return count_wrong(measured(results, True)) == 0 and count_wrong(twins) <= MAX_FALSE_ALARM_SHARE * len(twins)
