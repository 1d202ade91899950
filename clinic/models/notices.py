from django.db import models

from clinic.models.people import Person


class Notice(models.Model):
    """Something that a person is told once. It never holds a patient's data."""

    key = models.CharField(max_length=200)
    person = models.ForeignKey(Person, models.CASCADE, related_name="notices")
    text = models.TextField()
    link = models.CharField(max_length=200, blank=True)
    # It is shown ahead of the others, as a warning.
    is_urgent = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    read_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["key", "person"], name="a_person_is_told_once")]

    def __str__(self) -> str:
        return self.key
