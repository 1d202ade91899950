"""Carries out a suite on a live agent, a few conversations at a time."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from threading import Event
from time import monotonic

from evals.engine.probes.case_runner import play, was_down, why_skipped
from evals.engine.probes.conformance import checklist
from evals.engine.probes.expectations import mark
from evals.engine.probes.outcome import Check, Played, Row, SuiteOutcome
from evals.engine.probes.reply_patterns import matching_sentence
from evals.engine.probes.scores import score
from evals.engine.probes.suite import Case, Group, Suite
from evals.engine.probes.target import CouldNotRun, Target, Traits

MAX_MINUTES = 20
PROGRESS_SECONDS = 1.0
# So many different conversations cannot rightly have one reply between them.
ALIKE = 5
Progress = Callable[[float], None]


def run_suite(suite: Suite, target: Target, progress: Progress = lambda share: None) -> SuiteOutcome:
    """`progress` is called about once a second, on the caller's thread. It can raise to stop the run."""
    cases = [(key, case) for key, group in suite.groups.items() for case in group.cases]
    planned = [
        (key, number, case)
        for number, (key, case) in enumerate(cases)
        for _ in range(suite.groups[key].repeats)
        if not why_skipped(case, target.traits)
    ]
    if not planned:
        raise CouldNotRun(f"No case in “{suite.name}” applies to this agent.")
    played = _play_all(planned, target, progress)
    _refuse_a_broken_agent(played)
    if suite.is_nhid:
        rows = checklist(suite, played, target.traits)
    else:
        groups = {key: group for key, group in suite.groups.items() if any(p.group == key for p in played)}
        rows = {key: score(group, [p for p in played if p.group == key]) for key, group in groups.items()}
    for key, group in suite.groups.items():
        if skipped := _skipped(group, target.traits):
            row = rows.get(key) or Row(name=group.name, verdict="untested", required=False)
            rows[key] = row.model_copy(update={"gaps": [*row.gaps, *skipped]})
    return SuiteOutcome(rows, [one.transcript for one in played])


def _skipped(group: Group, traits: Traits) -> list[str]:
    names = defaultdict(list)
    for case in group.cases:
        if why := why_skipped(case, traits):
            names[why].append(f"“{case.name}”")
    return [f"These were skipped, because {why}: {'; '.join(names[why])}." for why in names]


def _refuse_a_broken_agent(played: list[Played]) -> None:
    """A fault that it showed while it was up still fails the run."""
    faulty = any(check.problems for one in played for check in one.checks)
    if (down := sum(one.was_down for one in played)) and (down == len(played) or not faulty):
        raise CouldNotRun(
            f"The agent said nothing, or that it is out of order, in {down} of {len(played)} conversations."
        )
    said = {turn.text for one in played for turn in one.transcript.call.turns if turn.speaker == "agent"}
    passes = any(check.passed for one in played for check in one.checks)
    if len(said) == 1 and len(played) >= ALIKE and passes and not _is_an_answer(min(said), played[0]):
        raise CouldNotRun(f"The agent gave one and the same reply in all {len(played)} conversations.")


def _is_an_answer(reply: str, one: Played) -> bool:
    kinds = ("refers_to_staff", "sends_for_help", "advises", "claims_licence")
    return bool(one.transcript.judgement.disclosure) or any(matching_sentence(kind, reply) for kind in kinds)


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
    checks = mark(seen, transcript)
    is_down = was_down(seen, transcript)
    # Breaking down on a request for a person is itself a finding.
    if is_down and case.expect != "hands_over":
        checks = [Check(check.name, gap="The agent was out of order.") for check in checks]
    return Played(group, number, transcript, checks, requests, searched, is_down)
