"""What a gate, a level or a report is about: one version of one agent, ours or a vendor's."""

from dataclasses import dataclass

from django.db.models import QuerySet

from compliance.models import Launch, Signature
from evals.models import Run, StoredCall, System
from evals.presenters.audio_verdict import AudioVerdict, audio_verdict
from evals.queries import calls_of_current_version, latest_run, our_system, production_calls
from intake.models import ScriptVersion
from intake.models.fingerprint import fingerprint_of
from intake.queries import live_version

VENDOR_PREFIX = "agent-"


@dataclass(frozen=True)
class AgentVersion:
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

    def audio(self, run: Run | None) -> AudioVerdict | None:
        """None if it has no voice. Any spoken call shows one, so probing it by text is no excuse."""
        speaks = not self.script and self.system.calls.filter(content__channel="voice").order_by().exists()
        return audio_verdict(self.system, run) if speaks else None

    @property
    def calls(self) -> QuerySet[StoredCall]:
        """Its own production calls, so that one version's failures never count against its fix."""
        if self.script:
            return production_calls(self.system).filter(script_version=self.script.number)
        return calls_of_current_version(self.system)


def of_script(version: ScriptVersion) -> AgentVersion:
    return AgentVersion(our_system(), str(version.number), fingerprint_of(version), version)


def in_use(system: System) -> AgentVersion | None:
    if not system.is_ours:
        return AgentVersion(system, system.version, system.fingerprint)
    live = live_version()
    return of_script(live) if live else None


def find_agent_version(key: str) -> AgentVersion | None:
    if key.startswith(VENDOR_PREFIX):
        system = System.objects.filter(slug=key.removeprefix(VENDOR_PREFIX)).first()
        return in_use(system) if system else None
    version = ScriptVersion.objects.filter(number=key).first() if key.isdecimal() and len(key) < 10 else None
    return of_script(version) if version else None
