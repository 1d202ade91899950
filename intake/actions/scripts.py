"""A version goes from draft to submitted, and from there to live (then retired) or rejected."""

from django.db.models import Max
from django.utils import timezone

from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import lock_clinic
from intake.dialogue.script import Script, default_script, load_script
from intake.models import ScriptVersion
from intake.queries import live_version, submitted_versions

Status = ScriptVersion.Status


def start_draft(*, like: ScriptVersion | None = None, by: Person) -> ScriptVersion:
    """A copy of `like`, or else of the live script, or else of the built-in one."""
    with acting(by, Role.ADMIN):
        source = like or live_version()
        return _new_version(source.script if source else default_script(), by)


def save_draft(*, version: ScriptVersion, script: Script, note: str, by: Person) -> ScriptVersion:
    """`version` is the draft as the editor saw it."""
    with acting(by, Role.ADMIN):
        seen = version
        version = lock_version(version, Status.DRAFT)
        if (seen.digest, seen.note) != (version.digest, version.note):
            raise Refused("Someone saved this draft a moment ago. Save again to see what they changed.")
        version.set_script(script)
        version.note = note
        version.save()
    return version


def submit_version(*, version: ScriptVersion, by: Person) -> ScriptVersion:
    with acting(by, Role.ADMIN):
        return _submit(lock_version(version, Status.DRAFT))


def propose_triggers(*, triggers: tuple[str, ...], by: Person) -> ScriptVersion:
    """Submits the live script again with these trigger phrases, so that they too pass the launch gate."""
    with acting(by, Role.NURSE):
        live = live_version()
        script = live.script if live else default_script()
        if triggers == script.triggers:
            raise Refused("These are the phrases that the live script already has.")
        proposed = load_script(script.model_dump() | {"triggers": triggers})
        lock_clinic()
        for waiting in submitted_versions():
            if waiting.script == proposed:
                raise Refused(f"{waiting} already has these phrases, and is waiting to be launched.")
        version = _new_version(proposed, by)
        version.note = "Changes the clinic's trigger phrases"
        return _submit(version)


def put_live(*, version: ScriptVersion) -> None:
    """Only the launch gate calls this, inside the transaction that holds its signatures."""
    _replace_live(lock_version(version, Status.SUBMITTED))


def restore_version(*, version: ScriptVersion) -> None:
    """Only a rollback calls this, once it has seen that the version was approved and still passes."""
    _replace_live(lock_version(version, Status.RETIRED))


def _replace_live(version: ScriptVersion) -> None:
    if live := live_version():
        live.status = Status.RETIRED
        live.save()
    version.status = Status.LIVE
    version.save()


def mark_rejected(*, version: ScriptVersion) -> None:
    version = lock_version(version, Status.SUBMITTED)
    version.status = Status.REJECTED
    version.save()


def lock_version(version: ScriptVersion, expected: Status) -> ScriptVersion:
    # Locking the clinic also keeps two different versions from going live at once.
    lock_clinic()
    version = ScriptVersion.objects.get(pk=version.pk)
    if version.status != expected:
        now = version.get_status_display().lower()
        wanted = expected.label.lower()
        raise Refused(f'{version} is marked "{now}", and this needs one marked "{wanted}".')
    return version


def _new_version(script: Script, by: Person) -> ScriptVersion:
    lock_clinic()
    latest = ScriptVersion.objects.aggregate(number=Max("number", default=0))["number"]
    version = ScriptVersion(number=latest + 1, created_by=by)
    version.set_script(script)
    version.save()
    return version


def _submit(version: ScriptVersion) -> ScriptVersion:
    version.status = Status.SUBMITTED
    version.submitted_at = timezone.now()
    version.save()
    return version
