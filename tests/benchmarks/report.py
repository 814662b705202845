from dataclasses import dataclass
from statistics import median, quantiles


@dataclass
class Row:
    measure: str
    result: str
    target: str
    met: bool | None = None
    """None where there is only a report."""


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def ratio(measure, ms, beside, name, limit=None):
    """`ms` against the median of the times `beside` it."""
    base = median(beside)
    result = f"{ms:.1f} ms = {ms / base:.2f} × {base:.1f} ms"
    if limit is None:
        return Row(measure, result, f"reported, × {name}")
    return Row(measure, result, f"≤ {limit} × {name}", ms <= limit * base)


def markdown(rows):
    verdicts = {True: "met", False: "MISSED", None: ""}
    cells = [("Measure", "Result", "Target", "")]
    cells += [(row.measure, row.result, row.target, verdicts[row.met]) for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in cells)
