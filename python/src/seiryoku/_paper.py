"""A comparison as a table for a paper."""

from typing import Any

import numpy as np
import pandas as pd

LOSSES = {"brier": "Brier score", "logloss": "log loss"}
"""These have four decimals. Shares and gains are in percent, with two."""

FEWEST_GAMES = 10
"""For an interval. The tables of formats 2 and 3 hold one for fewer too."""

HEADINGS = {
    "accuracy": "accuracy (%)",
    "gain": "gain (percentage points)",
    **LOSSES,
    "calibration_error": "calibration error (%)",
    "coverage": "coverage (%)",
    "precision": "precision (%)",
    "precision_at_25": "precision of the surest 25%",
    "precision_at_50": "precision of the surest 50%",
}


class PaperTable(pd.DataFrame):  # type: ignore[misc]
    """Its to_latex() escapes names, which pandas would leave for LaTeX to fail on."""

    @property
    def _constructor(self) -> type["PaperTable"]:
        return PaperTable

    def to_latex(self, *arguments: Any, **options: Any) -> Any:
        defaults = {"escape": True, "na_rep": "", "index": self.index.name is not None}
        if "float_format" not in options:
            losses = {name: "{:.4f}".format for name in LOSSES.values() if name in self}
            defaults |= {"float_format": "%.2f", "formatters": losses}
        return super().to_latex(*arguments, **(defaults | options))


def paper_table(
    comparison: pd.DataFrame, baseline: str, columns: list[str], phases: list[str]
) -> PaperTable:
    _check("column", columns, [name for name in [*HEADINGS, "games"] if name in comparison])
    _check("phase", phases, list(comparison["phase"].unique()))
    rows = pd.concat([comparison[comparison["phase"] == phase] for phase in phases])
    rows = rows.reset_index(drop=True)
    shown = {"model": rows["name"]} | ({} if phases == ["all"] else {"phase": rows["phase"]})
    for name in columns:
        if name in HEADINGS:
            shown[HEADINGS[name]] = rows[name].round(4) if name in LOSSES else _percent(rows[name])
        if name == "gain":
            lows = _percent(rows["gain_low"]).where(rows["games"] >= FEWEST_GAMES)
            ends = zip(lows, _percent(rows["gain_high"]), strict=True)
            spans = ["" if pd.isna(low) else f"{low:.2f} to {high:.2f}" for low, high in ends]
            shown["95% interval"] = np.where(rows["name"] == baseline, "baseline", spans)
    return PaperTable({**shown, "games": rows["games"]})


def _percent(shares: pd.Series) -> pd.Series:
    return (100 * shares.astype(float)).round(2) + 0.0  # The sum turns -0.0 into 0.0.


def _check(what: str, names: list[str], known: list[str]) -> None:
    if not names or not set(names) <= set(known):
        raise ValueError(f"each {what} must be one of {', '.join(known)}, not {names}")
