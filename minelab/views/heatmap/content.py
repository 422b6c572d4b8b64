"""What a heatmap says: its numbers, marks and words, before anything is drawn."""

from collections.abc import Mapping
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

from minelab.coach.advice import Advice, advise, deal_note, model_words
from minelab.errors import MinelabError
from minelab.game import Game
from minelab.grid import UNKNOWN, Cell, as_cell
from minelab.position import Position, check_position
from minelab.solver.endgame import WinChances

Values = Mapping[Cell, Fraction | float]

SAFE_MARK, MINE_MARK, FLAG_MARK = "✓", "✹", "⚑"


class Content(NamedTuple):
    """Everything that one heatmap shows."""

    position: Position
    values: Values
    exact: bool  # The values are the solver's, so 0 and 1 are proofs.
    outline: Cell | None
    title: str
    label: str
    note: str
    wins: bool = False  # The values are chances of a win, so high is good.


def describe(
    board: Game | Position | Advice,
    *,
    use_total: bool = True,
    values: Values | None = None,
    title: str | None = None,
    label: str | None = None,
    outline: Cell | None = None,
) -> Content:
    """Solve the board, or check the values that stand in for the solver's."""
    if values is None:
        advice = board if isinstance(board, Advice) else advise(board, use_total=use_total)
        content = Content(
            advice.position,
            advice.chances,
            exact=True,
            outline=advice.cell,
            title=f"Chance of a mine, {advice.model}",
            label="chance of a mine",
            note=advice.note,
        )
    else:
        position = (
            board.position.without_flags() if isinstance(board, Game) else check_position(board)
        )
        content = Content(position, _checked(values, position), False, None, "", "value", "")
        if isinstance(values, WinChances):
            content = content._replace(
                outline=values.best,
                title=f"Chance of a win, {model_words(values.position)}",
                label="chance of a win",
                note=deal_note(board),
                wins=True,
            )
    if outline is not None:
        cell = as_cell(outline, content.position.rows, content.position.cols)
        content = content._replace(outline=cell)
    return content._replace(
        title=content.title if title is None else str(title),
        label=content.label if label is None else str(label),
    )


def _checked(values: Values, position: Position) -> Values:
    if not isinstance(values, Mapping):
        raise MinelabError(
            f"values must be a mapping such as {{(0, 1): 0.5}}, not {type(values).__name__}."
        )
    for key, value in values.items():
        cell = as_cell(key, position.rows, position.cols)
        if position[cell] != UNKNOWN:
            raise MinelabError(f"values has an entry for {cell}, which is not an unknown cell.")
        if not (isinstance(value, Real) and 0 <= value <= 1):
            raise MinelabError(f"The value for {cell} is {value!r}. Give a number from 0 to 1.")
    return values
