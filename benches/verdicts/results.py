"""What a job hands back."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from .binary import Verdict


@dataclass(frozen=True)
class Result:
    kind: str
    case: str
    is_defect: bool
    steps: str
    style: str
    # None if the machine stalled the device's script on every attempt.
    verdict: Verdict | None
    folder: Path

    @property
    def has_passed(self) -> bool:
        return self.verdict is not None and self.verdict.name == "passed"

    @property
    def is_wrong(self) -> bool:
        return self.verdict is not None and self.has_passed == self.is_defect


@dataclass
class JobResults:
    results: list[Result] = field(default_factory=list)
    pictures: set[bytes] = field(default_factory=set)
    reruns: int = 0
    cpu_s: float = 0

    def count_picture(self, picture: Image.Image) -> None:
        self.pictures.add(hashlib.sha256(picture.tobytes()).digest())

    def add(self, other: "JobResults") -> None:
        self.results += other.results
        self.pictures |= other.pictures
        self.reruns += other.reruns
        self.cpu_s += other.cpu_s
