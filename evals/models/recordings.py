from uuid import uuid4

from auditlog.registry import auditlog
from django.db import models

from clinic.models import Person
from evals.models.calls import StoredCall
from evals.models.systems import System, Upload


def _unguessable_name(recording: "Recording", name: str) -> str:
    return f"recordings/{uuid4().hex}"


class Recording(models.Model):
    """A call's audio. What was found in it is part of the call, and outlives the files."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        FAILED = "failed"
        REMOVED = "removed"

    system = models.ForeignKey(System, models.CASCADE, related_name="recordings")
    # Empty for a bare recording, until its call has been made from it.
    call = models.ForeignKey(StoredCall, models.CASCADE, null=True, related_name="recordings")
    upload = models.ForeignKey(Upload, models.SET_NULL, null=True, related_name="recordings")
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=_unguessable_name, blank=True)
    playback = models.FileField(upload_to=_unguessable_name, blank=True)
    outline = models.JSONField(default=list)
    agent_label = models.CharField(max_length=100, blank=True)
    # A person took it from the call that it is named after.
    was_parted = models.BooleanField(default=False)
    parted_from_version = models.CharField(max_length=200, blank=True)
    uploaded_at = models.DateTimeField(auto_now_add=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    percent = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    # When a worker last showed that it was analysing it.
    worked_at = models.DateTimeField(null=True)
    problem = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Recording {self.pk}"


class AudioReview(models.Model):
    """One person's playing of a recording, and their word that they heard its opening."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="audio_reviews")
    listener = models.ForeignKey(Person, models.PROTECT, related_name="+")
    began_at = models.DateTimeField()
    audited_at = models.DateTimeField()
    confirmed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["recording", "listener"], name="one_listening_each")]

    def __str__(self) -> str:
        return f"Audio review of recording {self.recording_id}"


auditlog.register(Recording, include_fields=["system", "call", "status"])
auditlog.register(AudioReview, include_fields=["recording", "confirmed_at"])
