"""What the widgets say about a position: reasons, hints and verdicts, with the cells to mark."""

from collections.abc import Mapping
from typing import NamedTuple

from minelab.coach.advice import Advice, Note, advise, deal_note, grounds
from minelab.coach.guesses import BestClick, other_guess
from minelab.coach.verdicts import judge
from minelab.errors import TooHard
from minelab.game import Game, Move
from minelab.grid import FLAG, Cell
from minelab.solver.clues import clues_of
from minelab.solver.exact import is_proved
from minelab.solver.logic import deductions
from minelab.solver.reasons.explanation import Explanation, rings
from minelab.solver.reasons.proofs import Prover
from minelab.solver.reasons.sentences import name_clues
from minelab.solver.reasons.why import explain
from minelab.solver.work import Work
from minelab.words import listed, percent


class Remark(NamedTuple):
    """Plain text and a last line, with the reason to step through if there is one."""

    text: str
    marks: Mapping[Cell, str] = {}
    reason: Explanation | None = None
    footer: str = ""


def why(advice: Advice, cell: Cell) -> Remark:
    """The reason for one cell's chance, or else why none can be given."""
    target = rings({cell: advice.chances.get(cell) == 1})
    if advice.position[cell] >= 0:
        return Remark(f"{cell} is already open. Ask about an unknown cell.")
    if advice.note is Note.PROTECTED:
        return Remark(f"{cell} is safe as a first click: the mines are laid after it.", target)
    if advice.note is Note.TOO_HARD and cell not in advice.chances:
        return Remark(f"Too hard to count, and simple logic does not decide {cell}.", target)
    try:
        if advice.note is Note.TOO_HARD:  # simple logic's proofs can still be told
            found = Prover(advice.position, cell, advice.chances[cell] == 1, Work()).prove()
        else:
            found = explain(advice.position, cell)
    except TooHard:
        chance = percent(advice.chances[cell])
        text = f"The chance of a mine at {cell} is {chance}. Too hard to say why."
        return Remark(text, target, footer=advice.note_on(cell))
    footer = f"Model: {advice.model}. {advice.note_on(cell)}".strip()
    return Remark(found.headline, found.marks, found, footer)


def _easiest_safe_cells(advice: Advice, most: int = 6) -> list[Cell]:
    """A few proved-safe cells: first those that simple logic reaches with the fewest clues."""
    clues = clues_of(advice.position)
    needs: dict[Cell, set[Cell]] = {}  # the clues behind each cell that is proved so far
    for found in deductions(clues):
        earlier = (needs.get(cell, ()) for place in found.clues for cell in clues[place].cells)
        needs |= dict.fromkeys(found.proved, set(found.clues).union(*earlier))
    safe = [cell for cell, chance in advice.chances.items() if chance == 0]
    return sorted(safe, key=lambda cell: (len(needs.get(cell, clues)), cell))[:most]


def _effort(remark: Remark) -> tuple[int, int]:
    return len(remark.reason.frames) if remark.reason else 1000, len(remark.marks)


def hints(game: Game, *, use_total: bool = True) -> list[Remark]:
    """Three hints that give away more and more: where to look, which cell, and why."""
    advice = advise(game, use_total=use_total)
    if advice.cell is None:
        return [Remark(advice.words())]
    if advice.note is Note.PROTECTED:
        text = f"Open any cell, such as {advice.cell}. {advice.note}"
        return [Remark(text, {advice.cell: "target"})]
    reasons = {cell: why(advice, cell) for cell in _easiest_safe_cells(advice) or [advice.cell]}
    cell = min(reasons, key=lambda c: _effort(reasons[c]))
    clues = {place: mark for place, mark in reasons[cell].marks.items() if mark == "clue"}
    numbers = name_clues(advice.position, clues, most=5)
    if advice.chances[cell] == 0:
        where = f"A cell is proved safe. Look at {numbers or 'how many mines are left'}."
    else:
        place = f"around {numbers}" if clues else "away from the numbers"
        where = f"No cell is proved safe, so you must guess. Look {place}."
    which = advice._replace(cell=cell, note=Note.NONE).words()
    if game.position[cell] == FLAG:
        which += " Lift its flag first."
    marks = dict(reasons[cell].marks)
    if other := other_guess(advice):
        guess, merit = other
        marks[guess] = "target"
        which += f" Or open {guess}, at {percent(advice.chances[guess])}: it {merit}."
    note = advice.note_on(cell)
    return [
        Remark(where, clues, footer=f"{note} Press again for the cell.".strip()),
        Remark(which, marks, footer=f"{note} Press again for why.".strip()),
        reasons[cell],
    ]


def next_move(advice: Advice, click: BestClick | None) -> Remark:
    """The cell to open and a mine to flag, in words and rings."""
    moves = {click.cell: f"reveal {click.words}."} if click else {}
    if mine := advice.mine_to_flag():
        moves[mine] = f"flag {mine}, which {grounds(advice.chances[mine])}."
    if not moves:
        return Remark(advice.note or "Done: no unknown cell is left.")
    words = " Also ".join(moves.values())
    marks = rings({cell: advice.chances[cell] == 1 for cell in moves})
    return Remark(f"Next: {words} Model: {advice.model}. {advice.note}".strip(), marks)


def verdict(game: Game, move: Move) -> Remark:
    """Luck or mistake? Marks the cell that was clicked and a safe cell that was missed."""
    said = _judgement(game, move)
    if move.exploded is None:
        return said
    marks = {**said.marks, move.exploded: "mine"}
    if move.kind != "chord":
        return said._replace(marks=marks)
    wrong = [cell for cell in move.before.around(move.cell, FLAG) if cell not in game.mine_cells]
    flags = f"flags at {listed(wrong)} were" if wrong[1:] else f"flag at {wrong[0]} was"
    cause = f"The {flags} wrong, so the chord opened the mine at {move.exploded}."
    return Remark(f"{cause} {said.text}", marks | dict.fromkeys(wrong, "clash"))


def _judgement(game: Game, move: Move) -> Remark:
    marks = {move.cell: "target"}
    advice = advise(move.before.without_flags())
    try:
        if advice.note is not Note.TOO_HARD:  # that is remembered, and slow to find again
            judged = judge(game, move)
            better = {judged.safest: "clue"} if judged.risk > judged.lowest == 0 else {}
            text = f"Chord on {judged}" if move.kind == "chord" else str(judged)
            note = "" if is_proved(judged.risk) else deal_note(game)
            return Remark(f"{text} {note}".strip(), better | marks)
    except TooHard:
        pass
    if move.cell in advice.chances:
        proved = "proved mine" if advice.chances[move.cell] else "safe"
        return Remark(f"{move.cell}: {proved}, by simple logic. {Note.TOO_HARD}", marks)
    return Remark(f"{move.cell}: no verdict. Too hard to count the risk of this move.", marks)
