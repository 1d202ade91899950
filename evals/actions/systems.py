from datetime import timedelta

from django.utils.text import slugify

from clinic.auth.credentials import encrypt
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from evals.models import System
from evals.models.systems import version_key
from evals.queries import our_system, versions_of

MANAGERS = (Role.COMPLIANCE, Role.ADMIN)
EDITABLE = ["name", "version", "platform", "encrypted_secret"]


def save_system(*, system: System, secret: str = "", by: Person) -> System:
    """An empty `secret` keeps the one already stored."""
    with acting(by, *MANAGERS):
        our_system()
        system.slug = system.slug or _free_slug(system.name)
        refuse_ours(system)
        _refuse_namesake(system)
        _keep_version_spelling(system)
        if not version_key(system.version) and system.pk and system.versions.exclude(label="").exists():
            raise Refused("Give the version. Its calls and decisions are kept by it.")
        system.encrypted_secret = encrypt(secret) if secret else system.encrypted_secret
        if system.platform and not system.encrypted_secret:
            raise Refused("Give the secret that this platform signs its webhooks with.")
        system.save(update_fields=EDITABLE if system.pk else None)
    return system


def record_version(*, system: System, label: str, is_earlier: bool = False, by: Person) -> str:
    """Returns it as it is spelled here. An unknown one becomes the present version, unless `is_earlier`."""
    with acting(by, *MANAGERS):
        system = System.objects.select_for_update().get(pk=system.pk)
        for known in versions_of(system):
            if known.label and version_key(known.label) == version_key(label):
                return known.label
        if is_earlier:
            since = system.versions.earliest("since").since - timedelta(seconds=1)
            system.versions.create(label=label, since=since, fingerprint=system.fingerprint_as(label))
            return label
        system.version = label
        return save_system(system=system, by=by).version


def refuse_retired(system: System) -> None:
    if system.retired_at:
        raise Refused(f"{system} is retired. Bring it back first, from its vendor's record.")


def refuse_ours(system: System) -> None:
    if system.is_ours:
        raise Refused("Our own assistant's calls come only from its tablets.")


def _refuse_namesake(system: System) -> None:
    """Two records of one agent would split its calls, and its decisions."""
    if System.objects.filter(pk=system.pk, name=system.name).exists():
        return
    for other in System.objects.exclude(pk=system.pk):
        if other.name.casefold().split() == system.name.casefold().split():
            raise Refused(f"There is already an agent called {other}.")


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
