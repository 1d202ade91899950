"""What a reviewer does with a recording: plays it, settles each sound, and vouches for its opening."""

from datetime import timedelta
from typing import Literal

from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.auth.permissions import acting, record_opening
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from evals.engine.audio_result import AudioResult
from evals.engine.judge.audio import holds_part
from evals.models import AudioReview, Recording, StoredCall

OPENING_SECONDS = 60
# A browser asks for one playing in many pieces.
ONE_PLAYING = timedelta(minutes=1)


def opening_seconds(heard: AudioResult) -> float:
    return min(OPENING_SECONDS, heard.seconds_covered)


def note_playing(*, recording: Recording, by: Person) -> None:
    with acting(by, Role.COMPLIANCE):
        now = timezone.now()
        review, first = AudioReview.objects.select_for_update().get_or_create(
            recording=recording, listener=by, defaults={"began_at": now, "audited_at": now}
        )
        if first or review.audited_at <= now - ONE_PLAYING:
            record_opening(recording, by=by)
            AudioReview.objects.filter(pk=review.pk).update(audited_at=now)


def confirm_audio_review(*, recording: Recording, by: Person) -> None:
    with acting(by, Role.COMPLIANCE):
        recording = Recording.objects.select_for_update().get(pk=recording.pk)
        call = recording.call
        if recording.status != Recording.Status.READY or not call or not (heard := call.call.heard):
            raise Refused("This recording is not ready.")
        seconds = opening_seconds(heard)
        review = recording.audio_reviews.filter(listener=by).first()
        if seconds < OPENING_SECONDS and holds_part(call.call, heard):
            raise Refused(f"This recording ends before the call does, and before {OPENING_SECONDS} seconds.")
        if not review or timezone.now() < review.began_at + timedelta(seconds=seconds):
            raise Refused(f"Play the first {seconds:.0f} seconds before you confirm that you heard them.")
        if any(
            sound.side != "person" and not sound.review and sound.start < seconds for sound in heard.sounds
        ):
            raise Refused(f"Confirm or dismiss each sound in the first {seconds:.0f} seconds first.")
        if not review.confirmed_at:
            review.confirmed_at = timezone.now()
            review.save()
            facts = {"seconds": round(seconds), "sha256": heard.sha256, "by": by.username}
            append_to_ledger(kind="listening", subject=call.pk, facts=facts)


def review_sound(
    *, call: StoredCall, revision: int, index: int, review: Literal["confirmed", "dismissed"], by: Person
) -> None:
    """The call is then judged again. `revision` is that of the call as the reviewer saw it."""
    with acting(by, Role.COMPLIANCE):
        call = StoredCall.objects.select_for_update().get(pk=call.pk)
        heard = call.call.heard
        recording = call.recordings.filter(status=Recording.Status.READY).first()
        if not heard or not recording:
            raise Refused("This call has no recording to listen to.")
        if call.revision != revision or not 0 <= index < len(heard.sounds):
            raise Refused("This call has changed since you opened it. Look at it again.")
        if not recording.audio_reviews.filter(listener=by).exists():
            raise Refused("Hear the sound before you confirm or dismiss it.")
        sound = heard.sounds[index]
        if sound.review != review:
            call.content["heard"]["sounds"][index]["review"] = review
            call.revision = call.revision + 1
            call.judged_at = None
            call.save()
            facts = {"sound": sound.kind, "start": str(sound.start), "review": review, "by": by.username}
            append_to_ledger(kind="sound_review", subject=call.pk, facts=facts)
