"""What goes into the sandbox: the names of functions, and their inputs."""

import pickle
from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from io import BytesIO
from typing import Any

import numpy as np


class Batch:
    """Calls to one function. Their time is charged to `account`, which has `share` of the limit."""

    def __init__(
        self,
        function: str,
        outputs: int,
        calls: list[tuple[Any, ...]],
        account: Hashable,
        share: float,
    ) -> None:
        self.function, self.outputs, self.calls = function, outputs, calls
        self.account, self.share = account, share

    @cached_property
    def for_python(self) -> tuple[str, int, list[bytes]]:
        # Pickled call by call, so that each gets arguments of its own to change.
        return self.function, self.outputs, [pickle.dumps(call, protocol=4) for call in self.calls]

    @cached_property
    def for_octave(self) -> Any:
        calls = [[float(v) if isinstance(v, int) else v for v in call] for call in self.calls]
        return _cell([self.function, float(self.outputs), _cell([_cell(call) for call in calls])])


def _cell(items: Sequence[Any]) -> Any:
    cell = np.empty((1, len(items)), dtype=object)
    for index, item in enumerate(items):
        is_integers = isinstance(item, np.ndarray) and item.dtype.kind == "i"
        cell[0, index] = item.astype(float) if is_integers else item
    return cell


@lru_cache(maxsize=128)  # most of a class gets the same few orders
def encode(language: str, batches: tuple[Batch, ...]) -> bytes:
    if language == "python":
        return pickle.dumps([batch.for_python for batch in batches])
    from scipy.io import savemat

    order = BytesIO()
    savemat(order, {"batches": _cell([batch.for_octave for batch in batches])})
    return order.getvalue()
