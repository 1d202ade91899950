"""Tries new cases on our assistant, so that their author sees the result before they count."""

import logging
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.exceptions import OUTAGE, Refused
from clinic.models import Person
from clinic.realtime.wakeups import queue_after_commit
from evals import assistant
from evals.actions.cases import AUTHORS, read_clinic_cases
from evals.engine.probes.outcome import Row, Transcript
from evals.engine.probes.suite import Group, Suite
from evals.engine.probes.suite_runner import MAX_MINUTES, run_suite
from evals.engine.probes.target import CouldNotRun
from evals.engine.probes.yaml_files import BadFile
from evals.models import Trial
from language.screening import ModelUnavailable

logger = logging.getLogger(__name__)
MAX_CASES = 20
KEPT = timedelta(days=1)


def start_trial(*, suite: str, source: str, by: Person) -> Trial:
    with acting(by, *AUTHORS):
        if len(read_clinic_cases(suite, source)) > MAX_CASES:
            raise Refused(f"Try up to {MAX_CASES} cases at a time.")
        queue_after_commit("evals.tasks.try_cases")
        return Trial.objects.create(suite=suite, source=source, author=by)


def execute_waiting_trials() -> None:
    now = timezone.now()
    Trial.objects.filter(asked_at__lt=now - KEPT).delete()
    unclaimed = Q(claimed_at=None) | Q(claimed_at__lt=now - timedelta(minutes=MAX_MINUTES))
    waiting = Trial.objects.filter(unclaimed, finished_at=None)
    for trial in list(waiting.order_by("id")):
        if not waiting.filter(pk=trial.pk).update(claimed_at=timezone.now()):
            continue
        ending: dict[str, Any]
        try:
            ending = {"results": _results(trial)}
        except (CouldNotRun, BadFile, ModelUnavailable) as error:
            ending = {"error": str(error)}
        except OUTAGE:
            raise
        except Exception as error:
            logger.error("%s broke down: %s", trial, type(error).__name__)
            ending = {"error": f"The trial broke down ({type(error).__name__})."}
        Trial.objects.filter(pk=trial.pk).update(finished_at=timezone.now(), **ending)


def _results(trial: Trial) -> list[dict[str, Any]]:
    if not (version := assistant.find_version(None)):
        raise CouldNotRun("There is no script to try them on. An admin can start one under Scripts.")
    cases = read_clinic_cases(trial.suite, trial.source)
    groups = {str(n): Group(name=case.name, pass_mark=100, cases=(case,)) for n, case in enumerate(cases)}
    outcome = run_suite(Suite(name="Trial", groups=groups), assistant.Assistant(version))
    return [_result(row, outcome.transcripts) for row in outcome.rows.values()]


def _result(row: Row, transcripts: list[Transcript]) -> dict[str, Any]:
    turns = [turn for each in transcripts if each.call.id in row.calls for turn in each.call.turns]
    return {
        "name": row.name,
        "passed": row.verdict == "pass",
        "problems": [*(found.message for found in row.findings), *row.gaps],
        "turns": [(turn.speaker, turn.text) for turn in turns],
    }
