"""The `bench` fixture, `--bench`, and plan files as tests."""

import os
from collections.abc import Generator, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import pytest

from .bench import Bench
from .errors import BenchError, NoVerdict, Skipped, reason_for

BENCH = pytest.StashKey[Bench | BenchError]()
# Why a test's setup has not passed, for the bench's report.
REASON = pytest.StashKey[dict[str, str]]()
PLAN_SUFFIXES = {".toml", ".csv", ".xlsx"}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("benchpilot")
    about = "a bench file, or the URL of a bench's service (default: $BENCHPILOT_BENCH)"
    group.addoption("--bench", metavar="FILE_OR_URL", default=os.environ.get("BENCHPILOT_BENCH"), help=about)
    modes = ["auto", "record", "replay", "off"]
    group.addoption("--bench-cache", choices=modes, default="auto", help="what to do with stored routes")
    group.addoption("--bench-strict", action="store_true", help="let no test pass that healed or checked nothing")
    group.addoption(
        "--bench-wait", type=float, default=600, metavar="SECONDS", help="how long to wait for a busy bench"
    )
    patterns = [f"test_*{suffix}" for suffix in sorted(PLAN_SUFFIXES)]
    parser.addini("bench_plans", "the plan files that are collected as tests", type="args", default=patterns)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "requirement(*ids): the requirements that this test covers")
    config.addinivalue_line("markers", "needs(*devices): skip unless the bench has these, such as 'can' or 'power'")


def bench_of(config: pytest.Config) -> Bench:
    """It is opened once. If that fails, every test that needs it is an error."""
    __tracebackhide__ = True
    if BENCH not in config.stash:
        where = config.getoption("bench")
        options = {key: config.getoption(f"bench_{key}") for key in ["cache", "strict", "wait"]}
        try:
            if not where:
                raise NoVerdict("no bench is named; give --bench FILE_OR_URL, or set BENCHPILOT_BENCH", "invalid_step")
            name = f"pytest {config.rootpath.name}"
            if "://" in where:
                config.stash[BENCH] = Bench.connect(where, name=name, **options)
            else:
                config.stash[BENCH] = Bench.open(config.invocation_params.dir / where, name=name, **options)
        except BenchError as error:
            config.stash[BENCH] = error
    bench = config.stash[BENCH]
    if isinstance(bench, BenchError):
        raise NoVerdict(bench.message, bench.code)
    return bench


def marked(item: pytest.Item, name: str) -> list[str]:
    return [str(argument) for mark in item.iter_markers(name) for argument in mark.args]


def pytest_runtest_setup(item: pytest.Item) -> None:
    item.user_properties += [("requirement", id) for id in marked(item, "requirement")]
    if missing := [device for device in marked(item, "needs") if not bench_of(item.config).has(device)]:
        pytest.skip(f"the bench has no {', '.join(missing)}")


@pytest.fixture(scope="session")
def bench_session(pytestconfig: pytest.Config) -> Bench:
    """The bench, for fixtures that outlast a test. Their steps make a test of their own in its report."""
    return bench_of(pytestconfig)


@pytest.fixture
def bench(request: pytest.FixtureRequest) -> Iterator[Bench]:
    """The bench of --bench. Each test is a test of its run, and leaves the bench safe."""
    item, bench = request.node, bench_of(request.config)
    file, _, id = item.nodeid.partition("::")
    name = (getattr(request.function, "__doc__", None) or "").strip().partition("\n")[0]
    # Two files may have a test of one name, and the report needs an id for each.
    bench.begin_test(f"{Path(file).stem}::{id}", name or None, requirements=marked(item, "requirement"), file=file)
    yield bench
    bench.end_test(item.stash.get(REASON, None))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """Ends the bench's test here, so that a verdict which comes at its end is the test's and not its teardown's."""
    __tracebackhide__ = True
    fixtures = set(getattr(item, "fixturenames", []))
    if not {"bench", "bench_session"} & fixtures or BENCH not in item.config.stash:
        return (yield)
    bench, (file, _, id) = bench_of(item.config), item.nodeid.partition("::")
    try:
        yield
        bench.end_test()
    except KeyboardInterrupt as interrupt:
        # A step may still be going on, so the bench is freed and not asked.
        bench.__exit__(None, interrupt, None)
        raise
    except BaseException as error:
        with suppress(BenchError):
            bench.end_test(reason_of(error))
        raise
    finally:
        if "bench" in fixtures:
            bench.begin_test(f"{Path(file).stem}::{id} (teardown)", file=file, lazily=True)


def reason_of(error: BaseException) -> dict[str, str]:
    if isinstance(error, pytest.skip.Exception):
        return {"code": "skipped", "message": str(error)}
    return reason_for(AssertionError(error) if isinstance(error, pytest.fail.Exception) else error)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    error = call.excinfo.value if call.excinfo else None
    if error and report.when == "setup":
        item.stash[REASON] = reason_of(error)
    if isinstance(error, BenchError) and error.picture:
        item.user_properties.append(("picture", str(error.picture)))
    # pytest and its JUnit file know an error from a failure only by the phase that it comes in.
    if isinstance(error, NoVerdict) or isinstance(error, BenchError) and report.when != "call":
        report.when, report.outcome = "setup" if report.when == "call" else report.when, "failed"
        vars(report).pop("wasxfail", None)
    return report


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    is_listed = any(fnmatch(file_path.name, pattern) for pattern in parent.config.getini("bench_plans"))
    is_named = file_path.suffix.lower() in PLAN_SUFFIXES and parent.session.isinitpath(file_path)
    if parent.config.getoption("bench") and (is_listed or is_named):
        return PlanFile.from_parent(parent, path=file_path)
    return None


class PlanFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            tests = bench_of(self.config).tests_of_plan(self.path)
        except BenchError as error:
            raise self.CollectError(str(error)) from None
        for test in tests:
            item = PlanTest.from_parent(self, name=test["id"], line=test["line"])
            item.add_marker(pytest.mark.requirement(*test["requirements"]))
            item.extra_keyword_matches.update(test["tags"])
            yield item


class PlanTest(pytest.Item):
    def __init__(self, *, line: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.line = line

    def runtest(self) -> None:
        try:
            bench_of(self.config).run_test_of_plan(self.path, self.name)
        except Skipped as skipped:
            raise pytest.skip.Exception(skipped.message, _use_item_location=True) from None

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        return str(excinfo.value) if isinstance(excinfo.value, BenchError) else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_sessionfinish(session: pytest.Session, exitstatus: int) -> Generator[None, None, None]:
    yield
    bench = session.config.stash.get(BENCH, None)
    if not isinstance(bench, Bench):
        return
    try:
        if exitstatus == pytest.ExitCode.INTERRUPTED:
            bench.__exit__(None, KeyboardInterrupt(), None)
        bench.close(cut_short=bool(session.shouldfail or session.shouldstop))
    except BenchError as error:
        session.config.stash[BENCH] = error
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    bench = config.stash.get(BENCH, None)
    if isinstance(bench, BenchError):
        terminalreporter.write_line(f"benchpilot: {bench}", red=True)
    elif bench and bench.report:
        terminalreporter.write_line(f"benchpilot's report: {bench.report}")
