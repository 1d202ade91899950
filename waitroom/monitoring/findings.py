"""What the doctor can find. The words are in findings.yaml."""

from dataclasses import dataclass
from typing import Literal

from language.files import read_data


@dataclass(frozen=True)
class DoctorFinding:
    key: str
    level: Literal["ok", "warning", "problem"]
    says: str
    remedy: str


def found(key: str, **facts: object) -> DoctorFinding:
    level, says, *remedy = read_data("waitroom/monitoring/findings.yaml")[key]
    return DoctorFinding(key, level, says.format(**facts), "".join(remedy).format(**facts))
