from minelab.course import Case, exercise
from minelab.course.checker.answers import cell_set


@exercise(
    cases=lambda: [Case(2, 3), Case(5, 4), Case(1, 3, advice="One row has only two corners.")],
    hints=["The last row is `rows - 1`.", "A set keeps each cell once."],
    tidy=cell_set,  # so that a list or a set passes, in any order
)
def corners(rows, cols):
    return {(row, col) for row in (0, rows - 1) for col in (0, cols - 1)}


def after_the_call(function, flags, cell):
    function(flags, cell)
    return flags


@exercise(
    cases=lambda: [Case(set(), (0, 1)), Case({(0, 1), (2, 2)}, (0, 1))],
    hints=["Change the set that you are given."],
    observe=after_the_call,
    diagnose=lambda answer, case, function: "A second click lifts the flag.",
    may_change=(0,),
    secret=True,
)
def switch_flag(flags, cell):
    flags ^= {cell}
