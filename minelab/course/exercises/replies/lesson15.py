"""The answers to the predictions of lesson 15."""

from minelab.course.predictions import Reply


def on_import() -> Reply:
    return Reply(
        answer="The console game starts",
        why="An import runs every line of the file, from the top. A `def` only makes a function, "
        "but `main()` calls one, so the import would wait for you to finish a game.",
    )
