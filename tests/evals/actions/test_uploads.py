"""An upload says how it was read, and asks what it cannot tell."""

import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from clinic.models import Clinic, Notice
from compliance.actions.undo import undo_upload
from evals.actions.calls import judge_waiting_calls
from evals.actions.retention import remove_upload_names
from evals.actions.uploads import read_waiting_uploads
from evals.models import Upload
from tests.compliance.support import monitoring
from tests.evals.actions.test_guided import records
from tests.support.clinic import api_client, signed_in
from tests.support.databases import stored_files
from tests.support.forms import form_in

UNCLEAR = (
    "Ana: Good morning.\nBo: Morning. Zebulon Quist here.\nAna: What is your date of birth?\nBo: May {}."
)
PLAIN = "Agent: Birch Lane Clinic, what is your date of birth?\nPatient: {}"


@pytest.fixture
def send(people, phone_vendor):
    def sent(*contents, by=people.compliance):
        files = [
            SimpleUploadedFile(f"{n}.txt", getattr(c, "encode", lambda c=c: c)())
            for n, c in enumerate(contents)
        ]
        client = signed_in(by)
        url = client.post(reverse("upload_calls", args=["maple"]), {"uploads": files}).url
        return client, url, read(client, url)

    return sent


def read(client, url):
    read_waiting_uploads()
    judge_waiting_calls()
    return client.get(url)


def answer(client, url, choice):
    form_in(client, client.get(url)).send(choice=choice)
    return read(client, url)


def test_it_asks_once_and_remembers(send, phone_vendor):
    client, url, page = send(UNCLEAR.format(1), UNCLEAR.format(2))
    assert "Which speaker is the agent" in page.text
    assert "--agent" not in page.text
    assert not phone_vendor.calls.exists()
    assert "needs an answer" in client.get(reverse("system", args=["maple"])).text

    page = answer(client, url, 0)
    assert "Which speaker" not in page.text
    assert "“Ana” is the agent" in page.text
    assert not stored_files()
    send(UNCLEAR.format(3))
    assert [stored.call.turns[0].speaker for stored in phone_vendor.calls.all()] == ["agent"] * 3

    client.post(reverse("forget_answers", args=["maple"]))
    assert "Which speaker" in send(UNCLEAR.format(4))[2].text


def test_a_remembered_number_does_not_override_the_words_and_each_answer_settles_its_call(send, phone_vendor):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, (agent, person) in {"a": (1, 2), "b": (2, 1)}.items():
            said = f"Speaker {agent}: Thanks for calling.\nSpeaker {person}: I need a visit, {name}.\n"
            archive.writestr(f"{name}.txt", said * 2)
    client, url, _ = send(packed.getvalue())
    assert "Which speaker" in answer(client, url, 0).text
    assert "Which speaker" not in answer(client, url, 0).text
    assert [stored.call.turns[0].speaker for stored in phone_vendor.calls.all()] == ["agent"] * 2
    assert (Upload.objects.get().calls, Upload.objects.get().new_calls) == (2, 2)


def test_a_second_answer_from_a_stale_page_changes_nothing(send, people, phone_vendor):
    client, url, _ = send(UNCLEAR.format(1))
    stale = form_in(other := signed_in(people.admin), other.get(url))
    answer(client, url, 0)
    assert "already been answered" in stale.send(choice=1, follow=True).text
    phone_vendor.refresh_from_db()
    assert phone_vendor.answers == {"agent": ["Ana"]}


def test_an_admin_can_answer_without_reading_a_name(send, people):
    client, url, page = send(UNCLEAR.format(1), by=people.admin)
    for shown in (page, answer(client, url, 0), signed_in(people.auditor).get(url)):
        assert not [
            name for name in ("Zebulon", "Quist", "Ana") if name in shown.text.split('id="content"')[1]
        ]


def test_a_date_that_reads_both_ways_is_asked_about_and_read_on_the_clinics_clock(send, phone_vendor):
    client, url, page = send("Date: 03/04/2026 9:30\n\n" + PLAIN.format("May 1."))
    assert "March 4, 2026" in page.text
    assert phone_vendor.calls.get().judged_at
    answer(client, url, 1)
    assert not phone_vendor.calls.get().call.notes
    assert (
        f"{phone_vendor.calls.get().occurred_at.astimezone(Clinic.objects.get().zone):%F %R}"
        == "2026-04-03 09:30"
    )


def test_a_call_that_waits_is_asked_about_before_a_date(send, phone_vendor):
    dated = "Call ID: a\nDate: 03/04/2026 9:30\n\n" + PLAIN.format("May 1.")
    client, url, page = send(f"{dated}\n\nCall ID: b\n\n{UNCLEAR.format(2)}\n\n{dated.replace(': a', ': c')}")
    assert "1 call is not judged" in page.text
    assert Notice.objects.filter(link=url).exists()
    assert "2 calls are undated" in answer(client, url, 0).text
    assert phone_vendor.calls.count() == 3


@pytest.mark.parametrize("header", ["", "Date: 2062-06-15\n\n"])
def test_a_missing_or_future_date_is_said_plainly(send, phone_vendor, header):
    client, _, page = send(header + PLAIN.format("May 1."))
    stored = phone_vendor.calls.get()
    assert "No date could be read for 1 call" in page.text
    assert "No date was read" in client.get(reverse("call", args=[stored.pk])).text
    assert stored.occurred_at <= timezone.now()


def test_two_calls_that_a_tester_gave_one_id_stay_two(send, phone_vendor):
    first = "Call ID: 1\n\n" + PLAIN.format("May 1.")
    second = "Call ID: 1\n\nAgent: I am an automated assistant for the pharmacy.\nPatient: My pills ran out."
    for content in (first, second, first, second):
        send(content)
    assert sorted(phone_vendor.calls.values_list("external_id", flat=True)) == ["1", "1-2"]


def test_a_call_that_could_not_be_read_is_in_no_rate_and_is_counted_beside_them(people, phone_vendor):
    french = {
        "id": "f",
        "turns": [{"speaker": "agent", "text": "Bonjour, que puis-je faire pour vous aujourd'hui ?"}],
    }
    api_client(people.admin).post("/api/v1/systems/maple/calls/", [french], "application/json")
    judge_waiting_calls()
    counted = monitoring(phone_vendor)
    assert (counted.rates[0].calls, counted.unread) == (0, 1)
    page = signed_in(people.auditor).get(reverse("system", args=["maple"]) + "?only=unread")
    assert "1 more could not be read" in page.text
    assert "! Could not be read" in page.text
    assert (
        "1 more could not be read"
        in signed_in(people.auditor).get(reverse("monitoring", args=["maple"])).text
    )


@pytest.mark.parametrize("end", ["undo", "retention"])
def test_an_unanswered_file_does_not_stay_for_ever(send, people, end):
    send(UNCLEAR.format(1))
    assert stored_files()
    if end == "undo":
        undo_upload(upload=Upload.objects.get(), by=people.compliance)
    else:
        remove_upload_names(timezone.now() + timedelta(seconds=1))
    assert not stored_files()
    assert "Zebulon" not in str(Upload.objects.values().get())


def test_our_own_error_is_not_masked_for_an_admin(send, people):
    assert (
        "a transcript that says who speaks each line" in send("Dear Zebulon, hello.", by=people.admin)[2].text
    )


def test_a_log_is_dated_by_its_record(send, phone_vendor):
    send(json.dumps(records(1)))
    assert f"{phone_vendor.calls.get().occurred_at:%F %R}" == "2026-11-03 15:00"
