"""What every page's frame shows: the clinic, the menu, and anything wrong with the assistant."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.urls import resolve, reverse

import clinic.urls
import compliance.urls
import evals.urls
import intake.urls
import staffdesk.urls
from clinic.auth.logoff import seconds_left
from clinic.auth.roles import Role
from clinic.models import Person
from clinic.queries import current_clinic
from intake.dialogue.screening import SCREEN
from intake.queries import current_pause
from staffdesk.auth import alarm_mode
from staffdesk.paging.routes import locations_that_page_nobody
from waitroom.backups.status import backup_status

MENU = staffdesk.urls.MENU | compliance.urls.MENU | evals.urls.MENU | intake.urls.MENU | clinic.urls.MENU
MENU |= staffdesk.urls.SETUP_MENU | compliance.urls.LAST_MENU
# These go under More, for anyone who has several.
SELDOM_USED = ("suites", *compliance.urls.LAST_MENU)


@dataclass(frozen=True)
class Link:
    url: str
    label: str
    is_seldom_used: bool


def menu_for(person: Person) -> list[Link]:
    """The pages that this person may open, as each view itself declares."""
    return [link for link, roles in _links() if person.holds(*roles)]


@cache
def _links() -> list[tuple[Link, tuple[str, ...]]]:
    links = [Link(reverse(name), label, name in SELDOM_USED) for name, label in MENU.items()]
    return [(link, resolve(link.url).func.roles) for link in links]  # type: ignore[attr-defined]


def page_context(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"clinic": current_clinic(), "one_click_entry": settings.DEMO}
    context["alarm_mode"] = alarm_mode(request)
    person = getattr(request, "user", None)
    if isinstance(person, Person):
        menu = menu_for(person)
        seldom = [link for link in menu if link.is_seldom_used]
        more = seldom if len(seldom) > 1 else []
        within = [link for link in menu if request.path.startswith(link.url)]
        context |= {
            "menu": [link for link in menu if link not in more],
            "menu_more": more,
            "current_link": max(within, key=lambda link: len(link.url), default=None),
            "seconds_to_logoff": seconds_left(request.session),
            "unread_notices": person.notices.filter(read_at=None).order_by("-is_urgent", "-id")[:3],
            "screen_problem": SCREEN.problem,
            "assistant_paused": lambda: bool(current_pause()),
        }
        if person.holds(Role.ADMIN, Role.COMPLIANCE):
            # The template calls it, so a page that redraws only a part does not pay for it.
            context["pages_nobody"] = locations_that_page_nobody
            context["sets_up_alerting"] = person.holds(Role.ADMIN)
        if person.holds(Role.ADMIN):
            context["backups"] = backup_status()
    return context
