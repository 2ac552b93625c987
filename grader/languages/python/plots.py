"""Stand in for the plotting libraries, since drawing neither earns nor costs points."""

import sys
from collections.abc import Iterator
from opcode import opname
from typing import Any, Self

import numpy as np

from grader.languages.python.old_libraries import as_it_was, star_import

LIBRARIES = ("matplotlib", "mpl_toolkits", "pylab", "seaborn", "plotly", "ipywidgets", "IPython")
_DRAWING = """annotate axes axis bar clf close cm colorbar contour contourf draw figure gca gcf grid
    hist hold imshow ion legend loglog plot plt rcParams savefig scatter semilogx semilogy show
    subplot subplots text title xlabel xlim xticks ylabel ylim yticks"""


class Inert:
    """Accepts anything that is done with it, and does nothing."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: object, **options: object) -> Self:
        return self

    __getitem__ = __enter__ = __call__

    def __setitem__(self, *_: object) -> None: ...
    def __exit__(self, *_: object) -> None: ...

    def __iter__(self) -> Iterator[Self]:
        """As many as the caller unpacks: `line, = plt.plot(y)`, `fig, (a, b, c) = ...`."""
        caller = sys._getframe(1)
        operation, count = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        return iter([self] * (count if opname[operation] == "UNPACK_SEQUENCE" else 2))

    def __star__(self, name: str) -> object:
        """What `from ... import *` binds to a name."""
        if name not in _DRAWING.split():
            raise AttributeError(name)
        return self


class Pylab(Inert):
    """`pylab` has NumPy's names too, and those are real."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__star__(name)
        except AttributeError:
            return super().__getattr__(name)

    def __star__(self, name: str) -> object:
        if name in ("np", "numpy"):
            return as_it_was(np)
        if name not in ("max", "min", "round", "abs", "pow"):
            for module in (np, np.linalg, np.random):
                try:
                    return star_import(as_it_was(module), name)
                except AttributeError:
                    continue
        return super().__star__(name)
