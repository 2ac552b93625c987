"""NumPy, SciPy, pandas and the standard library as they were, for the student's code alone.

That code imports a stand-in for each module below, so the libraries never see the difference.
"""

import builtins
import math
import operator
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial, wraps
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

type _Function = Callable[..., Any]

# Each module's removed names, with the module and the name of what replaces each.
_RENAMED: dict[str, dict[str, str]] = {
    "numpy": {
        **{name: f"builtins {name}" for name in ("float", "int", "complex", "object", "str")},
        **dict.fromkeys(("Inf", "Infinity", "infty", "PINF"), "numpy inf"),
        **dict.fromkeys(("NaN", "NAN"), "numpy nan"),
        **dict.fromkeys(("complex_", "cfloat"), "numpy complex128"),
        **dict.fromkeys(("longcomplex", "clongfloat"), "numpy clongdouble"),
        **dict.fromkeys(("string_", "bytes0"), "numpy bytes_"),
        **dict.fromkeys(("unicode_", "str0"), "numpy str_"),
        **{name: f"numpy.exceptions {name}" for name in np.exceptions.__all__},
        "RankWarning": "numpy.exceptions RankWarning",
        "alen": "builtins len",
        "alltrue": "numpy all",
        "bool8": "numpy bool_",
        "cumproduct": "numpy cumprod",
        "float_": "numpy float64",
        "int0": "numpy intp",
        "issubclass_": "builtins issubclass",
        "issubsctype": "numpy issubdtype",
        "longfloat": "numpy longdouble",
        "mat": "numpy asmatrix",
        "math": "math",
        "matlib": "numpy.matlib",
        "object0": "numpy object_",
        "product": "numpy prod",
        "rank": "numpy ndim",
        "round_": "numpy round",
        "row_stack": "numpy vstack",
        "singlecomplex": "numpy complex64",
        "sometrue": "numpy any",
        "trapz": "numpy trapezoid",
        "uint0": "numpy uintp",
        "unicode": "builtins str",
        "void0": "numpy void",
        "warnings": "warnings",
    },
    "numpy.linalg": {"linalg": "numpy.linalg"},
    "numpy.ma": {"round_": "numpy.ma round"},
    "numpy.matlib": {"mat": "numpy asmatrix"},
    "scipy": {"rand": "numpy.random rand", "randn": "numpy.random randn"},
    "scipy.integrate": {
        "cumtrapz": "scipy.integrate cumulative_trapezoid",
        "simps": "scipy.integrate simpson",
        "trapz": "scipy.integrate trapezoid",
    },
    "scipy.linalg": {
        "pinv2": "scipy.linalg pinv",
        **{name: f"numpy {name}" for name in ("kron", "tri", "tril", "triu")},
    },
    "scipy.misc": {name: f"scipy.special {name}" for name in ("comb", "factorial", "logsumexp")},
    "scipy.stats": {name: f"numpy {name}" for name in ("nanmean", "nanmedian")},
    "fractions": {"gcd": "math gcd"},
    "sklearn": {"cross_validation": "sklearn.model_selection"},
    "string": {
        "letters": "string ascii_letters",
        "lowercase": "string ascii_lowercase",
        "uppercase": "string ascii_uppercase",
    },
    "sys": {"maxint": "sys maxsize"},
    "time": {"clock": "time perf_counter"},
    "itertools": {"imap": "builtins map", "izip": "builtins zip", "ifilter": "builtins filter"},
    "collections": {
        name: f"collections.abc {name}"
        for name in ("Callable", "Iterable", "Mapping", "MutableMapping", "Sequence")
    },
}
_REMOVED: dict[str, dict[str, object]] = {
    "numpy": {
        "NINF": -math.inf,
        "NZERO": -0.0,
        "PZERO": 0.0,
        "asfarray": lambda a, dtype=float: np.asarray(a, np.result_type(dtype, np.float16)),
        "asscalar": lambda a: a.item(),
        "inner1d": np.vecdot,
        "find_common_type": lambda arrays, scalars: np.result_type(*arrays, *scalars),
        "in1d": lambda a, b, *rest, **options: np.isin(a, b, *rest, **options).ravel(),
        "msort": partial(np.sort, axis=0),
    },
    "scipy.integrate": {
        "quadrature": lambda f, a, b, args=(), **_: _integral(f, a, b, args),
        "romberg": lambda f, a, b, args=(), **_: _integral(f, a, b, args)[0],
    },
    "string": {
        **{name: getattr(str, name) for name in ("lower", "upper", "split", "strip", "replace")},
        "join": lambda words, separator=" ": separator.join(words),
        "maketrans": str.maketrans,
    },
}
# Editors wrote imports from inside a library, which has since hidden those modules.
_INNER_MODULE = re.compile(
    r"(numpy)\.(?:core|dual|matrixlib|lib(?!\.(?:stride_tricks|scimath|recfunctions)))\b.*"
    r"|(numpy\.linalg)\.linalg|(numpy\.ma)\.core"
    r"|(scipy\.(?:optimize|linalg|stats|special|integrate))\.(?:optimize|basic|stats|misc|decomp\w*)"
)
_RENAMED_MODULES = frozendict(
    {
        "__builtin__": "builtins",
        "cPickle": "pickle",
        "cStringIO": "io",
        "StringIO": "io",
        "sklearn.cross_validation": "sklearn.model_selection",
        "sklearn.grid_search": "sklearn.model_selection",
    }
)


