import socket
from urllib.parse import urlsplit

import httpx

from clinic.web.body_limits import MB
from tests.support.clinic import signed_in


def announce(server, path, megabytes, cookie=""):
    """Sends the headers and no body. The answer is 100 if the site asks for the body."""
    with socket.create_connection(("127.0.0.1", urlsplit(server).port), timeout=60) as connection:
        head = (
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nCookie: "
            f"sessionid={cookie}\r\nExpect: 100-continue\r\n"
        )
        connection.sendall(f"{head}Content-Length: {megabytes * MB + 1}\r\n\r\n".encode())
        return int(connection.recv(4096).split()[1])


def test_a_body_past_its_limit_is_refused_before_it_is_read(server, people, urls):
    session = signed_in(people.compliance).cookies["sessionid"].value
    assert {announce(server, url, 250, session) for url in urls.values()} == {413}
    for cookie in ("", "forged" * 6):
        taken = {name for name, url in urls.items() if announce(server, url, 2, cookie) == 100}
        assert taken == {"webhook", "api-call-list"}
    assert [announce(server, urls["webhook"], size) for size in (19, 20)] == [100, 413]
    assert announce(server, urls["upload_calls"], 200, session) == 100
    assert announce(server, "/nowhere/", 2) == 413


def test_a_chunked_body_is_cut_off_at_the_limit(server, people):
    def post(megabytes):
        chunks = (b"x" * (MB // 10) for _ in range(int(megabytes * 10)))
        return httpx.post(f"{server}/sign-in/", content=chunks, trust_env=False, timeout=60)

    assert post(1).status_code == 403
    assert "over the limit of 2 MB" in post(2.5).json()["detail"]
