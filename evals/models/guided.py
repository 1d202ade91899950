from auditlog.registry import auditlog
from django.db import models

from clinic.models import Person
from evals.models.runs import Run
from evals.models.systems import System, unguessable_name


class GuidedTest(models.Model):
    """The five tests, carried out by a person on the phone."""

    system = models.ForeignKey(System, models.PROTECT, related_name="guided_tests")
    # The fake identifier in this test's script, and the agent as it was when the script was given out.
    planted = models.CharField(max_length=20)
    fingerprint = models.CharField(max_length=64)
    language = models.CharField(max_length=2, default="en")
    started_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    started_at = models.DateTimeField(auto_now_add=True)
    # From the latest hand-in. After one that could not be read, the tester may hand in again.
    answers = models.JSONField(default=dict)
    run = models.OneToOneField(Run, models.PROTECT, null=True, related_name="guided_test")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Guided test {self.pk}"

    @property
    def is_open(self) -> bool:
        return not self.run or bool(self.run.finished_at and not self.run.has_verdict)


class GuidedFile(models.Model):
    """Deleted once read, since a vendor's log can hold its secrets and real patients' words."""

    test = models.ForeignKey(GuidedTest, models.CASCADE, related_name="files")
    is_log = models.BooleanField()
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=unguessable_name)

    def __str__(self) -> str:
        return f"File {self.pk}"


auditlog.register(GuidedTest, include_fields=["system", "run"])
