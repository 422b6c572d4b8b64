"""Why: proofs, the arrangements behind a chance, and what makes a position impossible."""
