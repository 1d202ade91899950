"""TLS: served directly, through nginx with the configuration that the docs give, and to Redis."""

import json
import os
import re
import socket
import ssl
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import trustme
from websockets.sync.client import connect

from benchmarks.load.sites import seeded_site
from tests.support.server import Site, eventually
from tests.support.services import Redis, Server, free_port, program

AUTHORITY = trustme.CA()
NGINX_SITE = Path(__file__).parents[2] / "deploy" / "nginx.conf"


def trusting():
    context = ssl.create_default_context()
    AUTHORITY.configure_trust(context)
    return context


def write_certificate(folder):
    issued = AUTHORITY.issue_cert("localhost", "127.0.0.1")
    issued.private_key_pem.write_to_path(folder / "key.pem")
    issued.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    return ssl.PEM_cert_to_DER_cert(issued.cert_chain_pems[0].bytes().decode())


def assert_secure_and_working(url, token):
    with httpx.Client(base_url=url, verify=trusting(), trust_env=False, timeout=60) as browser:
        page = browser.get("/", follow_redirects=True)
        assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
        assert "Secure" in page.headers["Set-Cookie"]
        form = {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1]}
        assert browser.post(page.url, data=form, headers={"Origin": url}).status_code == 200
        assert browser.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    headers = {"Cookie": f"waitroom_tablet={token}", "Origin": url}
    address = url.replace("https", "wss") + "/ws/intake/"
    with connect(address, ssl=trusting(), additional_headers=headers, proxy=None) as tablet:
        tablet.send('{"type": "help", "kind": "emergency"}')
        assert json.loads(tablet.recv(60))["reference"]


def test_serve_takes_a_certificate_and_follows_its_renewal():
    def served():
        with trusting().wrap_socket(
            socket.create_connection(("127.0.0.1", site.port)), server_hostname="localhost"
        ) as tls:
            return tls.getpeercert(binary_form=True)

    with seeded_site("sqlite", tablets=1) as site:
        first = write_certificate(site.folder)
        with site.serving("--cert", str(site.folder / "cert.pem"), "--key", str(site.folder / "key.pem")):
            assert_secure_and_working(f"https://localhost:{site.port}", site.credentials["tablets"][0])
            assert served() == first
            second = write_certificate(site.folder)
            eventually(lambda: served() == second)


class Nginx(Server):
    def __init__(self, upstream):
        self.upstream = upstream

    def prepare(self):
        write_certificate(self.folder)
        site = NGINX_SITE.read_text().replace("127.0.0.1:8000", f"127.0.0.1:{self.upstream}")
        site = site.replace("listen 443", f"listen 127.0.0.1:{self.port}").replace(
            "/etc/waitroom", str(self.folder)
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        main = f"daemon off; master_process off; pid pid; events {{}} http {{ {folders}\n{site} }}"
        (self.folder / "nginx.conf").write_text(main.replace("/var/log/nginx", str(self.folder)))

    def command(self):
        return [program("nginx"), "-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def test_the_site_works_behind_a_proxy_and_believes_no_other_sender():
    with seeded_site("sqlite", tablets=1) as site, Nginx(site.port) as proxy:
        url = f"https://localhost:{proxy.port}"
        (site.folder / "settings.env").write_text(f"WAITROOM_URL={url}\nWAITROOM_PROXIES=127.0.0.1\n")
        with site.serving():
            assert_secure_and_working(url, site.credentials["tablets"][0])
            claim = {"X-Forwarded-Proto": "https"}
            for sender, scheme in [("127.0.0.1", "/"), ("127.0.0.2", "https://")]:
                with httpx.Client(
                    transport=httpx.HTTPTransport(local_address=sender), trust_env=False
                ) as client:
                    assert client.get(site.address, headers=claim).headers["Location"].startswith(scheme)


def test_the_deployment_check_is_clean_unless_https_is_turned_off(tmp_path):
    check = ("manage", "check", "--deploy", "--fail-level", "WARNING")
    clean = Site(tmp_path).command(*check, WAITROOM_URL="https://checkin.example.org")
    assert (clean.returncode, clean.stdout) == (0, "System check identified no issues (0 silenced).\n"), (
        clean.stderr
    )
    assert (
        "SECURE_SSL_REDIRECT"
        in Site(tmp_path).command(*check, WAITROOM_URL="http://checkin.example.org").stderr
    )


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["--host", "0.0.0.0"], {}, "unencrypted"),
        (["--cert", "cert.pem", "--key", "cert.pem"], {}, "private key"),
        (["--cert", "key.pem"], {}, "holds no certificate"),
        ([], {"WAITROOM_URL": "checkin.example.org"}, "WAITROOM_URL must look like"),
        ([], {"DATABASE_URL": "mysql://me:hunter2@localhost/x"}, "DATABASE_URL must look like"),
    ],
)
def test_serve_says_what_is_wrong_with_its_set_up(tmp_path, monkeypatch, arguments, variables, cause):
    write_certificate(tmp_path)
    monkeypatch.chdir(tmp_path)
    result = Site(tmp_path).command("serve", "--port", "0", *arguments, **variables)
    assert result.returncode == 2
    assert cause in result.stderr
    assert "hunter2" not in result.stderr


class RedisOverTls(Redis):
    def __init__(self, name):
        self.name, self.tls_port = name, free_port()

    def prepare(self):
        AUTHORITY.issue_cert(self.name).private_key_and_cert_chain_pem.write_to_path(self.folder / "own.pem")

    def command(self):
        tls = (
            f"--tls-port {self.tls_port} --tls-cert-file own.pem --tls-key-file own.pem --tls-auth-clients no"
        )
        return [*super().command(), *tls.split()]


@pytest.mark.parametrize(
    ("name", "is_trusted", "connects"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("other.test", True, False)],
)
def test_the_broker_checks_the_certificate_of_redis(tmp_path, name, is_trusted, connects):
    (AUTHORITY if is_trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    with RedisOverTls(name) as server:
        env = os.environ | {
            "WAITROOM_DATA": str(tmp_path),
            "REDIS_URL": f"rediss://127.0.0.1:{server.tls_port}/0",
            "SSL_CERT_FILE": str(tmp_path / "trusted.pem"),
            "DJANGO_SETTINGS_MODULE": "waitroom.settings",
        }
        code = "from waitroom.celery import app; app.connection_for_write().connect()"
        done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert (done.returncode == 0, "CERTIFICATE_VERIFY_FAILED" in done.stderr) == (connects, not connects)
