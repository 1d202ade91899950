"""What a gate, a level or a report is about: one version of one agent, ours or a vendor's."""

from dataclasses import dataclass

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.urls import reverse

from compliance.models import Launch, Letter, Signature
from compliance.queries import decisions
from evals.models import Recording, Run, StoredCall, System, SystemVersion
from evals.models.systems import version_key
from evals.presenters.audio_verdict import AudioVerdict, audio_verdict
from evals.queries import calls_of_version, has_spoken, our_system, versions_of
from intake.models import ScriptVersion
from intake.models.fingerprint import fingerprint_of
from intake.queries import live_version

VENDOR_PREFIX = "agent-"
VERSION_PREFIX = "version-"


@dataclass(frozen=True)
class AgentVersion:
    system: System
    label: str
    fingerprint: str
    # Ours has the first, and a vendor's the second.
    script: ScriptVersion | None = None
    stretch: SystemVersion | None = None
    # 52b445a could sign for one version under several.
    other_spellings: tuple[str, ...] = ()

    def __str__(self) -> str:
        if self.script:
            return f"script version {self.label} of the {self.system}"
        return f"{self.system}, version {self.label}" if self.label else str(self.system)

    @property
    def key(self) -> str:
        """Its part of a URL."""
        return VENDOR_PREFIX + self.system.slug if self.stretch and self.is_present else self.lasting_key

    @property
    def lasting_key(self) -> str:
        """For a link that must still lead to this version once another has replaced it."""
        return f"{VERSION_PREFIX}{self.stretch.pk}" if self.stretch else self.label

    @property
    def spellings(self) -> list[str]:
        return [self.label, *self.other_spellings]

    @property
    def is_present(self) -> bool:
        if self.script:
            return self.script.status == ScriptVersion.Status.LIVE
        return self.label == self.system.version

    @property
    def decisions(self) -> QuerySet[Signature]:
        """Oldest first, whatever their fingerprint."""
        return decisions().filter(system=self.system, version_label__in=self.spellings)

    @property
    def letters(self) -> QuerySet[Letter]:
        """Newest first."""
        return Letter.objects.filter(system=self.system, version_label=self.label).defer("csv")

    @property
    def name(self) -> str:
        return str(self.script or self)

    @property
    def identity(self) -> dict[str, object]:
        return {"system": self.system, "version_label": self.label, "fingerprint": self.fingerprint}

    @property
    def launches(self) -> QuerySet[Launch]:
        """Newest first, whatever their fingerprint."""
        return Launch.objects.filter(system=self.system, version_label__in=self.spellings)

    @property
    def launch(self) -> Launch | None:
        return self.launches.filter(fingerprint=self.fingerprint).first()

    @property
    def signatures(self) -> QuerySet[Signature]:
        """Those that still hold."""
        return Signature.objects.filter(**self.identity)

    @property
    def runs(self) -> QuerySet[Run]:
        own = (
            {"script_version": self.script.number} if self.script else {"system_version__in": self.spellings}
        )
        return Run.objects.filter(system=self.system, **own)

    def latest_run(self, suite: str) -> Run | None:
        return self.runs.filter(suite=suite).first()

    def latest_verdicts(self) -> dict[str, Run]:
        """By suite. An error or a run that is under way does not hide what the last one found."""
        ended = self.runs.filter(status__in=[Run.Status.PASSED, Run.Status.FAILED])
        latest = ended.order_by().values("suite").annotate(latest=Max("pk")).values("latest")
        return {run.suite: run for run in Run.objects.filter(pk__in=latest).order_by("id")}

    def audio(self, run: Run | None) -> AudioVerdict | None:
        """None if it has no voice. Any spoken call shows one, so probing it by text is no excuse."""
        speaks = not self.script and has_spoken(self.system)
        return audio_verdict(self.system, self.label, self.fingerprint, run) if speaks else None

    @property
    def calls(self) -> QuerySet[StoredCall]:
        """Its own production calls, so that one version's failures never count against its fix."""
        return calls_of_version(self.system, self.label)

    @property
    def is_being_read(self) -> bool:
        """Whether calls or recordings that could count against it still wait to be judged."""
        is_own = Exists(self.calls.filter(pk=OuterRef("pk")))
        return (
            StoredCall.objects.filter(is_own, judged_at=None).exists()
            or self.system.uploads.filter(read_at=None).exists()
            or self.system.recordings.filter(status=Recording.Status.WAITING).exists()
        )

    def calls_link(self, **only: str) -> str:
        return reverse("system", args=[self.system.slug], query={"version": self.label, **only})


def of_script(version: ScriptVersion) -> AgentVersion:
    return AgentVersion(our_system(), str(version.number), fingerprint_of(version), version)


def of_stretch(system: System, stretch: SystemVersion) -> AgentVersion:
    fingerprint = system.fingerprint if stretch.label == system.version else stretch.fingerprint
    others = system.versions.exclude(label=stretch.label).values_list("label", flat=True)
    spellings = tuple(label for label in others if version_key(label) == version_key(stretch.label))
    return AgentVersion(system, stretch.label, fingerprint, stretch=stretch, other_spellings=spellings)


def in_use(system: System) -> AgentVersion | None:
    if not system.is_ours:
        return of_stretch(system, system.versions.latest("since", "id"))
    live = live_version()
    return of_script(live) if live else None


def every_version(system: System) -> list[AgentVersion]:
    """Oldest first. A draft is not yet one."""
    if system.is_ours:
        scripts = ScriptVersion.objects.exclude(status=ScriptVersion.Status.DRAFT).order_by("number")
        return [AgentVersion(system, str(one.number), fingerprint_of(one), one) for one in scripts]
    return [of_stretch(system, stretch) for stretch in versions_of(system)]


def labelled(system: System, label: str) -> AgentVersion | None:
    if system.is_ours:
        return find_agent_version(label) if label.isdecimal() else None
    same = (one for one in versions_of(system) if version_key(one.label) == version_key(label))
    return next((of_stretch(system, one) for one in same), None)


def find_agent_version(key: str) -> AgentVersion | None:
    if key.startswith(VENDOR_PREFIX):
        system = System.objects.filter(slug=key.removeprefix(VENDOR_PREFIX)).first()
        return in_use(system) if system else None
    number = key.removeprefix(VERSION_PREFIX)
    if not (number.isdecimal() and len(number) < 10):
        return None
    if number != key:
        stretch = SystemVersion.objects.filter(pk=number).first()
        return labelled(stretch.system, stretch.label) if stretch else None
    version = ScriptVersion.objects.filter(number=key).first()
    return of_script(version) if version else None
