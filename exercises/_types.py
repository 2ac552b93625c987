"""What cases and variants take and give."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

type Array = NDArray[Any]
type Arguments = tuple[Any, ...]
type Outputs = tuple[Any, ...]
type Solution = Callable[..., Any]
type Region = tuple[Outputs, Outputs]  # the least and the greatest outputs that pass in a pack
