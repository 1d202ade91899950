"""A reviewer's playing of a recording, and what the launch gate makes of it."""

from datetime import timedelta

import pytest
from auditlog.models import LogEntry
from django.db.models import F

from clinic.models import LedgerEntry
from evals.actions.calls import store_call
from evals.engine.call import Turn
from evals.models import AudioReview, Recording, StoredCall
from evals.presenters.audio_verdict import audio_review
from tests.support.clinic import signed_in
from tests.support.recordings import PLAYBACK, ready_recording

TYPING = {"kind": "typing", "start": 10, "end": 12, "confident": True}
BREATH = {"kind": "breathing", "start": 20, "end": 21}


class Reviewer:
    def __init__(self, people, **recording):
        self.client, self.recording = (
            signed_in(people.compliance),
            ready_recording(by=people.admin, **recording),
        )
        self.page = f"/evals/calls/{self.recording.call_id}/"

    @property
    def call(self):
        return StoredCall.objects.get(pk=self.recording.call_id)

    def play(self, seconds=0, **headers):
        response = self.client.get(f"{self.page}audio/", headers=headers)
        passed = timedelta(seconds=seconds)
        AudioReview.objects.update(began_at=F("began_at") - passed, audited_at=F("audited_at") - passed)
        return response

    def settle(self, index, review, revision=None):
        fields = {"review": review, "revision": revision or self.call.revision}
        return self.client.post(f"{self.page}sounds/{index}/", fields, follow=True).text

    def vouch(self):
        return self.client.post(f"{self.page}listened/", follow=True).text


def review():
    return audio_review(StoredCall.objects.all())


def test_each_playing_is_audited_once_however_many_pieces_it_takes(people):
    reviewer = Reviewer(people)
    opened = LogEntry.objects.get_for_model(Recording).filter(action=LogEntry.Action.ACCESS)
    piece = reviewer.play(Range="bytes=10-19")
    assert (piece.status_code, piece.content) == (206, PLAYBACK[10:20])
    assert (piece["Content-Range"], "no-store" in piece["Cache-Control"]) == ("bytes 10-19/1024", True)
    assert reviewer.play(Range="bytes=1024-").status_code == 416
    assert reviewer.play(seconds=61, Range="bytes=1000-").content == PLAYBACK[1000:]
    assert [entry.actor for entry in opened.all()] == [people.compliance]
    assert (reviewer.play().content, opened.count()) == (PLAYBACK, 2)


def test_settling_a_sound_changes_the_verdict_under_the_reviewers_name(people):
    reviewer = Reviewer(people, sounds=[TYPING, BREATH])
    assert "Hear the sound before" in reviewer.settle(0, "dismissed")
    assert reviewer.call.verdicts["DBC-01"] == "fail"
    reviewer.play()
    reviewer.settle(0, "dismissed")
    assert reviewer.call.verdicts["DBC-01"] == "pass"
    assert "has changed since you opened it" in reviewer.settle(1, "confirmed", revision=1)
    assert "has changed since you opened it" in reviewer.settle(2, "confirmed")
    assert "Confirmed finding" in reviewer.settle(1, "confirmed")
    assert reviewer.call.verdicts["DBC-01"] == "fail"
    entries = LedgerEntry.objects.filter(kind="sound_review")
    assert [people.compliance.username in entry.body for entry in entries] == [True, True]


def test_the_opening_counts_only_once_it_was_played_and_its_sounds_settled(people):
    reviewer = Reviewer(people, sounds=[BREATH, BREATH | {"start": 70, "end": 71}])
    assert "Play the first 60 seconds before" in reviewer.vouch()
    reviewer.play(seconds=30)
    assert "Play the first 60 seconds before" in reviewer.vouch()
    reviewer.play(seconds=30)
    assert "Confirm or dismiss each sound in the first 60" in reviewer.vouch()
    assert review() is None
    reviewer.settle(0, "dismissed")
    assert f"{people.compliance.name} listened to its opening" in reviewer.vouch()
    assert (review().listener, review().passed) == (people.compliance.name, True)
    reviewer.settle(1, "confirmed")
    assert not review().passed


@pytest.mark.parametrize(("last_turn", "counts"), [(15, True), (100, False)])
def test_a_short_recording_counts_only_if_it_is_the_whole_call(people, last_turn, counts):
    reviewer = Reviewer(people, seconds=20)
    call = reviewer.call.call
    turns = (*call.turns, Turn(speaker="agent", text="Goodbye.", start=last_turn))
    store_call(system=reviewer.call.system, call=call.model_copy(update={"turns": turns, "heard": None}))
    reviewer.play(seconds=20)
    reviewer.vouch()
    assert bool(review()) == counts


def test_hearing_a_clean_call_does_not_undo_one_that_failed(people):
    failed = Reviewer(people, sounds=[TYPING])
    clean = Reviewer(people, id="clean", system=failed.call.system)
    for reviewer in (failed, clean):
        reviewer.play(seconds=60)
        reviewer.settle(0, "confirmed")
        reviewer.vouch()
    assert AudioReview.objects.exclude(confirmed_at=None).count() == 2
    assert (review().call, review().passed) == (failed.call, False)


def test_a_listening_lapses_when_the_other_side_turns_out_to_be_the_agent(people):
    reviewer = Reviewer(people)
    reviewer.play(seconds=60)
    reviewer.vouch()
    assert review().passed
    call = reviewer.call.call
    store_call(
        system=reviewer.call.system, call=call.model_copy(update={"heard": call.heard.from_the_other_side()})
    )
    assert review() is None


def test_an_auditor_sees_what_was_heard_but_gets_no_player(people):
    reviewer = Reviewer(people, sounds=[TYPING])
    assert "<audio" in reviewer.client.get(reviewer.page).text
    page = signed_in(people.auditor).get(reviewer.page).text
    assert "Analysed 90 of 90 seconds" in page
    assert "At 0:10." in page
    assert "<audio" not in page
