import copy
from collections import Counter

import pytest
from boards import game_of, shown

from minelab import Game, MinelabError


def test_a_huge_flood_does_not_overflow_the_stack():
    game = Game.from_mines(200, 200, [(199, 199)])
    assert len(game.reveal(0, 0)) == 39_999
    assert game.status == "won"


def test_indexes_do_not_wrap_around():
    game = game_of("..../..../...*")
    game.reveal(0, 0)
    assert shown(game) == "0000/0011/001?"


@pytest.mark.parametrize("move", ["reveal", "chord", "flag"])
@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 3)])
def test_a_cell_off_the_board_is_an_error_even_after_the_end(move, cell):
    game = game_of("*../...")
    for _ in ("playing", "lost"):
        before = game.moves
        with pytest.raises(MinelabError, match=rf"\({cell[0]}, {cell[1]}\) is off the board"):
            getattr(game, move)(*cell)
        assert game.moves == before
        game.reveal(0, 0)


def test_rows_and_columns_are_not_swapped():
    game = game_of("../../../../*.")
    game.reveal(0, 0)
    game.reveal(4, 1)
    assert shown(game) == "00/00/00/11/?1"


@pytest.mark.parametrize(
    ("layout", "result"), [("....*", "0001?"), ("././././*", "0/0/0/1/?"), (".", "0")]
)
def test_one_row_one_column_one_cell(layout, result):
    game = game_of(layout)
    game.reveal(0, 0)
    assert (shown(game), game.status) == (result, "won")


def test_a_safe_start_never_loses():
    game = Game(3, 3, 8)
    game.reveal(1, 1)
    assert (game.position[1, 1], game.status) == (8, "won")


def test_an_opening_start_shows_a_zero_and_any_start_may_lose():
    outcomes = set()
    for seed in range(30):
        opening, anything = (Game(5, 6, 15, seed=seed, start=s) for s in ("opening", "any"))
        opening.reveal(2, 3)
        anything.reveal(2, 3)
        assert opening.position[2, 3] == 0
        outcomes.add(anything.status)
    assert outcomes == {"playing", "lost"}


def test_an_opening_with_no_room_is_refused_and_a_corner_then_works():
    game = Game(4, 4, 8, start="opening")
    with pytest.raises(MinelabError, match="leaves 7 for 8 mines"):
        game.reveal(1, 1)
    assert (game.started, game.moves) == (False, ())
    assert (0, 0) in game.reveal(0, 0)


def test_a_flag_stops_a_click_and_a_flood():
    game = game_of(".....*")
    game.flag(0, 2)
    assert game.reveal(0, 2) == []
    assert game.reveal(0, 0) == [(0, 0), (0, 1)]
    assert shown(game) == "00F???"


def test_a_chord_with_a_wrong_flag_loses():
    game = game_of("*../.../...")
    game.reveal(1, 1)
    game.flag(0, 1)
    game.chord(1, 1)
    assert (game.status, game.exploded, game.flags) == ("lost", (0, 0), {(0, 1)})


@pytest.mark.parametrize("flags", [[], [(0, 0), (0, 1)]])
def test_a_chord_needs_exactly_its_number_of_flags(flags):
    game = game_of("*../.../...")
    game.reveal(1, 1)
    for cell in flags:
        game.flag(*cell)
    assert game.chord(1, 1) == game.chord(2, 2) == []
    assert game.status == "playing"


def test_a_chord_on_a_zero_works():
    game = game_of(".....*")
    game.flag(0, 2)
    game.reveal(0, 0)
    game.flag(0, 2)
    assert game.chord(0, 1) == [(0, 2), (0, 3), (0, 4)]


def test_flags_do_not_decide_the_win():
    game = game_of("*..")
    game.reveal(0, 1)
    game.flag(0, 0)
    game.flag(0, 2, on=True)
    game.flag(0, 2, on=True)
    game.flag(0, 1)
    assert (shown(game), game.status, game.mines_left) == ("F1F", "playing", -1)


def test_nothing_happens_after_the_end_until_the_loss_is_undone():
    game = game_of("*..")
    assert game.reveal(0, 0) == game.reveal(0, 2) == []
    game.flag(0, 1)
    assert (shown(game), game.status) == ("???", "lost")
    game.undo()
    game.undo()
    assert game.reveal(0, 2) == [(0, 2), (0, 1)]


def test_undoing_the_first_click_keeps_the_layout():
    game = Game.level("beginner", seed=1)
    game.reveal(4, 4)
    layout = game.mine_cells
    game.undo()
    assert len(game.position.unknown) == 81
    game.reveal(*min(layout))
    assert (game.mine_cells, game.status) == (layout, "lost")


def test_a_seed_gives_the_same_board_in_every_release():
    game = Game(4, 6, 5, seed=2026)
    game.reveal(1, 2)
    assert sorted(game.mine_cells) == [(0, 0), (0, 4), (0, 5), (2, 4), (3, 4)]


def test_an_unseeded_game_can_be_replayed_from_its_seed():
    game = Game.level("expert")
    again = Game.level("expert", seed=game.seed)
    assert game.reveal(3, 3) == again.reveal(3, 3)
    assert game.mine_cells == again.mine_cells
    assert (game.rows, game.cols, len(game.mine_cells)) == (16, 30, 99)


def test_every_layout_is_equally_likely():
    seen = Counter()
    for seed in range(3000):
        game = Game(2, 3, 2, seed=seed)
        game.reveal(0, 1)
        seen[game.mine_cells] += 1
    assert len(seen) == 10
    # Chi-squared with 9 degrees of freedom passes 27.9 once in a thousand times.
    assert sum((count - 300) ** 2 / 300 for count in seen.values()) < 27.9


def test_displaying_a_game_hides_its_mines():
    one, other = game_of("*../..."), game_of(".../..*")
    assert (str(one), repr(one), one._repr_svg_()) == (str(other), repr(other), other._repr_svg_())


def test_listeners_hear_changes_but_not_those_of_a_copy():
    game, heard = game_of("*..."), []
    stop = game.subscribe(lambda: heard.append(shown(game)))
    game.flag(0, 0)
    game.reveal(0, 0)
    copy.copy(game).reveal(0, 1)
    game.undo()
    stop()
    game.reveal(0, 1)
    assert heard == ["F???", "????"]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Game(2, 2, 4), "at most 3"),
        (lambda: Game(0, 2, 0), "rows must be 1 or more"),
        (lambda: Game(2, 2.5, 1), "columns must be a whole number"),
        (lambda: Game(2, 2, -1), "0 or more"),
        (lambda: Game(2, 2, 1, seed="x"), "seed"),
        (lambda: Game(2, 2, 1, start="lucky"), "any, safe, opening"),
        (lambda: Game(10**6, 10**6, 1), "65,536"),
        (lambda: Game.level("hard"), "beginner, intermediate, expert"),
        (lambda: Game.from_mines(2, 2, [(2, 0)]), r"\(2, 0\) is off the board"),
        (lambda: Game.from_mines(2, 2, (1, 1)), "pair"),
    ],
)
def test_a_bad_game_is_refused(make, message):
    with pytest.raises(MinelabError, match=message):
        make()


def test_a_move_takes_a_cell_as_one_value():
    game = Game.from_mines(2, 3, [(0, 0)])
    assert game.reveal((1, 1)) == [(1, 1)]
    game.flag((0, 0))
    game.chord([1, 1])
    assert game.status == "won"
    with pytest.raises(MinelabError, match=r"a pair \(row, col\), not 1"):
        game.reveal(1)
