"""Where a request comes from: its network, and whether staff have signed in on its browser."""

from contextlib import suppress
from datetime import timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.http import HttpRequest, HttpResponse

from clinic.models import Person

KNOWN_COOKIE = "waitroom_known"
KNOWN_FOR = timedelta(days=400)


def address_of(request: HttpRequest) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        address = ip_address(request.META.get("REMOTE_ADDR", "").partition("%")[0])
        return getattr(address, "ipv4_mapped", None) or address
    return None


def network_of(request: HttpRequest) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    address = address_of(request)
    return str(ip_network((address, 64), strict=False) if isinstance(address, IPv6Address) else address)


def voucher_of(request: HttpRequest) -> Person | None:
    """Who last signed in on this browser. It opens nothing, and only sets it apart from strangers'."""
    pk = request.get_signed_cookie(KNOWN_COOKIE, default=None, max_age=KNOWN_FOR)
    return Person.objects.filter(pk=pk, is_active=True).first() if pk else None


def vouch_for_browser(request: HttpRequest, response: HttpResponse, person: Person) -> HttpResponse:
    response.set_signed_cookie(
        KNOWN_COOKIE,
        str(person.pk),
        max_age=KNOWN_FOR,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response
