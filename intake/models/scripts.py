import json
from functools import lru_cache
from hashlib import sha256

from auditlog.registry import auditlog
from django.db import models

from clinic.models import Person
from intake.dialogue.script import Script, load_script


class ScriptVersion(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted", "Waiting for approval"
        LIVE = "live"
        RETIRED = "retired"
        REJECTED = "rejected", "Refused"

    number = models.PositiveIntegerField(unique=True)
    # The script as canonical JSON. It is text, so that its hash never depends on the database.
    content = models.TextField()
    digest = models.CharField(max_length=64)
    # What was hashed and signed, if an upgrade has since rewritten `content` in a newer form.
    signed_content = models.TextField(blank=True)
    note = models.CharField("what changed", max_length=200, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.DRAFT)
    created_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    submitted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(
                fields=["status"], condition=models.Q(status="live"), name="one_live_script"
            )
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @property
    def script(self) -> Script:
        return _parse(self.content)

    @property
    def signed_digest(self) -> str:
        return sha256(self.signed_content.encode()).hexdigest() if self.signed_content else ""

    def set_script(self, script: Script) -> None:
        self.content = json.dumps(script.model_dump(mode="json"), sort_keys=True)
        self.digest = sha256(self.content.encode()).hexdigest()


@lru_cache(16)
def _parse(content: str) -> Script:
    return load_script(json.loads(content))


auditlog.register(ScriptVersion, include_fields=["number", "digest", "note", "status"])
