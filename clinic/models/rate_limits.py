from django.db import models


class RateLimitCounter(models.Model):
    """A count towards a rate limit. As a row, it is shared by every web process and outlasts a restart."""

    limit = models.CharField(max_length=40)
    # Both are keyed digests, because a password is sometimes typed in place of a username.
    subject = models.CharField(max_length=64)
    source = models.CharField(max_length=64)
    count = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "limit", "source"], name="one_tally_each")]

    def __str__(self) -> str:
        return f"{self.limit}: {self.count}"
