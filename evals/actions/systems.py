from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import IO, BinaryIO
from uuid import UUID

from django.core.files import File
from django.utils import timezone
from django.utils.text import slugify

from clinic.auth.credentials import encrypt
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.database.batches import giving_way
from clinic.exceptions import OUTAGE, Refused
from clinic.models import Person
from clinic.realtime.wakeups import queue_after_commit
from evals.actions.calls import store_call
from evals.actions.recordings import keep_recording
from evals.engine.importers import Imported, Unreadable, read_calls
from evals.models import System, Upload
from evals.models.systems import version_key
from evals.queries import our_system

MANAGERS = (Role.COMPLIANCE, Role.ADMIN)
PROBLEMS_KEPT = 100
EDITABLE = ["name", "version", "platform", "encrypted_secret"]


@dataclass
class Receipt:
    calls: int = 0
    new_calls: int = 0
    recordings: int = 0
    problems: list[str] = field(default_factory=list)


def save_system(*, system: System, secret: str = "", by: Person) -> System:
    """An empty `secret` keeps the one already stored."""
    with acting(by, *MANAGERS):
        our_system()
        system.slug = system.slug or _free_slug(system.name)
        refuse_ours(system)
        _keep_version_spelling(system)
        system.encrypted_secret = encrypt(secret) if secret else system.encrypted_secret
        if system.platform and not system.encrypted_secret:
            raise Refused("Give the secret that this platform signs its webhooks with.")
        system.save(update_fields=EDITABLE if system.pk else None)
    return system


def accept_upload(
    *, system: System, file: File, agent_label: str = "", batch: UUID | None = None, by: Person
) -> Upload:
    with acting(by, *MANAGERS):
        refuse_ours(system)
        queue_after_commit("evals.tasks.read_uploads")
        return Upload.objects.create(
            system=system,
            name=file.name or "",
            file=file,
            agent_label=agent_label,
            batch=batch,
            uploaded_by=by,
        )


def read_waiting_uploads() -> None:
    for upload in Upload.objects.filter(read_at=None).order_by("id"):
        try:
            with upload.file.open("rb") as file:
                receipt = receive_calls(
                    upload.system, file.file, upload.name, upload.agent_label or None, upload
                )
        except OUTAGE:
            raise
        except Exception as error:
            # Left waiting, it would be tried for ever and hold up every later upload.
            receipt = Receipt(problems=[f"{upload.name}: reading broke down ({type(error).__name__})."])
        upload.calls = receipt.calls
        upload.new_calls = receipt.new_calls
        upload.problems = receipt.problems
        upload.read_at = timezone.now()
        upload.save()
        upload.file.delete()
        # A recording waits for every upload that may hold its call.
        queue_after_commit("evals.tasks.analyse_recordings")


def receive_calls(
    system: System, file: BinaryIO, name: str, agent: str | None = None, upload: Upload | None = None
) -> Receipt:
    """Stores the calls in a file or zip. Its recordings are only kept, for a worker to analyse."""
    kept = []

    def keep(audio: IO[bytes], audio_name: str, label: str | None) -> list[Imported]:
        kept.append(keep_recording(system, audio, audio_name, label, upload))
        return []

    receipt = store_calls(system, read_calls(file, name, agent=agent, on_recording=keep), upload)
    receipt.recordings = len(kept)
    return receipt


def store_calls(
    system: System, items: Iterable[Imported | Unreadable], upload: Upload | None = None
) -> Receipt:
    receipt = Receipt()
    unreadable = 0
    alike = Counter[str]()
    earlier = Counter[str]()
    for other in (
        Upload.objects.filter(batch=upload.batch, pk__lt=upload.pk) if upload and upload.batch else ()
    ):
        earlier.update(other.anonymous_calls)
    for item in giving_way(items):
        if isinstance(item, Imported):
            receipt.calls += 1
            call = item.call
            alike.update([call.id] * item.is_anonymous)
            if item.is_anonymous and (number := earlier[call.id] + alike[call.id]) > 1:
                # Five calls that went the same way are five, and the same five if the files come again.
                call = call.model_copy(update={"id": f"{call.id}-{number}"})
            receipt.new_calls += store_call(system=system, call=call, upload=upload)
        elif (unreadable := unreadable + 1) <= PROBLEMS_KEPT:
            receipt.problems.append(f"{item.file}: {item.message}")
    if upload:
        upload.anonymous_calls = alike
    if unreadable > PROBLEMS_KEPT:
        receipt.problems.append(f"And {unreadable - PROBLEMS_KEPT} more.")
    return receipt


def refuse_ours(system: System) -> None:
    if system.is_ours:
        raise Refused("Our own assistant's calls come only from its tablets.")


def _keep_version_spelling(system: System) -> None:
    """Spelled another way, a version would start afresh, without its breaches and failed recordings."""
    stored = System.objects.select_for_update().filter(pk=system.pk).first()
    # The present spelling comes first, since 52b445a could store several of one version.
    known = [stored.version, *stored.versions.values_list("label", flat=True)] if stored else []
    same = (label for label in known if label and version_key(label) == version_key(system.version))
    system.version = next(same, system.version)


def _free_slug(name: str) -> str:
    base = slug = slugify(name)[:100] or "agent"
    number = 1
    while System.objects.filter(slug=slug).exists():
        number += 1
        slug = f"{base}-{number}"
    return slug
