"""What compare returns."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from seiryoku._examples import Disagreement, Row, boards_of, disagreement_of, shaped
from seiryoku._folder import Folder
from seiryoku._functions import AnyModel, execute
from seiryoku._paper import paper_table
from seiryoku._pictures import Boards, Figure
from seiryoku._tuning import Tuning, asked_for, plain
from seiryoku_program import SeiryokuError

PROGRAM_FLAGS = {
    "config", "add", "model_command", "ownership", "gtp_command", "katago_command", "katago_model",
    "katago_visits", "engine_timeout",
}  # fmt: skip
"""The flags that name programs, which are never started on a folder's word."""

Moves = str | tuple[int | None, int | None] | None


class Comparison(pd.DataFrame):  # type: ignore[misc]
    """The table comparison, shown as a league. Anything made from it is a plain DataFrame."""

    _metadata = ["folder"]
    _internal_names_set = pd.DataFrame._internal_names_set | {"_models", "_programs"}
    folder: Folder
    """Its other tables, and its figures."""
    _models: Mapping[str, AnyModel] = {}
    _programs: Mapping[str, Any] = {}
    """What the user gave that no folder holds. A pickle leaves them out, as it must a lambda."""

    @classmethod
    def of(
        cls, folder: Folder, models: Mapping[str, AnyModel | Tuning] = {}, **flags: Any
    ) -> "Comparison":
        """Read a comparison's folder. For their examples, give its functions and programs again."""
        comparison = cls(folder.table("comparison"))
        comparison.folder, comparison._programs = folder, flags
        comparison._models = {name: plain(model) for name, model in models.items()}
        return comparison

    @property
    def groups(self) -> pd.DataFrame:
        """With by=: each model's gain in each group, and its difference from the reference's."""
        return asked_for(self.folder, "comparison_groups", 'by="era"')

    @property
    def slices(self) -> pd.DataFrame:
        """Each model's accuracy, share of the errors and gain in each slice."""
        return asked_for(self.folder, "comparison_slices", 'slice="line"')

    @property
    def points(self) -> pd.DataFrame:
        """A row for each model and point of the board."""
        return self.folder.table("comparison_points")

    @property
    def per_game(self) -> pd.DataFrame:
        """A row for each game and model."""
        return self.folder.table("comparison_games")

    def figure(self, name: str | None = None) -> Figure:
        """Return one of the report's figures, by default the ranking."""
        return self.folder.plot(name)

    def compact(
        self,
        columns: str | Sequence[str] = ("accuracy", "gain"),
        phases: str | Sequence[str] = "all",
    ) -> pd.DataFrame:
        """Return some columns for some phases, rounded and ready for to_latex()."""
        return paper_table(self, self.folder.results["baseline"], _list(columns), _list(phases))

    def worst(self, n: int = 3, moves: Moves = None, model: str | None = None) -> Boards:
        """Draw the positions with a model's most confident errors, each beside its final territory.

        The model is the baseline by default. Each position is from another game.
        """
        answer = self.folder.results
        name, stored = model or answer["baseline"], self.folder.table("worst")
        if name == answer["baseline"] and moves is None and 0 < n <= len(stored):
            stored["stones"] = [np.frombuffer(stones, np.int8) for stones in stored["stones"]]
            found = [{name: shaped(row, answer["board"])} for row in stored[:n].to_dict("records")]
        else:
            found = self._examples([name], n, moves)
        return Boards((board for rows in found for board in boards_of(rows)), answer["warnings"])

    def disagreements(self, a: str, b: str, n: int = 10, moves: Moves = None) -> list[Disagreement]:
        """Return the positions where two models most confidently differ, each from another game."""
        if a == b:
            raise SeiryokuError(f"{a!r} never disagrees with itself. Name two models")
        return [disagreement_of(rows) for rows in self._examples([a, b], n, moves)]

    def _examples(self, names: list[str], count: int, moves: Moves) -> list[dict[str, Row]]:
        if count < 1:
            raise ValueError(f"n must be at least 1, not {count}")
        flags = {**self._programs, "of": names, "count": count, "moves": moves}
        by_model = execute("examples", [self.folder.path], flags, self._models)["rows"]
        size = self.folder.results["board"]
        return [
            {name: shaped(row, size) for name, row in zip(names, rows, strict=True)}
            for rows in zip(*by_model, strict=True)
        ]

    def __repr__(self) -> str:
        """Print the table with what a reader must know about it, such as whether it is fair."""
        notes = self.folder.results["notes"] if hasattr(self, "folder") else []
        return "\n".join([super().__repr__(), *notes])

    def _repr_html_(self) -> Any:
        """Show the league, unless the table has been changed in place."""
        if hasattr(self, "folder") and self.equals(self.folder.table("comparison")):
            return self.folder._repr_html_()
        return super()._repr_html_()


def _list(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)
