"""Lesson 01: what is a board?"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from minelab.course.boards import CROWDED_MINES, PRACTICE_MINES, random_layouts
from minelab.course.checker import guard
from minelab.course.checker.answers import Wrong, cell_map, cell_set, expect
from minelab.course.checker.registry import Case, exercise
from minelab.course.pictures import Picture, picture
from minelab.errors import quote
from minelab.grid import UNKNOWN, Cell, all_cells

FAR_CELL = (15, 29)  # an expert board's last cell, for an answer that assumes a small board


def board_picture(
    rows: int,
    cols: int,
    mines: Iterable[Cell],
    opened: Mapping[Cell, int],
    caption: str = "",
    **marks: Any,
) -> Picture:
    """Draw a board as the first lessons store it. `marks` are `picture`'s `ring` and `clues`."""
    grid = [[opened.get((row, col), UNKNOWN) for col in range(cols)] for row in range(rows)]
    return picture(grid, caption, mines=mines, **marks)


def touch(one: Cell, other: Cell) -> bool:
    """Are these two different cells, at most one row and one column apart?"""
    # abs drops a minus sign, so abs(a - b) is the distance between a and b.
    return one != other and abs(one[0] - other[0]) <= 1 and abs(one[1] - other[1]) <= 1


def _boards() -> Iterator[tuple[int, int, set[Cell], dict[Cell, int]]]:
    """Each board with nothing opened, and then with every second safe cell opened."""
    fixed = [(1, 2, {(0, 1)}), (2, 3, {(0, 2)}), (4, 4, PRACTICE_MINES), (4, 4, CROWDED_MINES)]
    for rows, cols, layout in [*fixed, *random_layouts(12, seed=1)]:
        mines = set(layout)
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        yield rows, cols, mines, {}
        yield rows, cols, mines, {cell: count_mines(cell, mines) for cell in safe[::2]}


def _boards_to_print() -> Iterator[Case]:
    for board in _boards():
        yield Case(*board, board=board_picture(*board))


def _misprint(yours: str, case: Case, _: object) -> str | None:
    right = board_text(*case.args)
    if "".join(yours.split()) == "".join(right.split()):
        return "The symbols are right. Put one space between cells, and a line break between rows."
    return "An opened 0 prints as 0." if yours == right.replace("0", "-") else None


def _lines(text: Any) -> str:
    lines = expect(text, str, "one string").rstrip().splitlines()
    return "\n".join(line.rstrip() for line in lines)


@exercise(
    cases=_boards_to_print,
    tidy=_lines,
    diagnose=_misprint,
    hints=[
        "Start with one cell. Is it `in mines`? Is it `in opened`? That decides its symbol.",
        "Loop over the rows, and inside that over the columns. Collect a row's symbols in a list, "
        'and make a line of them with `" ".join(symbols)`.',
        "`join` takes only strings, so a clue is `str(opened[row, col])`. Collect the lines in a "
        'second list, and return `"\\n".join(lines)`.',
    ],
)
def board_text(rows: int, cols: int, mines: set[Cell], opened: dict[Cell, int]) -> str:
    lines = []
    for row in range(rows):
        symbols = []
        for col in range(cols):
            if (row, col) in mines:
                symbols.append("*")
            elif (row, col) in opened:
                symbols.append(str(opened[row, col]))
            else:
                symbols.append("-")
        lines.append(" ".join(symbols))
    return "\n".join(lines)


def _every_cell() -> Iterator[Case]:
    for rows, cols in [(1, 2), (2, 1), (2, 3), (3, 3), (4, 2), (4, 5)]:
        for cell in all_cells(rows, cols):
            yield Case(cell, rows, cols, board=picture([[-1] * cols] * rows, clues=[cell]))


def _stray(yours: set[Cell], case: Case, _: object) -> str | None:
    cell, rows, cols = case.args
    if cell in yours:
        return "A cell is not its own neighbour."
    if all(min(one) >= 0 for one in yours) and any(r == rows or c == cols for r, c in yours):
        return "Counting starts at 0, so the last row is rows - 1, and the last column cols - 1."
    return None


@exercise(
    cases=_every_cell,
    tidy=cell_set,
    diagnose=_stray,
    hints=[
        "A neighbour's row is `row - 1`, `row` or `row + 1`, and the same goes for its column.",
        "Two loops give nine pairs. Leave out the cell itself, and any pair off the board.",
        "A pair is on the board when `0 <= r < rows and 0 <= c < cols`.",
    ],
)
def neighbours(cell: Cell, rows: int, cols: int) -> list[Cell]:
    row, col = cell
    found = []
    for r in (row - 1, row, row + 1):
        for c in (col - 1, col, col + 1):
            if (r, c) != cell and 0 <= r < rows and 0 <= c < cols:
                found.append((r, c))
    return found


