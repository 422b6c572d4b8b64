"""Time the bots on expert games, and `win_chances` on the endgames that they meet."""

from contextlib import suppress
from statistics import median
from time import process_time

from common import ms, print_machine, timed

from minelab import Position, TooHard, bots, probabilities, tournament, win_chances
from minelab.standings import Standings

GAMES = 500


def endgames(standings: Standings) -> list[Position]:
    """From each game, the first forced guess with 100 to 1,000 layouts left, if it has one."""
    found = []
    for seed in standings.played:
        moves = standings.game("safest", seed).moves
        for move in moves[-60:]:
            chances = probabilities(move.before)
            if 100 <= chances.layouts <= 1000 and all(chances.values()):
                found.append(move.before)
                break
    return found


if __name__ == "__main__":
    print_machine()
    for bot in bots.lookahead, bots.safest:
        start = process_time()
        standings = tournament([bot], games=GAMES, seed=2, progress=False)
        print(f"{bot.__name__}: {ms((process_time() - start) / GAMES)} of CPU a game")
    positions, times = endgames(standings), []
    for position in positions:
        with suppress(TooHard):
            times.append(timed(win_chances, position)[0])
    print(
        f"win_chances: {len(times)} of {len(positions)} endgames solved, "
        f"median {ms(median(times))}, worst {ms(max(times))}"
    )
