from typing import Any

from language.files import read_data

Resource = dict[str, Any]


def concept(name: str) -> Resource:
    system, code, display = read_data("staffdesk/chart/codes.yaml")[name]
    return {"coding": [{"system": system, "code": code, "display": display}]}
