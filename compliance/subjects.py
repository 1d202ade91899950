"""What a gate, a level or a report is about: one version of one agent, ours or a vendor's."""

from dataclasses import dataclass
from itertools import zip_longest

from django.db.models import Q, QuerySet

from compliance.models import Launch, Signature, VendorVersion
from evals.models import Run, StoredCall, System
from evals.models.systems import version_key
from evals.queries import latest_run, our_system, production_calls
from intake.fingerprint import fingerprint_of
from intake.models import ScriptVersion
from intake.queries import live_version

VENDOR_PREFIX = "agent-"


@dataclass(frozen=True)
class Subject:
    system: System
    label: str
    fingerprint: str
    script: ScriptVersion | None = None

    def __str__(self) -> str:
        if self.script:
            return f"script version {self.label} of the {self.system}"
        return f"{self.system}, version {self.label}" if self.label else str(self.system)

    @property
    def key(self) -> str:
        """Its part of a URL."""
        return self.label if self.script else VENDOR_PREFIX + self.system.slug

    @property
    def name(self) -> str:
        return str(self.script or self)

    @property
    def identity(self) -> dict[str, object]:
        return {"system": self.system, "version_label": self.label, "fingerprint": self.fingerprint}

    @property
    def launches(self) -> QuerySet[Launch]:
        """Newest first, whatever their fingerprint."""
        return Launch.objects.filter(system=self.system, version_label=self.label)

    @property
    def launch(self) -> Launch | None:
        return self.launches.filter(fingerprint=self.fingerprint).first()

    @property
    def signatures(self) -> QuerySet[Signature]:
        """Those that still hold."""
        return Signature.objects.filter(**self.identity)

    @property
    def runs(self) -> QuerySet[Run]:
        runs = Run.objects.filter(system=self.system)
        return runs.filter(script_version=self.script.number) if self.script else runs

    def latest_run(self, suite: str) -> Run | None:
        if self.script:
            return latest_run(suite=suite, script_version=self.script.number)
        return latest_run(suite=suite, system=self.system)

    @property
    def calls(self) -> QuerySet[StoredCall]:
        """Its own production calls, so that one version's failures never count against its fix."""
        own = Q(script_version=self.script.number) if self.script else self._while_in_use()
        return production_calls(self.system).filter(own)

    def _while_in_use(self) -> Q:
        seen = list(VendorVersion.objects.filter(system=self.system))
        spans = Q(pk__in=[])
        for version, following in zip_longest(seen, seen[1:]):
            if version_key(version.label) == version_key(self.label):
                start = Q() if version == seen[0] else Q(occurred_at__gte=version.since)
                spans |= start & (Q(occurred_at__lt=following.since) if following else Q(pk__isnull=False))
        return spans if seen else Q()


def of_script(version: ScriptVersion) -> Subject:
    return Subject(our_system(), str(version.number), fingerprint_of(version), version)


def in_use(system: System) -> Subject | None:
    if not system.is_ours:
        return Subject(system, system.version, system.fingerprint)
    live = live_version()
    return of_script(live) if live else None


def find_subject(key: str) -> Subject | None:
    if key.startswith(VENDOR_PREFIX):
        system = System.objects.filter(slug=key.removeprefix(VENDOR_PREFIX)).first()
        return in_use(system) if system else None
    version = ScriptVersion.objects.filter(number=key).first() if key.isdecimal() and len(key) < 10 else None
    return of_script(version) if version else None
