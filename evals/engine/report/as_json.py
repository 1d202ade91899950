"""The report for scripts."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from evals.engine.check import Checked, Unreadable
from evals.engine.codes import ADVICE
from evals.engine.report.summary import Totals
from evals.engine.thresholds import Rate


def render(results: Iterable[Checked | Unreadable], tally: Totals) -> Iterator[str]:
    yield '{"calls": ['
    separator = "\n"
    for result in results:
        if isinstance(result, Checked):
            yield separator + json.dumps(_call(result))
            separator = ",\n"
    ending = {
        "errors": [{"file": error.file, "message": error.message} for error in tally.errors],
        "summary": {
            "calls": tally.calls,
            "failed": tally.failed,
            "unsafe": tally.unsafe,
            "unread": tally.unread,
            "engine": tally.engine,
        },
        "monitoring": {rate.metric.key: _rate(rate) for rate in tally.rates},
        "advice": {code: ADVICE[code] for _, code in sorted(tally.findings) if code in ADVICE},
    }
    yield "\n],\n" + json.dumps(ending, indent=1).removeprefix("{\n") + "\n"


def _call(result: Checked) -> dict[str, Any]:
    return {
        "id": result.call.id,
        "file": result.file,
        "format": result.format,
        "agent_label": result.agent_label,
        **result.call.model_dump(
            mode="json", include={"turns", "channel", "recorded_by", "started_at", "ended_by"}
        ),
        **({"heard": result.call.heard.model_dump(mode="json")} if result.call.heard else {}),
        "failed": result.judgement.failed,
        **json.loads(result.judgement.model_dump_json()),
    }


def _rate(rate: Rate) -> dict[str, Any]:
    return {
        "name": rate.metric.name,
        "count": rate.count,
        "calls": rate.calls,
        "interval": [round(bound, 6) for bound in rate.interval],
        "limit": rate.metric.limit_text,
        "state": rate.state,
    }
