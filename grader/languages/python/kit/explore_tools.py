"""What the exploring code uses to load data, compare numbers, train and plot. It is not graded."""

import ast
import builtins
import inspect
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from scipy.optimize import minimize

try:
    import matplotlib.pyplot as plt
except ImportError:
    plt = None  # type: ignore[assignment]


class NotWrittenYet(Exception):
    """Ends a notebook's cell with a message in place of a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def heading(title: str) -> None:
    """Start a section of the output."""
    print(f"\n== {title} ==")


def load(name: str) -> Any:
    """The numbers of a .csv file in datasets/, below its header; or the text of another file."""
    path = Path(__file__).parent / "datasets" / name
    if path.suffix == ".csv":
        return np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2)
    return path.read_text(encoding="utf-8")


def need(*names: str) -> None:
    """Stop unless these functions are written."""
    for name in names:
        function = getattr(sys.modules["__main__"], name, None)
        if function is None or _is_blank(function):
            _stop(f"{name} is not written yet. Write it, then run this again.")


def show(label: str, yours: Any, expected: Any, within: float = 0) -> None:
    """Print a result beside the right one, which it may miss by 0.1% or by `within`."""
    if yours is None:
        _stop(f"{label}: your function does not return this yet.")
    yours, expected = np.ravel(yours).astype(float), np.ravel(expected)
    agrees = yours.shape == expected.shape and np.allclose(yours, expected, 1e-3, within + 1e-8)
    print(label)
    print(f"    yours     {_numbers(yours)}")
    print(f"    expected  {_numbers(expected)}   {'ok' if agrees else '<-- DIFFERENT'}")


def descend(cost: Any, start: Any, *arguments: Any, steps: int = 400) -> Any:
    """The parameters that minimize a function which returns a cost and its gradient."""

    def flattened(parameters: Any) -> tuple[float, Any]:
        value, gradient = cost(parameters, *arguments)
        return np.asarray(value).item(), np.ravel(gradient)

    return minimize(flattened, start, method="L-BFGS-B", jac=True, options={"maxiter": steps}).x


def figure(title: str, x_label: str = "", y_label: str = "") -> bool:
    """Start a plot, and say whether that was possible."""
    if plt is None:
        print(f'(No plot of "{title}": Matplotlib is not installed.)')
        return False
    plt.figure(layout="constrained").gca().set(title=title, xlabel=x_label, ylabel=y_label)
    return True


def finish() -> None:
    """Show the plots or, where no window can open, save them in a new folder."""
    if plt is None or not plt.get_fignums():
        return
    if plt.gcf().canvas.required_interactive_framework or plt.get_backend().startswith("module:"):
        plt.show()
        return
    folder = Path(tempfile.mkdtemp(prefix="plots-"))
    for number in plt.get_fignums():
        plt.figure(number).savefig(folder / f"{number}.png")
    print(f"\nNo window can open here, so the plots are in {folder}")


def _stop(message: str) -> NoReturn:
    if hasattr(builtins, "get_ipython"):
        raise NotWrittenYet(message)
    print(message)
    finish()
    sys.exit()


def _is_blank(function: Any) -> bool:
    """Whether it is still the starter's: it computes nothing, and returns bare names."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except OSError, TypeError, SyntaxError:
        return False
    idle = (ast.Module, ast.FunctionDef, ast.arguments, ast.arg, ast.Expr, ast.Assign, ast.Return)
    inert = (ast.Name, ast.Tuple, ast.expr_context)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str | None):
            continue
        if not isinstance(node, idle + inert):
            return False
    return True


def _numbers(values: Any) -> str:
    text = "  ".join(f"{value:.5g}" for value in values[:12])
    return f"{text} ... ({len(values)} numbers)" if len(values) > 12 else text
