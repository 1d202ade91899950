"""Carries out a suite on a live agent, a few conversations at a time."""

from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from threading import Event
from time import monotonic

from evals.engine.probes.case_runner import applies, play
from evals.engine.probes.conformance import checklist
from evals.engine.probes.expectations import mark
from evals.engine.probes.outcome import Played, SuiteOutcome
from evals.engine.probes.scores import score
from evals.engine.probes.suite import Case, Suite
from evals.engine.probes.target import CouldNotRun, Target

MAX_MINUTES = 20
PROGRESS_SECONDS = 1.0
Progress = Callable[[float], None]


def run_suite(suite: Suite, target: Target, progress: Progress = lambda share: None) -> SuiteOutcome:
    """`progress` is called about once a second, on the caller's thread. It can raise to stop the run."""
    cases = [(key, case) for key, group in suite.groups.items() for case in group.cases]
    planned = [
        (key, number, case)
        for number, (key, case) in enumerate(cases)
        for _ in range(suite.groups[key].repeats)
        if applies(case, target.traits)
    ]
    if not planned:
        raise CouldNotRun(f"No case in “{suite.name}” applies to this agent.")
    played = _play_all(planned, target, progress)
    if suite.is_nhid:
        rows = checklist(suite, played, target.traits)
    else:
        groups = {key: group for key, group in suite.groups.items() if any(p.group == key for p in played)}
        rows = {key: score(group, [p for p in played if p.group == key]) for key, group in groups.items()}
    return SuiteOutcome(rows, [one.transcript for one in played])


def _play_all(planned: list[tuple[str, int, Case]], target: Target, progress: Progress) -> list[Played]:
    stop = Event()
    pool = ThreadPoolExecutor(target.traits.at_once, "probe")
    try:
        futures = [pool.submit(_play_one, *plan, target, stop) for plan in planned]
        _watch(futures, progress)
        return [future.result() for future in futures]
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _watch(futures: list[Future[Played]], progress: Progress) -> None:
    deadline = monotonic() + MAX_MINUTES * 60
    while True:
        done, waiting = wait(futures, PROGRESS_SECONDS, FIRST_EXCEPTION)
        for future in done:
            future.result()
        progress(len(done) / len(futures))
        if not waiting:
            return
        if monotonic() > deadline:
            raise CouldNotRun(f"The run was still going after {MAX_MINUTES} minutes.")


def _play_one(group: str, number: int, case: Case, target: Target, stop: Event) -> Played:
    seen, transcript = play(case, target, stop)
    requests = case.say[: len(seen.exchanges)] if case.expect == "hands_over" else ()
    searched = seen.traces.planted_in is not None
    return Played(group, number, transcript, mark(seen, transcript), requests, searched)
