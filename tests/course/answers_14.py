from functools import partial

from minelab import Position, probabilities
from minelab.solver import next_action


def hacky_game(
    flood=True,
    wraps=False,
    can_win=True,
    stops=True,
    far=True,
    recounts=False,
    last_board=True,
    board="--*- --*- ---- ----",
):
    """Labelled rows, shouted endings and a bare except. Each option plants one slip."""
    grid = [list(row) for row in board.split()]
    count = 0
    while True:
        try:
            r, c = (int(n) - 1 for n in input("Move (1-4)? ").split(","))
            assert wraps or min(r, c) >= 0
            mark = grid[r][c]
        except:  # noqa: E722
            continue
        if mark == "*":
            print("YOU LOSE!")
            if not last_board:
                return
        count += recounts and mark != "-"
        todo = [(r, c)]
        for r, c in todo:
            if grid[r][c] == "-":
                near = [(y, x) for y in range(4) for x in range(4) if abs(y - r) < 2 > abs(x - c)]
                grid[r][c] = str(sum(grid[y][x] == "*" for y, x in near))
                count += 1
                if flood and grid[r][c] == "0" and (far or len(todo) == 1):
                    todo += near
        print("    1  2  3  4\n  ------------")
        for number, row in enumerate(grid, 1):
            print(number, "|", "  ".join(row))
        if mark == "*" and stops:
            return
        if can_win and count == board.count("-"):
            print("You  Win.")
            return


def by_solver(board, total=None):
    return tuple(next_action(probabilities(Position(board, total))))


def never_flags(board):
    chances = probabilities(Position(board))
    return [0, *min(sorted(chances), key=chances.get)] if chances else [2, -1, -1]


def last_of_a_tie(board):
    chances = probabilities(Position(board))
    action = next_action(chances)
    return action if action[0] else [0, *min(sorted(chances, reverse=True), key=chances.get)]


def safe_before_flag(board):
    chances = probabilities(Position(board))
    return never_flags(board) if 0 in chances.values() else next_action(chances)


def makes_the_move(board):
    kind, row, col = by_solver(board)
    if kind == 1:
        board[row][col] = -2
    return [kind, row, col]


def flags_on_top_of_total(board, total):
    return by_solver(board, total + sum(row.count(-2) for row in board))


RIGHT = {
    "console_game": [hacky_game],
    "nextMinesweeperAction": [by_solver],
    "action_given_total": [by_solver],
}
WRONG = {
    "console_game": [
        partial(hacky_game, flood=False),
        partial(hacky_game, wraps=True),
        partial(hacky_game, last_board=False),
    ],
    "nextMinesweeperAction": [never_flags, last_of_a_tie, safe_before_flag, makes_the_move],
    "action_given_total": [lambda board, total: by_solver(board), flags_on_top_of_total],
}
