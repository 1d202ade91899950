"""Signing in through the real pages, and seeing access end."""

import json
from contextlib import suppress

from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from clinic.actions.authenticators import add_authenticator
from clinic.auth import totp
from tests.support.clinic import PASSWORD
from tests.support.server import eventually


def browser_at(address):
    return Client(REMOTE_ADDR=address)


def give_password(client, username, password=PASSWORD, **fields):
    return client.post("/sign-in/", {"username": username, "password": password, **fields})


def give_code(client, code):
    return client.post("/sign-in/code/", {"code": code})


def code_of(key, steps_ahead=0):
    return totp.code_at(key, timezone.now().timestamp() + steps_ahead * totp.STEP_SECONDS)


def enrol(person):
    """Returns the key and the recovery codes. The current code is spent, so sign in with the next."""
    key = totp.new_key()
    return key, add_authenticator(key=key, code=code_of(key), by=person)


def is_signed_in(client):
    return client.get("/account/").status_code == 200


def close_code(socket):
    with suppress(ConnectionClosed):
        socket.send(json.dumps({"type": "ping"}))
        for _ in range(10):
            socket.recv(30)
    return eventually(lambda: socket.close_code, 30)
