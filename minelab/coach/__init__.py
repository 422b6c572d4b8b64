"""What to tell a player: advice, hints and verdicts. There are no widgets here."""
