"""Where `serve` listens, its TLS certificate, and the addresses that follow from them."""

import os
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from ipaddress import ip_address
from pathlib import Path
from threading import Event, Thread

from cryptography import x509

from waitroom.processes.bootstrap import stop

UNENCRYPTED = """Patients' answers would cross the network unencrypted. Do one of these:
  - Give a certificate, with --cert and --key.
  - Behind a proxy that has one, set WAITROOM_URL to its address, such as https://checkin.example.org.
  - To accept the risk, set WAITROOM_URL to this site's own address, such as http://192.168.1.20:8000."""


class BadCertificate(Exception):
    """The message names the cause."""


@dataclass(frozen=True)
class Certificate:
    # As they stand in an address, so IPv6 is in brackets.
    names: list[str]
    expires_at: datetime

    def covers(self, host: str) -> bool:
        return bool({host, f"[{host}]", f"*.{host.partition('.')[2]}"} & set(self.names))


def read_certificate(path: str, key: str) -> Certificate:
    """With no `key`, the key must be in the certificate's own file."""
    try:
        leaf = x509.load_pem_x509_certificates(Path(path).read_bytes())[0]
        Path(key or path).read_bytes()
    except OSError as error:
        raise BadCertificate(f"{error.filename} cannot be read: {error.strerror}.") from None
    except ValueError:
        raise BadCertificate(f"{path} holds no certificate in PEM form.") from None
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, key or None, password=lambda: "")
    except ssl.SSLError:
        raise BadCertificate(
            f"{key or path} does not hold this certificate's private key, in PEM form and with no password."
        ) from None
    try:
        names = leaf.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        raise BadCertificate(f"{path} has no subject alternative name, so browsers will refuse it.") from None
    numbers = [f"[{ip}]" if ip.version == 6 else str(ip) for ip in names.get_values_for_type(x509.IPAddress)]
    hosts = [name.lower() for name in names.get_values_for_type(x509.DNSName)]
    return Certificate([*hosts, *numbers], leaf.not_valid_after_utc)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        stop(f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def settle_transport(listener: socket.socket, *, demo: bool) -> None:
    """Sets the variables that the settings will read, here and in every child."""
    host, port = listener.getsockname()[:2]
    url = os.environ.get("WAITROOM_URL", "")
    names = []
    if path := os.environ.get("WAITROOM_CERT"):
        try:
            names = read_certificate(path, os.environ.get("WAITROOM_KEY", "")).names
        except BadCertificate as bad:
            stop(str(bad))
        name = next((name for name in names if not name.startswith("*")), None)
        if not (url.lower().startswith("https:") if url else name):
            stop("With this certificate, set WAITROOM_URL to the https:// address that people will type.")
        os.environ["WAITROOM_URL"] = url or f"https://{name}:{port}".removesuffix(":443")
    elif os.environ.get("WAITROOM_KEY"):
        stop("A key needs its certificate. Give --cert too.")
    elif ip_address(host).is_loopback:
        os.environ["WAITROOM_THIS_MACHINE_ONLY"] = "True"
        names = [host]
    elif not (url or demo):
        stop(UNENCRYPTED)
    hosts = [os.environ.get("WAITROOM_HOSTS"), *(name.removeprefix("*") for name in names)]
    os.environ["WAITROOM_HOSTS"] = ",".join(filter(None, hosts))


@contextmanager
def address_recorded(address: str, file: Path) -> Iterator[None]:
    """Another `serve` may share the folder. Whichever is left keeps the file filled."""
    stopping = Event()

    def keep_filled() -> None:
        while not stopping.wait(1):
            with suppress(OSError):
                if not (file.exists() and file.read_text()):
                    file.write_text(address)

    file.write_text(address)
    keeper = Thread(target=keep_filled, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()
        file.unlink(missing_ok=True)
