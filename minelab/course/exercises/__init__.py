"""One module a lesson. Learners' notebooks hold these exercises' names, so they never change."""
