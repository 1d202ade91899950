"""Queueing pages, and sending them until they arrive. A page may arrive twice, but is never lost."""

import logging
from datetime import datetime, timedelta

from django.db.models import (
    BigIntegerField,
    Case,
    CharField,
    Count,
    Exists,
    OuterRef,
    Q,
    QuerySet,
    Value,
    When,
)
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from clinic.actions.notices import notify
from clinic.auth.roles import Role
from clinic.database.clock import CLOCK
from clinic.mail import ADDRESS_REFUSED, NotSent, Unreachable, has_mail_server
from clinic.models import Clinic, Notice
from clinic.realtime.wakeups import DESKS, wake_after_commit
from staffdesk.models import Climb, Contact, PagerMessage
from staffdesk.models.ladder import EMAIL
from staffdesk.paging.messages import Words, notice_words
from staffdesk.paging.routes import Recipient, route_to
from staffdesk.queries import ringing_alerts

logger = logging.getLogger(__name__)
RETRY_SECONDS = (5, 10, 20, 40, 80, 160, 300, 600)
# Longer than a silent service is waited for.
CLAIM_LIFE = timedelta(seconds=45)
PATIENCE = timedelta(seconds=45)
RECENT_PAGES = 200
# A channel is the mail server, or the id of a contact who is reached some other way.
MAIL = 0
_CHANNEL = Case(
    When(Q(contact=None) | Q(contact__service=EMAIL), then=MAIL),
    default="contact",
    output_field=BigIntegerField(),
)


def queue_page(*, key: str, to: Recipient, words: Words, climb: Climb | None = None) -> PagerMessage:
    recipient = {"contact" if isinstance(to, Contact) else "person": to, "recipient": to.name}
    about = {"title": words[0], "body": words[1], "climb": climb, "due_at": timezone.now()}
    return PagerMessage.objects.get_or_create(key=key, defaults={**recipient, **about})[0]


def queue_notice_emails() -> None:
    if not has_mail_server():
        return
    recent = Notice.objects.filter(read_at=None, created_at__gt=timezone.now() - timedelta(days=1))
    reachable = recent.filter(person__is_active=True).exclude(person__email="")
    keyed = reachable.annotate(page_key=Concat(Value("notice."), Cast("pk", CharField())))
    unsent = keyed.filter(~Exists(PagerMessage.objects.filter(key=OuterRef("page_key"))))
    for notice in unsent.select_related("person"):
        queue_page(key=notice.page_key, to=notice.person, words=notice_words(notice))


def waiting_pages() -> QuerySet:
    """Each with its `channel`."""
    return PagerMessage.objects.filter(due_at__isnull=False).annotate(channel=_CHANNEL).order_by()


def due_by_channel() -> dict[int, int]:
    due = waiting_pages().filter(due_at__lte=timezone.now())
    return dict(due.values_list("channel").annotate(Count("pk")))


def stuck_channels(now: datetime) -> set[int]:
    """Those where a page has waited too long for its first try, or one has failed and none has gone since."""
    untried = waiting_pages().filter(attempts=0, created_at__lt=now - PATIENCE)
    stuck = set(untried.values_list("channel", flat=True))
    tried = (
        PagerMessage.objects.exclude(route="").exclude(contact=None, person=None).annotate(channel=_CHANNEL)
    )
    first = (PagerMessage.objects.values_list("pk", flat=True).first() or 0) - RECENT_PAGES
    recent = list(tried.filter(pk__gt=first).values("channel", "route", "problem", "created_at", "sent_at"))
    for channel in {page["channel"] for page in recent}:
        pages = [page for page in recent if page["channel"] == channel]
        since = max([now - timedelta(days=1), *(page["sent_at"] for page in pages if page["sent_at"])])
        failed = [page for page in pages if page["problem"] and since < page["created_at"] < now - PATIENCE]
        # One address that is refused says nothing about the mail server.
        addresses = {page["route"] for page in failed}
        if len(addresses) > 1 or any(not page["problem"].startswith(ADDRESS_REFUSED) for page in failed):
            stuck.add(channel)
    return stuck if has_mail_server() else stuck - {MAIL}


def send_next_page(channel: int) -> bool:
    """False if none is due. Emergencies go first, then first tries, then whoever is on call."""
    CLOCK.correct_deadlines()
    due = waiting_pages().filter(channel=channel, due_at__lte=timezone.now())
    rank = Case(When(climb=None, then=2), When(climb__escalation__kind="emergency", then=0), default=1)
    ranked = due.alias(rank=rank, to_staff=Q(contact=None)).order_by("rank", "attempts", "to_staff", "id")
    if not (page := ranked.select_related("contact", "person", "climb__escalation__visit").first()):
        return False
    if _claim(page):
        _send(page)
    return True


def call_off(pages: QuerySet[PagerMessage]) -> None:
    pages.filter(due_at__isnull=False).update(status=PagerMessage.Status.CALLED_OFF, due_at=None)


def _claim(page: PagerMessage) -> bool:
    unclaimed = PagerMessage.objects.filter(pk=page.pk, due_at=page.due_at, attempts=page.attempts)
    alert = page.climb and page.climb.escalation
    if alert and not alert.is_drill and not ringing_alerts().filter(pk=alert.pk).exists():
        call_off(unclaimed)
        return False
    page.attempts += 1
    return bool(unclaimed.update(due_at=timezone.now() + CLAIM_LIFE, attempts=page.attempts))


def _send(page: PagerMessage) -> None:
    clinic = Clinic.objects.get()
    row = PagerMessage.objects.filter(pk=page.pk)
    try:
        route = route_to(page.contact or page.person, clinic)
        page.route = route.digest
        route.send(page.title, page.body)
    except Unreachable as cause:
        give_up(page, str(cause))
    except NotSent as cause:
        _try_later(page, str(cause))
    except Exception as error:
        logger.error("Page %s could not be sent: %s", page.pk, type(error).__name__)
        _try_later(page, f"Sending broke down ({type(error).__name__}). Check the address and the password.")
    else:
        row.update(
            status=PagerMessage.Status.SENT, sent_at=timezone.now(), due_at=None, problem="", route=page.route
        )
    wake_after_commit(DESKS)


def _try_later(page: PagerMessage, problem: str) -> None:
    if page.attempts > len(RETRY_SECONDS):
        return give_up(page, problem)
    row = PagerMessage.objects.filter(pk=page.pk).exclude(status=PagerMessage.Status.SENT)
    row.update(problem=problem, route=page.route)
    due_at = timezone.now() + timedelta(seconds=RETRY_SECONDS[page.attempts - 1])
    row.filter(status=PagerMessage.Status.WAITING).update(due_at=due_at)


def give_up(page: PagerMessage, problem: str) -> None:
    row = PagerMessage.objects.filter(pk=page.pk)
    row.update(status=PagerMessage.Status.FAILED, problem=problem, due_at=None, route=page.route)
    if page.climb_id:
        notify(
            key=f"unreached.{page.recipient}.{timezone.now():%F}",
            roles=[Role.ADMIN],
            text=f"A message about an alert did not reach {page.recipient}. {problem}",
            link="/desk/alerting/",
        )
