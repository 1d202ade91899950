"""An upload or a recording that went to the wrong place."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from clinic.models import LedgerEntry
from compliance.actions.retention import place_hold, release_hold
from evals.actions.calls import judge_waiting_calls
from evals.actions.uploads import read_waiting_uploads
from evals.models import Recording, Upload
from tests.compliance.support import monitoring, vendor
from tests.support.clinic import signed_in
from tests.support.databases import stored_files
from tests.support.forms import form_at
from tests.support.recordings import ready_recording

FAILING = {"turns": [{"speaker": "agent", "text": "What is your date of birth?"}]}


@pytest.fixture
def phone_vendor(people):
    return vendor(people).system


@pytest.fixture
def officer(people):
    return signed_in(people.compliance)


@pytest.fixture
def upload(officer, phone_vendor):
    def send(*contents):
        files = [SimpleUploadedFile(f"{n}.json", json.dumps(one).encode()) for n, one in enumerate(contents)]
        officer.post(reverse("upload_calls", args=[phone_vendor.slug]), {"uploads": files})
        read_waiting_uploads()
        judge_waiting_calls()
        return Upload.objects.first()

    return send


def test_undoing_an_upload_removes_only_its_own_calls_and_is_on_record(officer, phone_vendor, upload):
    upload(FAILING | {"id": "right"})
    wrong = upload([FAILING | {"id": id} for id in ("right", "wrong", "also wrong")])
    page = officer.get(reverse("undo_upload", args=[wrong.pk]))
    assert "the 2 calls that came only in 0.json" in page.text
    form_at(officer, reverse("undo_upload", args=[wrong.pk])).send()
    assert [call.external_id for call in phone_vendor.calls.all()] == ["right"]
    assert monitoring(phone_vendor).rates[0].calls == 1
    facts = json.loads(LedgerEntry.objects.get(kind="calls_removed").body)["facts"]
    assert (len(facts["failed"]), facts["by"]) == (2, "compliance")


def test_undoing_keeps_what_came_again_puts_back_what_was_changed_and_respects_a_hold(
    people, officer, phone_vendor, upload
):
    def undo(done):
        return form_at(officer, reverse("undo_upload", args=[done.pk])).send(follow=True).text

    first, again = upload(FAILING | {"id": "1"}), upload(FAILING | {"id": "1"})
    undo(first)
    content = phone_vendor.calls.get().content
    wrong = upload({"id": "1", "turns": [*FAILING["turns"], {"speaker": "person", "text": "Another call."}]})
    assert phone_vendor.calls.get().content != content
    undo(wrong)
    assert phone_vendor.calls.get().content == content
    hold = place_hold(record="1", first_day=None, last_day=None, reason="A claim", by=people.compliance)
    assert "is on hold" in undo(again)
    release_hold(hold=hold, by=people.compliance)
    undo(again)
    assert not phone_vendor.calls.exists()


@pytest.mark.parametrize("files", [[[FAILING] * 5], [FAILING] * 5], ids=["one file", "five files"])
def test_five_calls_that_went_the_same_way_are_five_however_often_they_come(phone_vendor, upload, files):
    for _ in range(2):
        upload(*files)
        assert phone_vendor.calls.count() == 5


def test_a_broken_upload_is_not_lost_behind_later_ones(officer, phone_vendor, upload):
    upload("not a call", *(FAILING | {"id": n} for n in range(12)))
    assert "1 file could not be read" in officer.get(reverse("system", args=[phone_vendor.slug])).text
    listed = officer.get(reverse("uploads", args=[phone_vendor.slug])).context["page"]
    assert (len(listed), listed[0].name) == (13, "0.json")


def test_a_wrong_recording_goes_with_what_was_heard_in_it(
    people, officer, django_capture_on_commit_callbacks
):
    typing = {"kind": "typing", "start": 1, "end": 3, "confident": True}
    recording = ready_recording(by=people.admin, sounds=[typing])
    call = recording.call
    assert call.verdicts["DBC-01"] == "fail"
    with django_capture_on_commit_callbacks(execute=True):
        page = form_at(officer, reverse("undo_recording", args=[recording.pk])).send(follow=True)
    judge_waiting_calls()
    call = call.system.calls.get()
    assert (call.verdicts["DBC-01"], call.call.heard, len(call.call.turns), stored_files()) == (
        "pass",
        None,
        1,
        [],
    )
    assert "Add its recording" in page.text
    assert Recording.objects.get().status == "removed"
    assert "DBC-01" in LedgerEntry.objects.get(kind="recording_removed").body
