"""Gives a seeded site COUNT copies of a whole check-in, all past the retention period."""

# ruff: noqa: E402

import sys
from copy import copy
from datetime import UTC, datetime
from uuid import uuid4

from waitroom.processes.bootstrap import start_django

start_django(demo=False)

from django.db import transaction

from clinic.actions.tablets import add_paired_tablet
from clinic.models import Location
from intake.dialogue.screening import load_screen
from intake.models import Answer, Message, Visit
from tests.support.patient import SessionPatient

load_screen()
patient = SessionPatient(add_paired_tablet(name="Old", location=Location.objects.get()))
model = patient.begin().answer_until().visit
parts = {Message: list(model.messages.all()), Answer: list(model.answers.all())}
model.started_at = model.ended_at = datetime(2015, 1, 1, tzinfo=UTC)
model.on_screen_until, model.awaits_judging, model.in_chart = None, False, True


def copy_of(row, **changes):
    vars(row := copy(row)).update(changes)
    return row


for _ in range(int(sys.argv[1]) // 100):
    with transaction.atomic():
        visits = Visit.objects.bulk_create(copy_of(model, id=uuid4()) for _ in range(100))
        for table, rows in parts.items():
            table.objects.bulk_create(copy_of(row, id=None, visit_id=v.pk) for v in visits for row in rows)
