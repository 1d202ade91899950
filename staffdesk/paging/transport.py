"""Email goes through Django's mail backend. SMS, chat and webhooks go through Apprise."""

import logging
from dataclasses import dataclass
from typing import Any

from clinic.auth.credentials import keyed_digest
from clinic.mail import NotSent, send_email

# Its warnings quote addresses, and an address can hold a password.
logging.getLogger("apprise").disabled = True


@dataclass(frozen=True, repr=False)
class Route:
    """An Apprise URL, or an email address with the clinic's mail server."""

    address: str
    mail_server: str = ""

    @property
    def digest(self) -> str:
        return keyed_digest(f"{self.address} {self.mail_server}")

    def send(self, title: str, body: str) -> None:
        if self.mail_server:
            send_email(self.mail_server, self.address, title, body)
        else:
            _notify(self.address, " ".join(title.split()), body)


def _notify(url: str, title: str, body: str) -> None:
    # A redirect may end at a sign-in page, whose 200 would pass for delivery.
    sender = _apprise().Apprise(asset=_apprise().AppriseAsset(http_redirects=False))
    # Saying that it is text makes Apprise escape it for services that take markup.
    if not (sender.add(url) and sender.notify(title=title, body=body, body_format="text")):
        raise NotSent("The service refused the message, redirected it, or did not answer.")


def service_of(url: str) -> str | None:
    """None if Apprise cannot use the URL."""
    service = _apprise().Apprise.instantiate(url)
    return None if service is None else str(service.service_name)


def warm_up() -> None:
    """Apprise takes seconds to load its services, which the first emergency must not wait for."""
    service_of("json://localhost")


def _apprise() -> Any:
    # Imported late, to keep it off the start-up path of every command.
    import apprise

    return apprise
