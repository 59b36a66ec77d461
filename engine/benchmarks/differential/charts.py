"""Draws the charts of the studies."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from benchmarks.differential.rewrites import EPSILONS, MLM, PARAPHRASE, PUBLISHED
from ownhand.errors import OwnhandError

Estimate = tuple[float, float, float]
"""A value, and the two ends of its 95% interval."""
Curves = Mapping[str, Sequence[Estimate]]
"""For each mechanism, an estimate at each budget."""

_LOOKS = {MLM: ("#0072b2", "o"), PUBLISHED: ("#009e73", "s"), PARAPHRASE: ("#d55e00", "^")}
_OTHER_LOOKS = (("#000000", "X"), ("#cc79a7", "D"), ("#e69f00", "P"))


def by_budget(
    path: Path, title: str, panels: Mapping[str, Curves], columns: int, level: float
) -> None:
    """One panel for each measure. `level` is what the original scores."""
    rows = -(-len(panels) // columns)
    figure = _figure(max(2.5 * columns, 6.5), 1 + (3 if len(panels) == 1 else 2) * rows, title)
    for number, (name, curves) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(rows, columns, number, xscale="log")
        axes.set_title(name, fontsize=9)
        axes.axhline(level, color="grey", linestyle="--", linewidth=1)
        for mechanism, curve in curves.items():
            values, lows, highs = zip(*curve, strict=True)
            colour, marker = _LOOKS[mechanism]
            axes.plot(EPSILONS, values, color=colour, marker=marker, markersize=4, label=mechanism)
            axes.fill_between(EPSILONS, lows, highs, color=colour, alpha=0.15, linewidth=0)
        axes.set_xticks(EPSILONS, [*map(str, EPSILONS)])
        axes.minorticks_off()
        if number > len(panels) - columns:
            axes.set_xlabel("ε for each token")
    _save(figure, path)


def trade_off(path: Path, title: str, drifts: Curves, errors: Curves) -> None:
    figure = _figure(7.5, 5.2, title)
    axes = figure.add_subplot()
    axes.set_xscale("symlog", linthresh=1)
    others = iter(_OTHER_LOOKS)
    for name in drifts:
        colour, marker = _LOOKS.get(name) or next(others)
        across = [drift for drift, _, _ in drifts[name]]
        values, lows, highs = zip(*errors[name], strict=True)
        axes.plot(across, values, color=colour, marker=marker, label=name)
        axes.vlines(across, lows, highs, color=colour, alpha=0.3)
        if name in _LOOKS:
            for epsilon, *point in zip(EPSILONS, across, values, strict=True):
                place = {"xytext": (4, -10), "textcoords": "offset points"}
                axes.annotate(str(epsilon), point, color=colour, fontsize=8, **place)
    ticks = [0, 0.5, 1, 2, 5, 10]
    axes.set_xticks(ticks, [*map(str, ticks)])
    axes.set_xlabel("Register drift, in deviations among writers (logarithmic above 1)")
    axes.set_ylabel("Attackers' equal error rate (0.5 is a coin toss)")
    _save(figure, path)


def _figure(width: float, height: float, title: str) -> Any:
    try:
        from matplotlib.figure import Figure
    except ImportError as error:
        raise OwnhandError('Charts need matplotlib: pip install -e ".[benchmarks]"') from error
    figure = Figure((width, height), dpi=100, layout="constrained")
    figure.suptitle(title, fontsize=11)
    return figure


def _save(figure: Any, path: Path) -> None:
    from PIL import Image

    figure.legend(
        *figure.axes[0].get_legend_handles_labels(),
        loc="outside lower center",
        ncols=3,
        frameon=False,
        fontsize=9,
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path)
    # A palette makes the file a third of the size.
    Image.open(path).convert("RGB").quantize(128).save(path, optimize=True)
