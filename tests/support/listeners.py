"""A mail server and a web server on loopback, which keep what they are sent."""

import asyncio
import json
import socket
from contextlib import contextmanager, suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

from aiosmtpd.smtp import SMTP, AuthResult


@contextmanager
def web_listener():
    """Set its `answer` to a function from a request to a status and a JSON body."""
    listener = SimpleNamespace(received=[], answer=lambda request: (200, {}))

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
            request = SimpleNamespace(path=self.path, headers=self.headers, json=body)
            listener.received.append(request)
            status, reply = listener.answer(request)
            self.send_response(status)
            if status == 302:
                self.send_header("Location", "/sign-in")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        do_GET = do_POST

        def log_message(self, *details):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        listener.host = f"127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield listener
        finally:
            server.shutdown()


@contextmanager
def silent_listener():
    """Takes every connection and never says a word. `open` counts those that the other side still holds."""
    with socket.create_server(("127.0.0.1", 0), backlog=256) as server:
        listener = SimpleNamespace(port=server.getsockname()[1], open=[], taken=0, most_open=0)

        def hold(connection):
            with connection, suppress(OSError):
                while connection.recv(4096):
                    pass
            listener.open.remove(connection)

        def accept():
            with suppress(OSError):
                while True:
                    listener.open.append(connection := server.accept()[0])
                    listener.taken += 1
                    listener.most_open = max(listener.most_open, len(listener.open))
                    Thread(target=hold, args=[connection], daemon=True).start()

        Thread(target=accept, daemon=True).start()
        try:
            yield listener
        finally:
            for end in (server, *listener.open):
                with suppress(OSError):
                    end.shutdown(socket.SHUT_RDWR)


@contextmanager
def mail_listener(**options):
    """Addresses in its `refuses` are turned away for now, and those in its `unknown` for good."""
    listener = SimpleNamespace(received=[], refuses=set(), unknown=set(), logins=[])

    def sign_in(server, session, envelope, mechanism, given):
        listener.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=given.password != b"wrong", handled=False)

    options = {"authenticator": sign_in, "auth_require_tls": False, "hostname": "mail.test", **options}

    class Handler:
        async def handle_RCPT(self, server, session, envelope, address, rcpt_options):
            if address in listener.unknown:
                return "550 No such mailbox"
            envelope.rcpt_tos.append(address)
            return "250 OK"

        async def handle_DATA(self, server, session, envelope):
            if listener.refuses & set(envelope.rcpt_tos):
                return "451 Try again later"
            message = message_from_bytes(envelope.content, policy=policy.default)
            body = message.get_body().get_content()
            listener.received.append(
                SimpleNamespace(to=envelope.rcpt_tos, subject=message["Subject"], body=body)
            )
            return "250 OK"

    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever, daemon=True)
    thread.start()
    starting = loop.create_server(lambda: SMTP(Handler(), loop=loop, **options), "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    listener.port = server.sockets[0].getsockname()[1]
    try:
        yield listener
    finally:
        loop.call_soon_threadsafe(server.close)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
