from django.db import models


class Submission(models.Model):
    """One press of a form's button, kept for a day so that a second press does nothing."""

    # Of the person, the address and all that was posted.
    digest = models.CharField(max_length=64, primary_key=True)
    # A digest of the address, until the answer is ready.
    busy_with = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    at = models.DateTimeField()
    # Encrypted under the form's guard, which is stored nowhere, since it can hold a secret or a
    # patient's data.
    answer = models.TextField(blank=True)

    def __str__(self) -> str:
        return "Submission"
