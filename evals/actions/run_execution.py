"""What a worker does with a run: probes the agent, or judges the files of a guided test call."""

import logging
from functools import partial
from time import monotonic
from traceback import format_tb

from cryptography.fernet import InvalidToken
from django.utils import timezone

from evals import assistant
from evals.actions.results import end_with_outcome, end_without_verdict, still_held
from evals.engine.importers.recordings import analyse_now
from evals.engine.judge import engine_version
from evals.engine.probes.guided import TesterNotes, judge_guided
from evals.engine.probes.guided_files import MAX_LOGS, file_holds, read_logs, read_transcripts
from evals.engine.probes.guided_suites import judge_guided_suite
from evals.engine.probes.outcome import SuiteOutcome
from evals.engine.probes.suite_runner import MAX_MINUTES, Progress, run_suite
from evals.engine.probes.target import Confirmation, CouldNotRun, Target
from evals.engine.probes.targets.remote import RemoteAgent
from evals.models import Run, System
from evals.presenters.audio_verdict import audio_confirmed_by
from evals.queries import clinic_suite
from language.screening import ModelUnavailable

logger = logging.getLogger(__name__)


def judge_hand_in(run: Run, progress: Progress) -> SuiteOutcome:
    test = run.guided_test
    deadline = monotonic() + MAX_MINUTES * 60
    files = list(test.files.order_by("id"))
    waiting = list(test.waiting_run.calls.order_by("id")) if test.waiting_run else []
    calls = [
        one.call.model_copy(update={"id": one.known_as}) for one in waiting if one.title.startswith("Call ")
    ]
    logs = [one.call for one in waiting if one.title.startswith("Log ")]
    logged = False

    def advance(done: int, share: float) -> None:
        if monotonic() > deadline:
            raise CouldNotRun(f"The recordings took over {MAX_MINUTES} minutes. Hand in shorter ones.")
        progress((done + share) / len(files))

    for done, row in enumerate(files):
        advance(done, 0)
        with row.file.open("rb") as stored:
            if row.is_log:
                logs += read_logs(stored.file.file, row.name)
                logged = logged or file_holds(stored.file.file, test.planted)
            else:
                transcripts = read_transcripts(
                    stored.file.file,
                    row.name,
                    agent=test.answers["agent_label"],
                    planted=test.planted,
                    on_recording=partial(analyse_now, progress=partial(advance, done)),
                )
                calls += transcripts
    # A tester can give two calls one id, so only their words tell them apart.
    calls = list({call.turns: call for call in calls}.values())
    if test.suite != Run.Suite.CONFORMANCE:
        return judge_guided_suite(test.suite, calls, planted=test.planted)
    testimony = TesterNotes(**test.answers["testimony"])
    return judge_guided(calls, logs[:MAX_LOGS], planted=test.planted, logged=logged, notes=testimony)


def execute_run(run: Run) -> None:
    def progress(share: float) -> None:
        if not still_held(run).update(progress=share, heartbeat_at=timezone.now()):
            raise CouldNotRun("It was cancelled, or another worker took it up.")

    try:
        run.engine = engine_version()
        end_with_outcome(run, (judge_hand_in if run.trigger == Run.Trigger.GUIDED else _probe)(run, progress))
    except (CouldNotRun, ModelUnavailable) as error:
        end_without_verdict(run, Run.Status.ERROR, str(error))
    except Exception as error:
        # An exception's own message can quote an address with its credential.
        logger.error(
            "%s broke down: %s\n%s", run, type(error).__name__, "".join(format_tb(error.__traceback__))
        )
        end_without_verdict(
            run, Run.Status.ERROR, f"The run broke down ({type(error).__name__}). See the log."
        )


def _probe(run: Run, progress: Progress) -> SuiteOutcome:
    suite = clinic_suite(run.suite, run.system)
    run.suite_hash = suite.digest
    outcome = run_suite(suite, _unchanged_target(run), progress)
    _unchanged_target(run)
    return outcome


def _unchanged_target(run: Run) -> Target:
    if run.system.is_ours:
        version = assistant.find_version(run.script_version)
        if not version or version.fingerprint != run.fingerprint:
            raise CouldNotRun("The script or the software changed after this run was queued.")
        return assistant.Assistant(version)
    system = System.objects.get(pk=run.system_id)
    template = system.template
    if system.retired_at:
        raise CouldNotRun("The agent was retired after this run was queued.")
    if not template or system.fingerprint != run.fingerprint:
        raise CouldNotRun("The agent's version or address changed after this run was queued.")
    try:
        secret = system.target_secret
    except InvalidToken:
        raise CouldNotRun("The stored secret cannot be decrypted. An admin must enter it again.") from None
    people: dict[Confirmation, str] = {
        "context": system.context_confirmed_by,
        "audio": audio_confirmed_by(system),
    }
    return RemoteAgent(template, secret, {check: who for check, who in people.items() if who})
