"""The paper's Figures 4 to 6, as SVG to be placed in a page."""

import io
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec

from srl_iir.report.analysis import Group

if TYPE_CHECKING:
    from matplotlib.axes import Axes

P = ParamSpec("P")

COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#6f5bd0", "#555555")
MARKERS = "osD^vPX"
STYLE = {
    "svg.fonttype": "none",  # the browser draws the text, and it has Chinese fonts
    "text.parse_math": False,  # a `$` in a name is a dollar sign
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#9aa3af",
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": "#e8ebef",
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


def colour(system: int) -> str:
    return COLOURS[system % len(COLOURS)]


def shorten(name: str, limit: int) -> str:
    return name if len(name) <= limit else f"…{name[1 - limit :]}"


def svg(
    width: float, height: float
) -> Callable[[Callable[Concatenate["Axes", P], None]], Callable[P, str]]:
    """Turn a function that draws on axes into one that returns an `<svg>` element."""

    def decorate(draw: Callable[Concatenate["Axes", P], None]) -> Callable[P, str]:
        @wraps(draw)
        def plot(*args: P.args, **kwargs: P.kwargs) -> str:
            from matplotlib import style
            from matplotlib.figure import Figure

            output = io.StringIO()
            fixed_ids = {"svg.hashsalt": draw.__name__}
            with style.context(["default", STYLE, fixed_ids]), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
                figure = Figure((width, height), layout="constrained")
                draw(figure.subplots(), *args, **kwargs)
                no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
                figure.savefig(output, format="svg", metadata=no_metadata)
            return "<svg" + output.getvalue().partition("<svg")[2]

        return plot

    return decorate


def system_f1(groups: Sequence[Group]) -> list[tuple[float, ...]]:
    return list(zip(*([100 * c.f1 for c in group.counts] for group in groups), strict=True))


def label_groups(axes: "Axes", groups: Sequence[Group], title: str) -> None:
    axes.set_xticks(range(len(groups)), [f"{shorten(g.name, 10)}\n({g.gold:,})" for g in groups])
    axes.set(xlabel=f"{title} (gold count)", ylabel="F1")


@svg(10, 3)
def length_plot(axes: "Axes", groups: Sequence[Group]) -> None:
    for i, scores in enumerate(system_f1(groups)):
        axes.plot(scores, color=colour(i), marker=MARKERS[i % len(MARKERS)], clip_on=False)
    low, high = axes.get_ylim()
    axes.set_ylim(max(low - 2, 0), min(high + 2, 100))
    label_groups(axes, groups, "Words in the sentence")


@svg(10, 3)
def role_plot(axes: "Axes", groups: Sequence[Group]) -> None:
    systems = system_f1(groups)
    for i, scores in enumerate(systems):
        width = 0.72 / len(systems)
        left = [x - 0.36 + i * width for x in range(len(groups))]
        axes.bar(left, scores, 0.92 * width, align="edge", color=colour(i))
    axes.set_ylim(0, 100)
    axes.margins(x=0.01)
    axes.tick_params(axis="x", labelsize=8)
    label_groups(axes, groups, "Role")


@svg(4.8, 4.6)
def scatter_plot(
    axes: "Axes", points: Counter[tuple[float, ...]], names: Sequence[str], system: int
) -> None:
    """Many sentences share a point, so a point's area shows how many."""
    unit = min(18, 900 / max(points.values(), default=1))
    x, y = ([100 * point[side] for point in points] for side in (0, 1))
    areas = [max(unit * count, 6) for count in points.values()]
    axes.plot([0, 100], [0, 100], color="#9aa3af", linewidth=0.8, linestyle="--")
    axes.scatter(x, y, areas, color=colour(system), alpha=0.55, linewidths=0, zorder=2)
    x_name, y_name = (f"F1 of {shorten(name, 28)}" for name in names)
    axes.set(xlim=(-7, 107), ylim=(-7, 107), aspect="equal", xlabel=x_name, ylabel=y_name)
    axes.grid(axis="x")


@svg(10, 3)
def histogram_plot(axes: "Axes", points: Counter[tuple[float, ...]]) -> None:
    scores = [100 * f1 for (f1,) in points.elements()]
    axes.hist(scores, bins=range(0, 101, 10), rwidth=0.94, color=colour(0))
    axes.locator_params(axis="y", integer=True)
    axes.set(xticks=range(0, 101, 10), xlabel="F1 of the sentence", ylabel="Sentences")
