"""The answers to the lessons' predictions, kept here so that no notebook's source gives one away.

`course.predict(reply="04.moved_mine")` calls `moved_mine` in `lesson04`. Learners' notebooks hold
these names, so they never change.
"""
