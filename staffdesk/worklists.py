"""The live board's lists, and search. Each takes the same number of queries however long it is."""

import re
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from clinic.models import Person
from intake.models import Escalation, Flag, Visit
from intake.queries import visits_for
from language.folding import fold

# Nobody is still in the waiting room after this long, even if the desk never called them in.
LONGEST_WAIT = timedelta(hours=12)


def listed_visits(person: Person) -> QuerySet[Visit]:
    flags = Flag.objects.filter(visit=OuterRef("pk")).order_by().values("visit")
    unsettled = flags.annotate(total=Count("pk", filter=Q(settled_at=None))).values("total")
    rows = visits_for(person).select_related("tablet", "location", "taken_over_by", "appointment", "handover")
    return rows.defer("state").annotate(open_flags=Coalesce(Subquery(unsettled), 0))


def rows_of(person: Person, visits: QuerySet[Visit]) -> list[Visit]:
    """Reads one slice of a list. The ids come first, so that nothing is joined to the rows that it skips."""
    ids = list(visits.values_list("pk", flat=True))
    found = listed_visits(person).in_bulk(ids)
    return [found[pk] for pk in ids]


def checking_in(person: Person) -> QuerySet[Visit]:
    at_a_tablet = Visit.objects.filter(on_screen_until__gt=timezone.now()).order_by().values("pk")
    unfinished = Q(end_reason="") | Q(taken_over_by__isnull=False)
    return visits_for(person).filter(unfinished, pk__in=at_a_tablet).order_by("started_at")


def waiting(person: Person) -> QuerySet[Visit]:
    """Everyone who finished or gave a name, and is not known to have gone in or gone home."""
    recent = visits_for(person).filter(ended_at__gt=timezone.now() - LONGEST_WAIT)
    here = recent.filter(handover__called_in_at=None, handover__left_at=None)
    went_home = Escalation.objects.filter(visit=OuterRef("pk"), outcome=Escalation.Outcome.LEFT)
    # Two people can share a name, so with no birth date only the same tablet's next try counts.
    later = Visit.objects.filter(
        started_at__gt=OuterRef("started_at"),
        location=OuterRef("location"),
        search_name=OuterRef("search_name"),
    )
    started_over = Exists(later.filter(date_of_birth=OuterRef("date_of_birth"))) | (
        Q(date_of_birth=None) & Exists(later.filter(tablet=OuterRef("tablet")))
    )
    unfinished = ~Q(search_name="") & ~started_over & ~Exists(went_home)
    return here.filter(Q(end_reason="completed") | unfinished).order_by("ended_at")


def not_in_chart(person: Person) -> QuerySet[Visit]:
    """Newest first, so that today's work is never hidden behind a backlog."""
    ended = visits_for(person).filter(ended_at__isnull=False, in_chart=False)
    return ended.exclude(search_name="").order_by("-ended_at")


def search(person: Person, text: str) -> QuerySet[Visit]:
    """By Reference ID, with or without its dashes, or by parts of a name in any order and without accents."""
    code = re.sub(r"[\W_]", "", text).upper()
    if referred := Escalation.objects.filter(reference=f"{code[:2]}-{code[2:5]}-{code[5:]}").first():
        return visits_for(person).filter(pk=referred.visit_id)
    words = [Q(search_name__contains=word) for word in re.findall(r"\w+", fold(text))]
    return visits_for(person).filter(*words) if words else Visit.objects.none()
