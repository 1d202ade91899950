from django.utils.text import slugify

from clinic.auth.credentials import encrypt
from clinic.auth.permissions import acting
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from evals.models import System
from evals.models.systems import version_key
from evals.queries import our_system

MANAGERS = (Role.COMPLIANCE, Role.ADMIN)
EDITABLE = ["name", "version", "platform", "encrypted_secret"]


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
