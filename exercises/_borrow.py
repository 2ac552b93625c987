"""The Specialization's labs borrow mistakes from the exercises of the earlier course."""

from collections.abc import Callable, Iterable, Sequence

from exercises._types import Solution
from grader import Mistake


def borrowed(
    mistakes: Iterable[Mistake], ids: Sequence[str], adapt: Callable[[Solution], Solution]
) -> list[Mistake]:
    """The mistakes with these ids, each variant adapted to the lab's arguments and outputs."""
    return [
        mistake._replace(variant=adapt(mistake.variant))
        for mistake in mistakes
        if mistake.id in ids
    ]
