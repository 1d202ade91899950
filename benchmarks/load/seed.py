"""Fills an empty site with a clinic, a live script and paired tablets, and prints their credentials."""

# ruff: noqa: E402

import json
import sys

from waitroom.processes.bootstrap import start_django

start_django(demo=False)

from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils import timezone

from clinic.actions.first_run import found_clinic
from clinic.actions.tablets import add_paired_tablet
from clinic.actions.tokens import issue_api_token
from clinic.models import Clinic, Location, Person
from evals.actions.schedules import queue_runs_for_changes
from evals.models import Run
from intake.actions.scripts import put_live, start_draft, submit_version

call_command("migrate", verbosity=0, skip_checks=True)
with transaction.atomic():
    admin = found_clinic(
        clinic_name="Elm Street Clinic",
        time_zone="America/New_York",
        location_name="Main office",
        name="Avery Admin",
        username="admin",
        password=None,
    )
    desk = Person.objects.create(username="desk", name="Dana Desk", roles=["desk"])
    put_live(version=submit_version(version=start_draft(by=admin), by=admin))
    # A new script is tested at once, for minutes, and that is not the load to measure.
    queue_runs_for_changes()
    Run.objects.update(status=Run.Status.CANCELLED, finished_at=timezone.now())
    Clinic.objects.update(logoff_minutes=60)
    location = Location.objects.get()
    tablets = [add_paired_tablet(name=f"Tablet {n}", location=location) for n in range(int(sys.argv[1]))]
browser = Client()
browser.force_login(desk)
session = browser.cookies["sessionid"].value
print(json.dumps({"tablets": tablets, "session": session, "api": issue_api_token(person=desk)}))
