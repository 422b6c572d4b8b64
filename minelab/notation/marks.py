"""What each mark in a typed position means, the two ambiguous ones included."""

from collections.abc import Mapping

from minelab.errors import MinelabError, quote
from minelab.grid import FLAG, UNKNOWN
from minelab.notation.lines import Piece

Dialect = Mapping[str, str] | str | None

MARKS = (
    dict.fromkeys("?-#_HhUu⬜🟦", UNKNOWN)
    | dict.fromkeys("Ff*!Mm🚩💣💥", FLAG)
    | {str(number): number for number in range(9)}
)
_CHOICES = {".": {"unknown": UNKNOWN, "zero": 0}, "x": {"unknown": UNKNOWN, "mine": FLAG}}
_WORDS = {UNKNOWN: "an unknown cell", FLAG: "a mine", 0: "an opened 0"}


def chosen_marks(dialect: Dialect) -> dict[str, int]:
    """The meanings in a dialect such as `{".": "zero"}`, `".=zero,x=mine"` or just `"zero"`."""
    if isinstance(dialect, str):
        short = {"zero": ".=zero", "mine": "x=mine", "unknown": ".=unknown,x=unknown"}
        pairs = [pair.partition("=") for pair in short.get(dialect, dialect).split(",")]
        dialect = {mark.strip(): meaning.strip() for mark, _, meaning in pairs}
    if dialect is not None and not isinstance(dialect, Mapping):
        raise MinelabError(f'A dialect looks like {{".": "zero"}}, not {quote(dialect)}.')
    chosen = {}
    for mark, meaning in (dialect or {}).items():
        try:
            chosen[mark.lower()] = _CHOICES[mark.lower()][meaning.lower()]
        except (KeyError, AttributeError):
            raise MinelabError(
                f"A dialect cannot make {quote(mark)} mean {quote(meaning)}. "
                "The choices are .=unknown, .=zero, x=unknown and x=mine."
            ) from None
    return chosen


def settle_marks(
    cells: list[Piece], marks: dict[str, int], chosen: dict[str, int], notes: list[str]
) -> dict[str, int]:
    """`marks`, with the meanings that `.` and `x` have among these cells. `.` is settled first."""
    seen = {cell.text.lower() for cell in cells}
    unknown = any(marks.get(cell.text) == UNKNOWN for cell in cells)
    x = chosen.get("x", UNKNOWN)
    covered = unknown or ("x" in seen and x == UNKNOWN)
    dot = chosen.get(".", 0 if covered and "0" not in seen else UNKNOWN)
    if "x" in seen and "x" not in chosen and (unknown or ("." in seen and dot == UNKNOWN)):
        raise next(cell for cell in cells if cell.text in "xX").error(
            "'x' is ambiguous. Beside another mark for unknown cells it may be a mine or unknown. "
            'Choose with --dialect x=mine or x=unknown (in Python, dialect={"x": "mine"}).'
        )
    for mark, value in {".": dot, "x": x}.items():
        if mark in seen:
            other = next(name for name, means in _CHOICES[mark].items() if means != value)
            notes.append(
                f"'{mark}' is {_WORDS[value]}, as the dialect says."
                if mark in chosen
                else f"Assumed that '{mark}' is {_WORDS[value]}; "
                f"the dialect {mark}={other} overrules that."
            )
    return marks | {".": dot, "x": x, "X": x}
