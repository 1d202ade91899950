from auditlog.registry import auditlog
from django.db import models

from clinic.models.people import Person


class Release(models.Model):
    """A compliance officer's word that a text holds no patient. Any change to the text leaves it behind."""

    digest = models.CharField(max_length=64, unique=True)
    released_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    released_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Release {self.pk}"


auditlog.register(Release, include_fields=["released_by"])
