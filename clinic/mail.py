"""Email through the clinic's own mail server."""

import smtplib
import ssl
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from cryptography.fernet import InvalidToken
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from clinic.auth.credentials import decrypt
from clinic.models import Clinic

MAIL_TIMEOUT_SECONDS = 15
ADDRESS_REFUSED = "The mail server refused the address"
NO_MAIL = "No mail server is set up."


class NotSent(Exception):
    """Its message is for staff, and never quotes the address or the other side."""


class Unreachable(NotSent):
    """Trying again cannot help."""


def mail_url(*, host: str, port: int, security: str, username: str, password: str, sender: str) -> str:
    """The mail server's details as one string, which is stored encrypted."""
    options = {"mode": security, "from": sender, "user": username, "pass": password}
    return f"mailto://{host}:{port}?{urlencode(options, quote_via=quote)}"


def send_email(mail_server: str, address: str, subject: str, body: str) -> None:
    server = urlsplit(mail_server)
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
        EmailMessage(" ".join(subject.split()), body, options["from"], [address], connection=backend).send()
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


def mail_server_of(clinic: Clinic) -> str:
    """As `mail_url` made it."""
    if not clinic.mail_url:
        raise Unreachable(NO_MAIL)
    return decrypted(clinic.mail_url)


def has_mail_server() -> bool:
    return Clinic.objects.exclude(mail_url="").exists()


def decrypted(address: str) -> str:
    try:
        return decrypt(address)
    except InvalidToken:
        raise Unreachable("The address was saved under another secret key. Enter it again.") from None
