"""Email goes through Django's mail backend. SMS, chat and webhooks go through Apprise."""

import logging
import smtplib
import ssl
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from clinic.credentials import keyed_digest

# Its warnings quote addresses, and an address can hold a password.
logging.getLogger("apprise").disabled = True
MAIL_TIMEOUT_SECONDS = 15
ADDRESS_REFUSED = "The mail server refused the address"


class NotSent(Exception):
    """Its message is for staff, and never quotes the address or the other side."""


class Unreachable(NotSent):
    """Trying again cannot help."""


@dataclass(frozen=True, repr=False)
class Route:
    """An Apprise URL, or an email address with the clinic's mail server."""

    address: str
    mail_server: str = ""

    @property
    def digest(self) -> str:
        return keyed_digest(f"{self.address} {self.mail_server}")

    def send(self, title: str, body: str) -> None:
        subject = " ".join(title.split())
        if self.mail_server:
            _email(self, subject, body)
        else:
            _notify(self.address, subject, body)


def mail_url(*, host: str, port: int, security: str, username: str, password: str, sender: str) -> str:
    """The mail server's details as one string, which is stored encrypted."""
    options = {"mode": security, "from": sender, "user": username, "pass": password}
    return f"mailto://{host}:{port}?{urlencode(options, quote_via=quote)}"


def _email(route: Route, subject: str, body: str) -> None:
    server = urlsplit(route.mail_server)
    options = dict(parse_qsl(server.query))
    backend = EmailBackend(
        host=server.hostname,
        port=server.port,
        username=options.get("user", ""),
        password=options.get("pass", ""),
        use_tls=options["mode"] == "starttls",
        use_ssl=options["mode"] == "ssl",
        timeout=MAIL_TIMEOUT_SECONDS,
    )
    try:
        EmailMessage(subject, body, options["from"], [route.address], connection=backend).send()
    except smtplib.SMTPRecipientsRefused as refusal:
        ((code, _),) = refusal.recipients.values()
        raise (Unreachable if code >= 500 else NotSent)(f"{ADDRESS_REFUSED} ({code}).") from None
    except smtplib.SMTPAuthenticationError:
        raise NotSent("The mail server refused the username or password.") from None
    except smtplib.SMTPResponseException as refusal:
        raise NotSent(f"The mail server refused the message ({refusal.smtp_code}).") from None
    except smtplib.SMTPNotSupportedError:
        raise NotSent("The mail server does not offer the security or the sign-in that was chosen.") from None
    except ssl.SSLError:
        raise NotSent("TLS failed. Check the mail server's certificate, port and security.") from None
    except OSError:
        raise NotSent("The mail server could not be reached, or did not answer.") from None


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
