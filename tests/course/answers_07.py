"""Wrong and right answers to the exercises of lesson 07."""

from minelab import Position, next_minesweeper_action, probabilities
from minelab.solver import next_action
from minelab.solver.brute import all_layouts
from minelab.solver.clues import clues_of


def decoded(position):
    return position.unknown, clues_of(position).values()


def skips_zeros(board):
    position = Position(board)
    return position.unknown, [clue for at, clue in clues_of(position).items() if position[at] > 0]


def floats(chances):
    return {cell: float(chance) for cell, chance in chances.items()}


def safe_before_flag(chances):
    safe = [cell for cell in sorted(chances) if chances[cell] == 0]
    return [0, *safe[0]] if safe else next_action(chances)


def float_ties(board):
    """Adds up floats on the frontier, and gives the other cells 0.5. Its flags are right."""
    position, action = Position(board), next_minesweeper_action(board)
    if action[0] != 0:
        return action
    frontier = {cell for clue in clues_of(position).values() for cell in clue.cells}
    layouts = {layout & frontier for layout in all_layouts(position)}
    chances = {cell: 0.0 if cell in frontier else 0.5 for cell in position.unknown}
    for layout in layouts:
        for cell in layout:
            chances[cell] += 1 / len(layouts)
    return next_action(chances)


def rounds_chances(board):
    chances = floats(probabilities(Position(board)))
    return next_action({cell: round(chance, 1) for cell, chance in chances.items()})


def places_the_flag(board):
    kind, row, col = next_minesweeper_action(board)
    if kind == 1:
        board[row][col] = -2
    return [kind, row, col]


def plan_in_place(board):
    action = places_the_flag(board)
    return [action, *plan_in_place(board)] if action[0] == 1 else [action]


def plan_from_one_count(board):
    chances = probabilities(Position(board))
    flags = [(1, *cell) for cell in sorted(chances) if chances[cell] == 1]
    return [*flags, next_action({cell: p for cell, p in chances.items() if p < 1})]


WRONG = {
    "decode_board": [
        (skips_zeros, "still a clue"),
        (lambda board: decoded(Position(board).without_flags()), "hold -1, and no others"),
        lambda board: (Position(board).unknown[::-1], decoded(Position(board))[1]),
    ],
    "safest_first": [
        lambda chances: min(chances, key=chances.get),
        lambda chances: min(sorted(chances), key=floats(chances).get),
        lambda chances: min(chances, key=lambda cell: (chances[cell], cell[1], cell[0])),
    ],
    "choose_action": [safe_before_flag, lambda chances: next_action(floats(chances))],
    "decide_move": [
        float_ties,
        rounds_chances,
        lambda board: safe_before_flag(probabilities(Position(board))),
        places_the_flag,
    ],
    "plan_actions": [
        plan_in_place,
        lambda board: plan_in_place(list(board)),
        lambda board: [next_minesweeper_action(board)],
    ],
}
RIGHT = {
    "decode_board": [lambda board: decoded(Position(board))],
    "safest_first": [lambda chances: min((p, cell) for cell, p in chances.items())[1]],
    "choose_action": [next_action],
    "decide_move": [next_minesweeper_action],
    "plan_actions": [plan_from_one_count],
}
