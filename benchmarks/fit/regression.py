"""The two regressions that the matchers' weights come from, and how a table of them is written."""

import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

Bounds = Sequence[tuple[float | None, float | None]]  # of each weight
Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]  # its value and gradient


def softmax(
    measures: np.ndarray, right: np.ndarray, sizes: list[int], penalty: float, bounds: Bounds
) -> list[float]:
    """Ranks a right candidate first. The rows come query by query, `sizes` of them at a time."""
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(range(len(sizes)), sizes)

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        scores = measures @ w
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner])
        total, of_right = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slope = measures.T @ (odds / total[owner] - odds * right / of_right[owner])
        return np.log(total / of_right).sum() + penalty * w @ w, slope + 2 * penalty * w

    return rounded(minimum(loss, np.zeros(len(bounds)), bounds))


def logistic(
    measures: np.ndarray, right: np.ndarray, counts: np.ndarray, penalty: float, bounds: Bounds
) -> list[float]:
    """The last measure is the constant, whose weight has no penalty."""
    penalties = np.array([penalty] * (len(bounds) - 1) + [0])

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        odds = measures @ w
        value = counts @ (np.logaddexp(0, odds) - right * odds)
        slope = measures.T @ (counts * (expit(odds) - right))
        return value + penalties @ w**2, slope + 2 * penalties * w

    return rounded(minimum(loss, np.zeros(len(bounds)), bounds))


def minimum(loss: Loss, start: np.ndarray, bounds: Bounds) -> np.ndarray:
    exact = {"ftol": 0, "gtol": 1e-6, "maxcor": 40}  # or rounding noise shows in the weights
    return minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=exact).x


def rounded(weights: np.ndarray) -> list[float]:
    return [round(float(weight), 2) + 0.0 for weight in weights]  # adding 0.0 mends -0.0


def write(module: ModuleType, **tables: dict) -> None:
    """Makes them the module's whole source, below its docstring."""
    assignments = "".join(f"\n{name} = {table}\n" for name, table in tables.items())
    Path(module.__file__).write_text(f'"""{module.__doc__}"""\n{assignments}', encoding="utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", "-q", module.__file__], check=True)
