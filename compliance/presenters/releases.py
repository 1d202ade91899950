"""Every text that admins, auditors, reports and packages get only once it is released."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import F
from django.urls import reverse

from clinic.auth.releases import digest_of_words
from compliance.evidence.contents import first_minute, sampled_calls
from compliance.gate.agent_versions import in_use
from compliance.models import Attachment, Comment, Incident, Report
from compliance.queries import completed_reviews, decisions
from evals.models import CallReview, ClinicCase, Run, StoredCall
from evals.presenters.withheld import clinic_case_words, quotations, sentences_of
from evals.queries import vendors


@dataclass(frozen=True)
class WithheldText:
    text: str
    where: str
    link: str

    @property
    def digest(self) -> str:
        return digest_of_words(self.text)


def decisions_words() -> Iterator[WithheldText]:
    for decision in decisions().order_by("-id"):
        about = f"{decision.system}, version {decision.version_label}, {decision.get_kind_display().lower()}"
        link = reverse("agent_versions", args=[decision.system.slug])
        yield from (
            WithheldText(text, f"{about}: {key}", link) for key, text in decision.typed.items() if text
        )


def typed_words() -> Iterator[WithheldText]:
    yield from decisions_words()
    for incident in Incident.objects.all():
        link = reverse("incident", args=[incident.pk])
        yield from (
            WithheldText(text, f"{incident}: {field}", link) for field, text in incident.typed.items()
        )
    for comment in Comment.objects.exclude(author=None).order_by("-id"):
        link = reverse("incident", args=[comment.incident_id])
        yield WithheldText(comment.text, f"Incident {comment.incident_id}: a comment", link)
    for suite in Run.Suite:
        link = reverse("suite", args=[suite.value])
        yield from (
            WithheldText(text, f"A case in {suite.label}", link) for text in clinic_case_words(suite.value)
        )
    for case in ClinicCase.objects.exclude(retired_because=""):
        yield WithheldText(
            case.retired_because, "Why a case was retired", reverse("suite", args=[case.suite])
        )
    for review in completed_reviews():
        link = reverse("review", args=[review.pk])
        yield from (WithheldText(text, f"{review}, {review.done_on}: a note", link) for text in review.typed)
    overrules = CallReview.objects.exclude(verdict=F("engine_verdict")).filter(call__text_removed_at=None)
    for call, reason in overrules.order_by("-id").values_list("call", "reason"):
        yield WithheldText(
            reason, f"Why a verdict on call {call} was overruled", reverse("call", args=[call])
        )
    for file in Attachment.objects.defer("content").order_by("-id"):
        yield WithheldText(file.words, "A file: open it first", reverse("attachment", args=[file.pk]))
    for report in Report.objects.filter(needs_release=True).defer("html", "pdf"):
        yield WithheldText(
            report.words,
            "A report from an earlier release: open it first",
            reverse("filed_report", args=[report.pk]),
        )


def agents_sentences() -> Iterator[WithheldText]:
    """Those that each vendor's report and package would quote, the most often said first."""
    for system in vendors():
        agent_version = in_use(system)
        assert agent_version
        said = [
            turn.text
            for call in sampled_calls(agent_version.calls)
            for turn in first_minute(call.call)
            if turn.speaker == "agent"
        ]
        runs = filter(None, map(agent_version.latest_run, Run.Suite.values))
        said += [words for run in runs for words in quotations(run)]
        counts = Counter(sentence for text in said for sentence in sentences_of(text))
        for sentence, count in counts.most_common():
            yield WithheldText(
                sentence, f"{system}, {count} time{'s' * (count > 1)}", reverse("system", args=[system.slug])
            )


def sentences_in(stored: StoredCall) -> Iterator[WithheldText]:
    link = reverse("call", args=[stored.pk])
    for turn in stored.call.turns:
        if turn.speaker == "agent":
            yield from (
                WithheldText(sentence, f"{stored.system}, {str(stored).lower()}", link)
                for sentence in sentences_of(turn.text)
            )
