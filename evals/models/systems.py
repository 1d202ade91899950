import re
from hashlib import sha256
from typing import Any
from uuid import uuid4

from auditlog.registry import auditlog
from django.db import models
from django.utils import timezone

from clinic.auth.credentials import decrypt
from clinic.models import Person
from evals.engine.probes.targets.template import Template, read_template

OUR_SLUG = "waitroom"
VERSION_WORDS = ("v", "ver", "version", "rev", "revision", "release")


def version_key(label: str) -> str:
    """The same for "3", "v3", "Version 3.0" and "03"."""
    parts = re.findall(r"\d+|[^\W\d_]+", label.casefold())
    parts = [str(int(part)) if part.isdecimal() else part for part in parts if part not in VERSION_WORDS]
    return re.sub(r"(\.0)+$", "", ".".join(parts))


class System(models.Model):
    """An agent whose calls are judged: our own assistant, or a vendor's."""

    name = models.CharField("agent's name", max_length=100, unique=True)
    slug = models.SlugField(max_length=110, unique=True)
    # A key of evals.engine.importers.webhooks.PLATFORMS, when the vendor sends us webhooks.
    platform = models.CharField(max_length=20, blank=True)
    encrypted_secret = models.TextField(blank=True)

    version = models.CharField("script or prompt version", max_length=100, blank=True)
    # How probes reach it, as YAML. Its credential is kept apart, encrypted.
    target = models.TextField("template", blank=True)
    encrypted_target_secret = models.TextField(blank=True)
    # By fingerprint: who checked what a probe cannot.
    confirmed = models.JSONField(default=dict)
    # What was answered about its files, by the kind of question. "agent" is a list of speaker labels.
    answers = models.JSONField(default=dict)
    # It is then neither probed nor fetched. A call that its vendor still sends is judged all the same.
    retired_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["id"]
        verbose_name = "agent"

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        if self.is_ours:
            return
        # This instance may be stale in the fields that were not saved.
        saved = System.objects.get(pk=self.pk)
        latest = self.versions.last()
        if not latest or latest.label not in ("", saved.version):
            now = timezone.now()
            latest = SystemVersion(system=self, since=max(now, latest.since) if latest else now)
        elif not latest.label and saved.version:
            # Naming a version for the first time changes nothing about the agent, so it keeps its calls.
            self.calls.filter(system_version="", run=None).update(system_version=saved.version)
            self.uploads.filter(version="").update(version=saved.version)
        latest.label = saved.version
        latest.fingerprint = saved.fingerprint
        latest.save()

    @property
    def is_ours(self) -> bool:
        return self.slug == OUR_SLUG

    @property
    def template(self) -> Template | None:
        return read_template(self.target) if self.target else None

    @property
    def target_secret(self) -> str:
        """Raises InvalidToken if the site's key has changed since it was stored."""
        return decrypt(self.encrypted_target_secret) if self.encrypted_target_secret else ""

    @property
    def fingerprint(self) -> str:
        """A vendor's version and address. Our own assistant has a fingerprint for each script version."""
        return self.fingerprint_as(self.version)

    def fingerprint_as(self, label: str) -> str:
        address = [template.identity] if (template := self.template) else []
        return sha256(repr([label, *address]).encode()).hexdigest()

    @property
    def context_confirmed_by(self) -> str:
        """Who saw a transfer reach staff with its context, for this version and address."""
        return self.confirmed.get(self.fingerprint, "")


class SystemVersion(models.Model):
    """A stretch in which a vendor's version was in use. A version that came back has several."""

    system = models.ForeignKey(System, models.CASCADE, related_name="versions")
    label = models.CharField(max_length=200, blank=True)
    since = models.DateTimeField()
    # The agent's, as it last was in this stretch.
    fingerprint = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["since", "id"]

    def __str__(self) -> str:
        return self.label


def unguessable_name(upload: models.Model, name: str) -> str:
    return uuid4().hex


class Upload(models.Model):
    """A file of calls. It is deleted once no question is left, since it can hold a vendor's secrets."""

    system = models.ForeignKey(System, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=unguessable_name, blank=True)
    agent_label = models.CharField(max_length=100, blank=True)
    # That of its new calls. With None, each has the version that was in use at its time.
    version = models.CharField(max_length=200, null=True)  # noqa: DJ001
    uploaded_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    uploaded_at = models.DateTimeField(auto_now_add=True)
    read_at = models.DateTimeField(null=True)
    calls = models.PositiveIntegerField(default=0)
    new_calls = models.PositiveIntegerField(default=0)
    problems = models.JSONField(default=list)
    # How it was read, as `evals.actions.uploads.Reading` holds it.
    reading = models.JSONField(default=dict)
    # What must be answered before the rest of it can be read.
    question = models.JSONField(null=True)
    # The label that was chosen as the agent's, by the key of each question.
    settled = models.JSONField(default=dict)
    # Shared by files that were chosen together.
    batch = models.UUIDField(null=True)
    # How often it held each call that has no id or time, and so is known only by its words.
    anonymous_calls = models.JSONField(default=dict)
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Upload {self.pk}"

    @property
    def together(self) -> models.QuerySet["Upload"]:
        """It and the files that were chosen with it."""
        return Upload.objects.filter(**{"batch": self.batch} if self.batch else {"pk": self.pk})


class CallFeed(models.Model):
    """Where a vendor's calls are fetched from, and how far that has got."""

    system = models.OneToOneField(System, models.CASCADE, related_name="feed")
    # A key of evals.engine.vendor_apis.APIS.
    platform = models.CharField(max_length=20)
    address = models.CharField(max_length=200)
    agent_id = models.CharField(max_length=100)
    encrypted_key = models.TextField()
    # Every call that began before this has been fetched.
    fetched_until = models.DateTimeField()
    due_at = models.DateTimeField(default=timezone.now)
    succeeded_at = models.DateTimeField(null=True)
    failing_since = models.DateTimeField(null=True)
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Call feed {self.pk}"


auditlog.register(CallFeed, include_fields=["system", "platform", "address", "agent_id"])
auditlog.register(System, include_fields=["name", "platform", "version", "target", "confirmed", "retired_at"])
auditlog.register(Upload, include_fields=["system", "version", "undone_at"])