def _cells_to_count() -> Iterator[Case]:
    for rows, cols, mines, opened in _boards():
        for cell in () if opened else all_cells(rows, cols):
            board = board_picture(rows, cols, mines, {}, clues=[cell])
            yield Case(cell, mines, board=board)
    far = {(14, 28), (15, 28)}
    yield Case(FAR_CELL, far, board=board_picture(16, 30, far, {}, clues=[FAR_CELL]))


def _miscount(yours: Any, case: Case, _: object) -> str | None:
    cell, mines = case.args
    if cell in mines and yours == count_mines(cell, mines) + 1:
        return "A cell is not its own neighbour."
    if cell == FAR_CELL:
        return "It is right on small boards. Do not assume a size: leave out the test for edges."
    return None


@exercise(
    cases=_cells_to_count,
    diagnose=_miscount,
    hints=[
        "Start a count at 0. Then go through the cells around this one, or through the mines.",
        "A pair that is off the board is never in `mines`, so the edges need no special care.",
        "Use the two loops of `first_try`. Where it appends, add 1 to the count if "
        "`(r, c) in mines`.",
    ],
)
def count_mines(cell: Cell, mines: set[Cell]) -> int:
    row, col = cell
    count = 0
    for r in (row - 1, row, row + 1):
        for c in (col - 1, col, col + 1):
            if (r, c) != cell and (r, c) in mines:
                count += 1
    return count


def _cells_to_reveal() -> Iterator[Case]:
    for rows, cols, mines, opened in _boards():
        for cell in all_cells(rows, cols):
            board = board_picture(rows, cols, mines, opened, clues=[cell])
            advice = "For a safe cell, set opened[cell] to its clue, a number, and return True."
            if cell in mines:
                advice = 'For a mine, print "you lose", leave opened alone, and return False.'
            yield Case(cell, mines, opened, board=board, advice=advice)


def _effects(
    function: Callable[..., Any], cell: Cell, mines: set[Cell], opened: dict[Cell, int]
) -> str:
    survived = function(cell, mines, opened)
    if survived not in (True, False):
        raise Wrong(f"Your function should return True or False, not {quote(survived)}.")
    said = "prints" if "you lose" in guard.printed().lower() else "does not print"
    return f'returns {bool(survived)}\n{said} "you lose"\nleaves opened = {cell_map(opened)}'


@exercise(
    cases=_cells_to_reveal,
    observe=_effects,
    may_change=(2,),
    hints=[
        "There are two cases, and `cell in mines` tells them apart. Deal with the mine first.",
        "`opened[cell] = ...` changes the caller's dictionary. `opened = ...` would not.",
        "For a mine, print and `return False`. Otherwise store `count_mines(cell, mines)` under "
        "the key `cell`, and `return True`.",
    ],
)
def reveal(cell: Cell, mines: set[Cell], opened: dict[Cell, int]) -> bool:
    """Add a safe cell to `opened` and return True. On a mine, say so and return False."""
    if cell in mines:
        print("you lose")
        return False
    opened[cell] = len([mine for mine in mines if touch(cell, mine)])
    return True


def _one_mine_boards() -> Iterator[Case]:
    for rows, cols, layout in [(1, 3, {(0, 0)}), (3, 4, {(0, 2)}), *random_layouts(20, seed=2)]:
        mines = {min(layout)}
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        for cells in safe[:1], safe[-1:], safe[::3], safe[1::4]:
            opened = {cell: count_mines(cell, mines) for cell in cells}
            advice = "The mine is in an unknown cell that touches every 1 and no 0."
            advice = advice if opened else "With nothing open, the mine could be in any cell."
            board = board_picture(rows, cols, [], opened)
            yield Case(rows, cols, opened, board=board, advice=advice)


@exercise(
    cases=_one_mine_boards,
    tidy=cell_set,
    hints=[
        "Try every unknown cell in turn. Suppose that the mine is there: what would the clues be?",
        "With the mine at `spot`, a cell would show `count_mines(cell, {spot})`. Compare that with "
        "`opened[cell]`, for every opened cell.",
        "For each spot set `fits = True`, loop over `opened`, and set it to `False` at any clue "
        "that differs. Keep the spot only after that loop has ended.",
    ],
)
def where_is_the_mine(rows: int, cols: int, opened: dict[Cell, int]) -> list[Cell]:
    spots = []
    for row in range(rows):
        for col in range(cols):
            fits = (row, col) not in opened
            for cell in opened:
                would_show = 1 if touch(cell, (row, col)) else 0
                if would_show != opened[cell]:
                    fits = False
            if fits:
                spots.append((row, col))
    return spots
