"""What each mark in a typed position means, the ambiguous ones included."""

from collections.abc import Mapping

from minelab.errors import MinelabError, quote
from minelab.grid import FLAG, UNKNOWN, Grid
from minelab.notation.cells import Rows

Dialect = Mapping[str, str] | str | None

MARKS = (
    dict.fromkeys("?-#_HhUu⬜🟦", UNKNOWN)
    | dict.fromkeys("Ff*!Mm🚩💣💥", FLAG)
    | {str(number): number for number in range(9)}
)
_BLANKS = "-_⬜🟦"  # unknown cells, though some people write an opened 0 so
CHOICES = {".": {"unknown": UNKNOWN, "zero": 0}, "x": {"unknown": UNKNOWN, "mine": FLAG}}
CHOICES |= dict.fromkeys(_BLANKS, CHOICES["."])
WORDS = {UNKNOWN: "an unknown cell", FLAG: "a mine", 0: "an opened 0"}
# How to choose a mark's meaning. A front end with controls of its own brings its own words.
BY_DIALECT = '--dialect {mark}={meaning} (in Python, dialect={{"{mark}": "{meaning}"}})'


def chosen_marks(dialect: Dialect) -> dict[str, int]:
    """The meanings in a dialect such as `{".": "zero"}`, `".=zero,x=mine"` or just `"zero"`."""
    if isinstance(dialect, str):
        short = {
            "zero": ".=zero",
            "mine": "x=mine",
            "unknown": ",".join(f"{mark}=unknown" for mark in CHOICES),
        }
        pairs = [pair.partition("=") for pair in short.get(dialect, dialect).split(",")]
        dialect = {mark.strip(): meaning.strip() for mark, _, meaning in pairs}
    if dialect is not None and not isinstance(dialect, Mapping):
        raise MinelabError(f'A dialect looks like {{".": "zero"}}, not {quote(dialect)}.')
    chosen = {}
    for mark, meaning in (dialect or {}).items():
        try:
            name = mark.lower().removesuffix("\ufe0f")  # which makes a square an emoji
            chosen[name] = CHOICES[name][meaning.lower()]
        except (KeyError, AttributeError):
            raise MinelabError(
                f"A dialect cannot make {quote(mark)} mean {quote(meaning)}. "
                f"The choices are x=mine, zero for any of .{_BLANKS}, and unknown for all."
            ) from None
    return chosen


def read_marks(
    table: Rows, marks: dict[str, int], chosen: dict[str, int], notes: list[str], how: str
) -> Grid:
    """The cells' values by `marks`. The other cells settle an ambiguous mark: `.` first."""
    cells = [cell for row in table for cell in row]
    first = {cell.text.replace("X", "x"): cell for cell in reversed(cells)}

    def others(mark: str, value: int) -> bool:
        return any(marks.get(cell.text) == value for name, cell in first.items() if name != mark)

    marks = marks | {"x": UNKNOWN} | chosen
    marks["X"] = marks["x"]
    marks.setdefault(".", 0 if others(".", UNKNOWN) and not others(".", 0) else UNKNOWN)
    for mark in (mark for mark in CHOICES if mark in first):
        meaning, value = next(pair for pair in CHOICES[mark].items() if pair[1] != marks[mark])
        choice = how.format(mark=mark, meaning=meaning, words=WORDS[value])
        if mark in chosen:
            notes.append(f"'{mark}' is {WORDS[marks[mark]]}, as you chose.")
        elif mark != "." and others(mark, UNKNOWN) and (mark == "x" or not others(mark, 0)):
            raise first[mark].error(
                f"'{mark}' is ambiguous. Beside another mark for unknown cells it may be "
                f"{WORDS[value]}. Choose {choice}, or likewise unknown."
            )
        elif mark not in _BLANKS:
            notes.append(f"Assumed that '{mark}' is {WORDS[marks[mark]]}. If not, choose {choice}.")
    return tuple(tuple(marks[cell.text] for cell in row) for row in table)
