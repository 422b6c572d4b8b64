"""What lesson 15 says, checked inside it: see `with_claims` in ../lessons.py."""

import subprocess
from pathlib import Path

# after: course.export()
written = Path("my_minesweeper.py").read_text(encoding="utf-8")
assert "# Yours, from lesson 15.\ndef take_turn(" in written  # from the page, which is not saved
assert 'if __name__ == "__main__":' in written

# after: reload(my_minesweeper)
assert my_minesweeper.__name__ == "my_minesweeper"
assert my_minesweeper.chances([[-1, 1, -1, -1]], 1)[0, 3] == 0

# after: Path("pytest.ini").touch()
assert done.returncode == 0 and "PASSED" in done.stdout
tests = Path("test_my_minesweeper.py")
tests.write_text(tests.read_text().replace("(0, 3): 0", "(0, 3): 1"))
assert subprocess.run(command, capture_output=True).returncode == 1
