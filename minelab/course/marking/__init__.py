"""Read a learner's saved notebooks and scripts, for progress, marks and feedback."""
