"""What the judge has to say about a failure."""

from typing import Any, NamedTuple

from grader.result import PartResult


class Finding(NamedTuple):
    cause: str | None
    message: str
    hint: str = ""
    inherited_from: str | None = None

    def on(self, result: PartResult, **fields: Any) -> PartResult:
        return result._replace(**self._asdict(), **fields)