def module_now(name: str, *, takes_names: bool) -> str:
    """What to import in place of a module that has moved."""
    if takes_names and (inner := _INNER_MODULE.fullmatch(name)):
        return "numpy.linalg" if name == "numpy.dual" else next(filter(None, inner.groups()))
    return _RENAMED_MODULES.get(name, name)


def _integral(function: _Function, start: float, end: float, args: Any) -> Any:
    return _imported("scipy.integrate").quad(function, start, end, args)


def number(value: Any) -> Any:
    """An array of one entry, as that entry. NumPy 2.4 stopped taking the one for the other."""
    is_array = isinstance(value, np.ndarray) or type(value).__name__ == "Series"
    return value.item() if is_array and value.size == 1 else value


def formatted(template: str, values: object) -> str:
    """`template % values`, where `%f` may be given an array of one entry."""
    try:
        return template % values
    except TypeError:
        if isinstance(values, dict):
            return template % {key: number(value) for key, value in values.items()}
        return template % tuple(map(number, values if isinstance(values, tuple) else [values]))


def entries(container: Any) -> Any:
    """What to assign into, so that one entry of an array can be set to an array of one entry."""
    return _Entries(container) if isinstance(container, np.ndarray) else container


class _Entries:
    __slots__ = ("array",)

    def __init__(self, array: Any) -> None:
        self.array = array

    def __getitem__(self, index: Any) -> Any:
        return self.array[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        try:
            self.array[index] = value
        except ValueError, TypeError:
            is_list = isinstance(value, list | tuple)
            self.array[index] = list(map(number, value)) if is_list else number(value)


def _set_item(array: Any, *arguments: Any) -> None:
    *index, value = arguments
    if len(index) > 1 or (index and isinstance(index[0], tuple)):
        array[index[0] if len(index) == 1 else tuple(index)] = value
    else:
        array.flat[index[0] if index else 0] = value


# For each, the attribute that shows an object to be of the right sort, and the replacement.
REMOVED_METHODS: frozendict[str, tuple[str, _Function]] = frozendict(
    ptp=("dtype", np.ptp),
    itemset=("flat", _set_item),
    tostring=("tobytes", lambda array, order="C": array.tobytes(order)),
    as_matrix=("to_numpy", lambda frame: frame.to_numpy(copy=True)),
    get_values=("to_numpy", lambda frame: frame.to_numpy(copy=True)),
    applymap=("iloc", lambda frame, function: frame.map(function)),
    next=("__next__", next),
    decode=("isidentifier", lambda text, *_, **__: text),
    has_key=("keys", operator.contains),
    iteritems=("items", lambda mapping: iter(mapping.items())),
    iterkeys=("keys", lambda mapping: iter(mapping.keys())),
    itervalues=("keys", lambda mapping: iter(mapping.values())),
)


def method(owner: object, name: str) -> Any:
    """`owner.name`, for one of REMOVED_METHODS."""
    sign, replacement = REMOVED_METHODS[name]
    if not hasattr(owner, name) and hasattr(owner, sign):
        return partial(replacement, owner)
    return getattr(owner, name)


def _taking_numbers(function: _Function) -> _Function:
    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return function(*arguments, **options)
        except TypeError:
            if not any(isinstance(each, np.ndarray) for each in arguments):
                raise
        return function(*map(number, arguments), **options)

    return call


def _without_boxes(values: Any) -> Any:
    """Nested lists, in which each array of one entry that stands beside a number is a number."""
    if not isinstance(values, list | tuple):
        return values
    if any(map(np.isscalar, values)):
        return list(map(number, values))
    return list(map(_without_boxes, values))


def _mixed(function: _Function) -> _Function:
    """Before NumPy 1.24, a list could mix numbers with arrays of one entry."""

    def call(*arguments: Any, **options: Any) -> Any:
        try:
            return function(*arguments, **options)
        except ValueError as error:
            if "inhomogeneous" not in str(error):
                raise
        return function(*map(_without_boxes, arguments), **options)

    return call


def _ragged(function: _Function) -> _Function:
    """Before NumPy 1.24, rows of unequal length made an array of objects."""
    mixed = _mixed(function)

    def call(values: Any, *rest: Any, **options: Any) -> Any:
        if options.get("copy") is False and function is np.array:
            options["copy"] = None
        try:
            return mixed(values, *rest, **options)
        except ValueError as error:
            if "inhomogeneous" not in str(error) or rest or "dtype" in options:
                raise
        return np.fromiter(values, dtype=object)

    return call


def _whole(size: Any) -> Any:
    if isinstance(size, tuple | list):
        return tuple(map(_whole, size))
    return int(size) if isinstance(size, float) and size.is_integer() else size


def _sized(function: _Function) -> _Function:
    """Before NumPy 1.12, a size could be a float."""
    return lambda shape, *rest, **options: function(_whole(shape), *rest, **options)


def _linspace(function: _Function) -> _Function:
    def call(start: Any, stop: Any, num: Any = 50, *rest: Any, **options: Any) -> Any:
        return function(start, stop, int(number(num)), *rest, **options)

    return call


def _stacking(function: _Function) -> _Function:
    return lambda tup, *rest, **options: function(
        list(tup) if isinstance(tup, Iterator) else tup, *rest, **options
    )


def _sum(function: _Function) -> _Function:
    """A generator went to Python's own `sum`."""
    mixed = _mixed(function)

    def call(a: Any, *rest: Any, **options: Any) -> Any:
        if type(a) is np.ndarray:  # the usual call, often in a long loop
            return function(a, *rest, **options)
        return sum(a) if isinstance(a, Iterator) else mixed(a, *rest, **options)

    return call


def _reshape(function: _Function) -> _Function:
    def call(a: Any, shape: Any = None, *rest: Any, newshape: Any = None, **options: Any) -> Any:
        return function(a, _whole(newshape if shape is None else shape), *rest, **options)

    return call


def _eigen(function: _Function) -> _Function:
    """Before NumPy 2.5, a real matrix's eigenvalues were real unless one of them could not be."""

    def call(a: Any) -> Any:
        result = function(a)
        is_pair = isinstance(result, tuple)
        if np.iscomplexobj(a) or (result[0] if is_pair else result).imag.any():
            return result
        return type(result)(*(each.real for each in result)) if is_pair else result.real

    return call


def _bincount(function: _Function) -> _Function:
    """Before NumPy 2.5, a list of floats was cut to integers."""
    return lambda x, *rest, **options: function(
        np.array(x, int) if isinstance(x, list | tuple) else x, *rest, **options
    )


def _between_vectors(function: _Function) -> _Function:
    """Before SciPy 1.9, a distance took rows and columns for vectors."""
    return lambda u, v, *rest, **options: function(
        *(np.atleast_1d(np.asarray(each).squeeze()) for each in (u, v)), *rest, **options
    )


def _of_numbers(solver: _Function) -> _Function:
    """The function that a solver is given could return an array of one entry."""

    def call(function: Any, *rest: Any, **options: Any) -> Any:
        return solver(lambda *arguments: number(function(*arguments)), *rest, **options)

    return call


def _cross(function: _Function) -> _Function:
    def call(a: Any, b: Any, **options: Any) -> Any:
        a, b = np.asarray(a), np.asarray(b)
        if a.shape[-1] == b.shape[-1] == 2 and not options:
            return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
        return function(a, b, **options)

    return call


def _keywords(function: _Function, **renamed: str | None) -> _Function:
    """Accept keywords that have another name now or, for None, no effect."""

    def call(*arguments: Any, **options: Any) -> Any:
        kept = {new: value for old, value in options.items() if (new := renamed.get(old, old))}
        return function(*arguments, **kept)

    return call


def _minimize(function: _Function) -> _Function:
    """Before SciPy 1.11 the start was flattened, and a gradient could be a column."""

    def flat(gradient: Any) -> Any:
        return np.asarray(gradient).ravel()

    def call(fun: Any, x0: Any, args: Any = (), method: Any = None, jac: Any = None, *rest: Any,
             **options: Any) -> Any:  # fmt: skip
        def cost(*arguments: Any) -> Any:
            result = fun(*arguments)
            return (number(result[0]), flat(result[1])) if jac is True else number(result)

        slope = (lambda *arguments: flat(jac(*arguments))) if callable(jac) else jac
        return function(cost, flat(x0), args, method, slope, *rest, **options)

    return call


_CHANGED: dict[str, dict[str, Callable[[_Function], _Function]]] = {
    "math": {name: _taking_numbers for name in dir(math) if callable(getattr(math, name))},
    "numpy": {
        **dict.fromkeys(("array", "asarray"), _ragged),
        **dict.fromkeys(("zeros", "ones", "empty"), _sized),
        **dict.fromkeys(("vstack", "hstack", "dstack", "stack", "column_stack"), _stacking),
        **dict.fromkeys(("append", "argmax", "argmin", "average", "max", "mean", "min"), _mixed),
        **dict.fromkeys(
            ("percentile", "quantile", "nanpercentile", "nanquantile"),
            partial(_keywords, interpolation="method"),
        ),
        "arange": _taking_numbers,
        "bincount": _bincount,
        "corrcoef": partial(_keywords, bias=None, ddof=None),
        "histogram": partial(_keywords, normed="density"),
        "unravel_index": partial(_keywords, dims="shape"),
        "cross": _cross,
        "linspace": _linspace,
        "reshape": _reshape,
        "sum": _sum,
    },
    "numpy.linalg": dict.fromkeys(("eig", "eigvals"), _eigen),
    "scipy.integrate": {"quad": _of_numbers, "simpson": partial(_keywords, even=None)},
    "scipy.sparse.linalg": dict.fromkeys(
        ("bicg", "bicgstab", "cg", "gmres", "minres"), partial(_keywords, tol="rtol")
    ),
    "scipy.spatial.distance": dict.fromkeys(
        ("cityblock", "cosine", "euclidean", "minkowski", "sqeuclidean"), _between_vectors
    ),
    "scipy.linalg": {
        "solve": partial(_keywords, sym_pos=None, debug=None),
        "pinv": partial(_keywords, rcond="rtol", cond="atol"),
        "eigh": partial(_keywords, eigvals="subset_by_index", turbo=None),
    },
    "sklearn.preprocessing": {"OneHotEncoder": partial(_keywords, sparse="sparse_output")},
    "scipy.optimize": {
        "minimize": _minimize,
        **dict.fromkeys(("bisect", "brentq"), _of_numbers),
        "fmin_l_bfgs_b": partial(_keywords, disp=None, iprint=None),
    },
}


_STOOD_IN = frozenset([*_RENAMED, *_CHANGED, "scipy.sparse", "scipy.spatial"])


class OldModule(ModuleType):
    """A module with what it has lost. Anything else is the real module's."""

    def __getattr__(self, name: str) -> Any:
        value = _attribute(self.__name__, name)
        setattr(self, name, value)
        return value

    def __dir__(self) -> list[str]:
        return dir(sys.modules[self.__name__])


def as_it_was(module: Any) -> Any:
    """The stand-in for a module, if it needs one."""
    if type(module) is ModuleType and module.__name__ in _STOOD_IN:
        # Code sets `sys.stdout`, and means the real one.
        return _Sys("sys") if module is sys else OldModule(module.__name__)
    return module


class _Sys(OldModule):
    def __getattr__(self, name: str) -> Any:
        return _attribute("sys", name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(sys, name, value)


def _attribute(module: str, name: str) -> Any:
    try:
        value = getattr(sys.modules[module], name)
    except AttributeError:
        if name in _REMOVED.get(module, ()):
            return _REMOVED[module][name]
        if name in _RENAMED.get(module, ()):
            home, _, new = _RENAMED[module][name].partition(" ")
            return _attribute(import_module(home).__name__, new) if new else _imported(home)
        if module == "scipy" and name == "misc":
            return _imported("scipy.misc")
        if module == "scipy" and not name.startswith("_"):  # it once had all of NumPy's names
            return _attribute("numpy", name)
        raise
    if restore := _CHANGED.get(module, {}).get(name):
        return wraps(value, updated=())(restore(value))
    return as_it_was(value)


def _imported(name: str) -> Any:
    return as_it_was(import_module(name))


def star_import(module: Any, name: str) -> Any:
    """What `from module import *` binds to a name. Raises AttributeError if nothing."""
    title = getattr(module, "__name__", "")
    if title == "numpy" and name in ("max", "min"):
        return partial(_extreme, name)
    if title == "numpy" and name == "bool":
        raise AttributeError(name)
    restored = (*_RENAMED.get(title, ()), *_REMOVED.get(title, ()))
    public = name in getattr(module, "__all__", (name,)) and not name.startswith("_")
    if public or name in restored or (title == "scipy" and name in np.__all__):
        return getattr(module, name)
    raise AttributeError(name)


def _extreme(name: str, first: Any, *rest: Any, **options: Any) -> Any:
    """`from numpy import *` brings NumPy's `max` since 2.0. Before, it left Python's."""
    is_numpys = "axis" in options or (isinstance(first, np.ndarray) and first.size > 1)
    return getattr(np if is_numpys else builtins, name)(first, *rest, **options)
