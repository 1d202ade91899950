"""The hand-written SQL reads and writes what the ORM would."""

from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.utils import timezone

from clinic.models import Tablet
from intake.models import Message, Visit
from intake.models.sql import insert_rows, read_state, read_visit, turn_that_took, update_row
from intake.queries import visits_out_of_order
from tests.support.patient import SessionPatient


@pytest.fixture
def visit(live, tablet_token):
    patient = SessionPatient(tablet_token).begin().answer_until("allergies")
    patient.press("emergency")
    return Visit.objects.get()


def columns(row, but=()):
    fields = [field.attname for field in row._meta.concrete_fields if field.attname not in but]
    return {name: (type(getattr(row, name)), getattr(row, name)) for name in fields}


@pytest.mark.parametrize("lock", [False, True])
def test_a_visit_is_read_with_its_script_and_clinic(visit, lock):
    with transaction.atomic():
        read = read_visit(visit.pk, lock=lock, if_paired=Tablet.objects.get())
    assert columns(read) == columns(visit)
    assert (read.script, read.version.number) == (visit.script, visit.version.number)
    assert (read.clinic.name, read.clinic.zone) == (visit.clinic.name, visit.clinic.zone)


def test_nothing_is_read_for_another_id_or_an_ended_pairing(visit):
    tablet = Tablet.objects.get()
    Tablet.objects.update(token_digest="")
    assert read_visit(uuid4(), lock=False) is None
    assert read_visit(visit.pk, lock=False, if_paired=tablet) is None


def test_answers_and_repeats_are_read(visit):
    stored = list(visit.answers.order_by("id"))
    answers = read_state(visit).answers
    assert len(stored) > 3
    assert list(answers) == [row.question for row in stored]
    for row in stored:
        answer = answers[row.question]
        assert (answer.status, list(answer.items)) == (row.status, row.items)
        assert (answer.words, answer.private_words, answer.doubt) == (row.words, row.private_words, row.doubt)
    said = visit.messages.exclude(client_id=None).last()
    assert (turn_that_took(visit, said.client_id), turn_that_took(visit, uuid4())) == (said.turn, None)


def test_inserted_rows_equal_saved_ones(visit):
    fields = {
        "visit": visit,
        "at": timezone.now(),
        "speaker": "agent",
        "text": "100% “sí”",
        "emergency": True,
    }
    Message.objects.create(turn=900, **fields)
    insert_rows([Message(turn=901, **fields), Message(turn=902, **fields)])
    saved, *inserted = (columns(row, but=("id", "turn")) for row in visit.messages.filter(turn__gte=900))
    assert inserted == [saved, saved]


def test_an_update_writes_the_named_columns_and_no_other(visit):
    before = columns(visit)
    visit.state = {"note": "100% “sí”"}
    visit.on_screen_until = timezone.now()
    visit.version = None
    expected = columns(visit)
    visit.language = "es"
    update_row(visit, ["state", "on_screen_until", "version"])
    assert before != columns(Visit.objects.get()) == expected


def test_the_search_for_timestamps_out_of_order_reads_only_its_own_index(visit):
    if connection.vendor == "postgresql":
        # With one row, it would rather read the table.
        connection.cursor().execute("SET LOCAL enable_seqscan = off")
    assert "visits_out_of_order" in visits_out_of_order().explain()
