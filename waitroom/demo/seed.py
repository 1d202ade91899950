"""Builds the sample clinic through the real actions. Each step can be repeated after an interruption."""

import logging
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import time, timedelta
from importlib.resources import files
from time import monotonic, sleep

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.core.files.base import ContentFile
from django.db import connection, transaction

from clinic.actions.first_run import found_clinic
from clinic.actions.locations import save_location
from clinic.actions.passwords import store_password
from clinic.actions.people import save_person
from clinic.actions.releases import release_words
from clinic.auth.releases import digest_of_words
from clinic.exceptions import Refused
from clinic.models import Clinic, Location, Person
from clinic.queries import clinic_today
from compliance.actions.launches import approve_version, attest_version
from compliance.actions.retention import save_policy
from compliance.actions.vendors import save_vendor_record
from compliance.gate.agent_versions import of_script
from compliance.gate.criteria import examine_gate
from compliance.gate.run_validity import latest_runs
from compliance.models import Policy, VendorRecord
from evals.actions.runs import run_now
from evals.actions.systems import save_system
from evals.actions.uploads import accept_upload
from evals.models import System
from intake.actions.scripts import save_draft, start_draft, submit_version
from intake.dialogue.screening import SCREEN
from intake.dialogue.script import load_script
from intake.models import ScriptVersion
from waitroom.demo.middleware import PROGRESS, point_pager_here
from waitroom.demo.sample import PASSWORD, SAMPLE, STORY, person
from waitroom.demo.upkeep import cancel_interrupted_runs, catch_up
from waitroom.demo.visits import add_sample_visits

logger = logging.getLogger(__name__)
RUN_PATIENCE = 600
UPKEEP_SECONDS = 3600


def prepare_demo() -> None:
    steps = {
        "Setting up the sample clinic": _found_clinic,
        "Clearing up after the last stop": lambda: _if_possible(cancel_interrupted_runs),
        "Connecting the sample pager": lambda: _if_possible(point_pager_here),
        "Loading the language model": _await_screen,
        "Testing the check-in script, and signing its launch": _launch_first_version,
        "Checking in some invented patients": add_sample_visits,
        "Preparing a second version for you to approve": _propose_second_version,
        "Adding two vendors' agents": _add_vendors,
        "Catching up with today": lambda: _if_possible(catch_up),
    }
    try:
        for done, (name, step) in enumerate(steps.items()):
            PROGRESS.step = name
            PROGRESS.share = done / len(steps)
            step()
        PROGRESS.done = True
        print("The demo is ready.", flush=True)
    except Exception as error:
        logger.exception("The demo could not be prepared.")
        PROGRESS.problem = str(error)
    finally:
        connection.close()
    while PROGRESS.done:
        _make_history()
        sleep(UPKEEP_SECONDS)
        _if_possible(catch_up)
        connection.close()


def _make_history() -> None:
    """In a process of its own, which alone has its clock set back. It ends when its input closes."""
    command = [sys.executable, "-P", "-m", "waitroom.demo.history"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True) as child:
        child.wait()


def _if_possible(step: Callable[[], None]) -> None:
    # A visitor may have changed the sample people. The demo must still start.
    with suppress(Refused, PermissionDenied, ObjectDoesNotExist):
        step()


def _found_clinic() -> None:
    if Clinic.objects.exists():
        return
    names = dict(SAMPLE["people"])
    hashed = make_password(PASSWORD)
    with transaction.atomic():
        admin = found_clinic(
            **SAMPLE["clinic"], name=names.pop("admin"), username="admin", password=None, is_demo=True
        )
        store_password(hashed=hashed, by=admin)
        hours = dict.fromkeys(range(5), (time(8), time(17, 30)))
        save_location(location=Location.objects.get(), hours=hours, by=admin)
        for role, name in names.items():
            added = save_person(person=Person(username=role, name=name, roles=[role]), by=admin)
            store_password(hashed=hashed, by=added)
        save_policy(policy=Policy(id=1, npi=SAMPLE["npi"]), by=person("compliance"))


def _await_screen() -> None:
    while not SCREEN.ready:
        PROGRESS.problem = SCREEN.problem
        sleep(0.1)
    PROGRESS.problem = ""


def _launch_first_version() -> None:
    version = ScriptVersion.objects.filter(number=1).first() or start_draft(by=person("admin"))
    if version.status == ScriptVersion.Status.DRAFT:
        version = save_draft(
            version=version, script=version.script, note="The first script", by=person("admin")
        )
        version = submit_version(version=version, by=person("admin"))
    if version.status != ScriptVersion.Status.SUBMITTED:
        return
    agent_version = of_script(version)
    deadline = monotonic() + RUN_PATIENCE
    catch_up()
    while not all(run and run.finished_at for run in latest_runs(agent_version).values()):
        if monotonic() > deadline:
            raise Refused("The worker did not finish the tests. See waitroom.log in the data folder.")
        sleep(0.5)
    if not examine_gate(agent_version).attestation:
        attest_version(agent_version=agent_version, password=PASSWORD, by=person("compliance"))
    reason = SAMPLE["first_approved_because"]
    release_words(digests=[digest_of_words(reason)], by=person("compliance"))
    approve_version(agent_version=agent_version, password=PASSWORD, reason=reason, by=person("admin"))


@transaction.atomic
def _propose_second_version() -> None:
    if ScriptVersion.objects.count() > 1:
        return
    change = SAMPLE["second_version"]
    draft = start_draft(by=person("admin"))
    content = draft.script.model_dump()
    reason = next(question for question in content["questions"] if question["key"] == "reason")
    reason["text"] = change["reason"]
    save_draft(version=draft, script=load_script(content), note=change["note"], by=person("admin"))
    submit_version(version=draft, by=person("admin"))
    run_now(number=draft.number, by=person("admin"))


@transaction.atomic
def _add_vendors() -> None:
    if System.objects.count() > 1:
        return
    by = person("compliance")
    system = save_system(
        system=System(name=SAMPLE["vendor"], version=STORY["vendor"]["first_version"]), by=by
    )
    signed_on = clinic_today() - timedelta(days=STORY["days"] + 30)
    record = VendorRecord(
        system=system,
        **SAMPLE["vendor_record"],
        signed_on=signed_on,
        renews_on=signed_on + timedelta(days=365),
    )
    save_vendor_record(record=record, locations=Location.objects.all(), documents={}, by=by)
    system = save_system(system=System(name=SAMPLE["second_vendor"], version="1.0"), by=by)
    for sample in sorted((files("evals") / "samples").iterdir(), key=lambda sample: sample.name):
        if sample.name.endswith((".json", ".txt")):
            accept_upload(system=system, file=ContentFile(sample.read_bytes(), sample.name), by=by)
