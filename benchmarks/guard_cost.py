"""What the checker's guard costs: the time to enter it, and how much it slows the code inside."""

from time import process_time
from timeit import repeat

from minelab.course.checker.guard import guarded
from minelab.course.exercises.lesson14 import nextMinesweeperAction


def work():
    return nextMinesweeperAction([[-1] * 4, [-1] * 4, [-1] * 4, [-1, -1, -1, 1]])


def seconds(function, number):
    return min(repeat(function, timer=process_time, number=number, repeat=5)) / number


if __name__ == "__main__":
    print(f"Entry: {1000 * seconds(lambda: guarded(int, 4), 100):.2f} ms of processor time")
    print(f"Guarded / plain: {seconds(lambda: guarded(work, 4), 2) / seconds(work, 2):.2f}")
