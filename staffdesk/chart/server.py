import re
from typing import Any

import httpx
from cryptography.fernet import InvalidToken

from clinic.auth.credentials import decrypt
from clinic.exceptions import Refused
from staffdesk.chart.bundle import FHIR_JSON
from staffdesk.chart.codes import Resource
from staffdesk.models import DeskSettings

# Medplum takes eight entries in a conditional transaction, and the patient may be one.
PART = 7
PLACE = re.compile(r"([A-Z][A-Za-z]+/[A-Za-z0-9.-]+)(?:/_history/[^/]+)?$")
NO_SERVER = "No FHIR server is set up. An admin can add one under Alerting."


class TryLater(Exception):
    pass


class NotConnected(TryLater):
    """Nothing was sent."""


def send_bundle(bundle: Resource, places: dict[str, str]) -> None:
    """In steps, since a server with transactions off would keep an allergy whose patient it had refused.

    `places` gains each entry that the server has, with where it put it. A failure never quotes the server,
    whose answer can hold the patient's data or its own address.
    """
    patient, *others, provenance = entries = bundle["entry"]
    parts = [others[start : start + PART] for start in range(0, len(others), PART)]
    try:
        for part in [[patient], *parts, [provenance]]:
            # One whose place the server did not give is sent again, and so found again.
            unplaced = [entry for entry in entries if places.get(entry["fullUrl"]) == ""]
            wanted = unplaced if part == [provenance] else [one for one in unplaced if one is patient]
            _post([*wanted, *part], places)
    except (TryLater, Refused) as failure:
        if not places:
            raise
        written = (
            f"It has {len(places)} of the visit's {len(entries)} entries. Sending again adds only the rest."
        )
        raise type(failure)(f"{failure} {written}") from None


def _post(entries: list[Resource], places: dict[str, str]) -> None:
    """`places` maps each entry that the server has to where it put it, and gains these."""
    url, headers = _address()
    bundle = {"resourceType": "Bundle", "type": "transaction", "entry": _pointing_at(places, entries)}
    try:
        response = httpx.post(url, json=bundle, headers=headers, timeout=30)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        failure = NotConnected if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout) else TryLater
        raise failure(f"The FHIR server could not be reached ({type(error).__name__}).") from None
    _check_status(response.status_code)
    try:
        answers = [entry["response"] for entry in response.json()["entry"]]
        results = [
            (entry, int(answer["status"][:3]), answer) for entry, answer in zip(entries, answers, strict=True)
        ]
    except (ValueError, LookupError, TypeError):
        raise Refused(
            "The server's answer does not confirm every entry. Check that its address is the FHIR base."
        ) from None
    # A server with transactions off answers each entry by itself.
    places |= {
        entry["fullUrl"]: _place_of(answer) for entry, status, answer in results if 200 <= status < 300
    }
    for entry, status, _ in results:
        _check_status(status, f" for its {entry['resource']['resourceType']}")


def _check_status(status: int, about: str = "") -> None:
    words = f"The FHIR server answered {status} {httpx.codes.get_reason_phrase(status)}{about}."
    if status >= 500 or status in (408, 409, 429):
        raise TryLater(words)
    if not 200 <= status < 300:
        raise Refused(words)


def _place_of(answer: Resource) -> str:
    found = PLACE.search(str(answer.get("location")))
    return found[1] if found else ""


def _pointing_at(places: dict[str, str], value: Any) -> Any:
    if isinstance(value, list):
        return [_pointing_at(places, item) for item in value]
    if not isinstance(value, dict):
        return value
    if place := places.get(value.get("reference", "")):
        return value | {"reference": place}
    return {key: _pointing_at(places, item) for key, item in value.items()}


def _address() -> tuple[str, dict[str, str]]:
    settings = DeskSettings.current()
    headers = {"Content-Type": FHIR_JSON, "Accept": FHIR_JSON}
    if not settings.fhir_url:
        raise Refused(NO_SERVER)
    try:
        if settings.fhir_token:
            headers["Authorization"] = f"Bearer {decrypt(settings.fhir_token)}"
        return decrypt(settings.fhir_url), headers
    except InvalidToken:
        raise Refused(
            "The FHIR server was saved under another secret key. An admin must enter it again."
        ) from None
