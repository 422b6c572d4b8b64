"""Time `read_screenshot` on an expert board in each of the tests' skins, and on large screens."""

import sys
from pathlib import Path

from common import ms, print_machine, timed

from minelab import read_screenshot

sys.path.append(str(Path(__file__).parents[1] / "tests" / "screenshots"))

from skins import SKINS, draw, on_desktop, played, saved

if __name__ == "__main__":
    print_machine()
    position = played(16, 30, 99, seed=0).position
    pictures = {name: draw(position, skin)[0] for name, skin in SKINS.items()}
    pictures["1080p desktop"] = on_desktop(pictures["classic"], (1920, 1080))
    pictures["5K desktop"] = on_desktop(draw(position, SKINS["classic"], 48)[0], (5120, 2880))
    for name, image in pictures.items():
        seconds, shot = timed(read_screenshot, saved(image))
        verdict = "exact" if shot.position.grid == position.grid else "WRONG"
        print(f"{name:14} {ms(seconds):>9}  {verdict}, {len(shot.doubts)} in doubt")
