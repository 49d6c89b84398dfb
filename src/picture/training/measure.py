"""How well drawn worksheets are read: `python measure.py PROGRAM WORK FIRST_SEED COUNT`."""

import json
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import cache
from pathlib import Path

import fonts
import worksheets
from worksheets import Puzzle


@cache
def all_fonts(work: Path) -> list[fonts.Font]:
    return fonts.load(work, for_testing=False) + fonts.load(work, for_testing=True)


def drawn(work: Path, seed: int) -> tuple[Path, Puzzle]:
    """A picture is drawn once, and kept in the work folder."""
    picture = work / f"worksheets/{seed}.png"
    truth = picture.with_suffix(".json")
    if not truth.exists():
        image, puzzle = worksheets.draw(seed, all_fonts(work))
        picture.parent.mkdir(exist_ok=True)
        image.save(picture, compress_level=1)
        truth.write_text(json.dumps(asdict(puzzle)))
    return picture, Puzzle(**json.loads(truth.read_text()))


def judge(program: str, picture: Path, puzzle: Puzzle) -> Counter[str]:
    run = subprocess.run([program, "convert", picture, "--format", "json"], capture_output=True, text=True)
    tally = Counter(pictures=1, words=len(puzzle.words))
    if run.returncode:
        return tally + Counter(refused=1)
    document = json.loads(run.stdout)
    grid = ["".join(letter or "." for letter in row) for row in document["grid"]]
    read = {entry["word"].replace(" ", "") for entry in document["words"]}
    tally.update(exact=grid == puzzle.grid, whole_lists=read == set(puzzle.words))
    tally.update(words_read=len(read & set(puzzle.words)), junk=len(read - set(puzzle.words)))
    doubts_the_size = bool(re.search(r"\b(row|column)\b", run.stderr))
    if (len(grid), len(grid[0])) != (len(puzzle.grid), len(puzzle.grid[0])):
        return tally + Counter(wrong_size=1, silent=not doubts_the_size)
    doubts = {(at["row"] - 1, at["col"] - 1) for at in document["doubtful"]}
    wrong = {(r, c) for r, row in enumerate(grid) for c, letter in enumerate(row) if letter != puzzle.grid[r][c]}
    tally.update(silent=bool(wrong - doubts), needless_size_notes=doubts_the_size)
    return tally + Counter(doubts=len(doubts), doubts_that_are_wrong=len(doubts & wrong), missed=len(wrong - doubts))


def main(program: str, work: str, first: str, count: str) -> None:
    cases = [drawn(Path(work), seed) for seed in range(int(first), int(first) + int(count))]
    total: Counter[str] = Counter()
    with ThreadPoolExecutor(2) as pool:
        for (picture, _), tally in zip(cases, pool.map(lambda case: judge(program, *case), cases)):
            total += tally
            if not (tally["exact"] and tally["whole_lists"]):
                print(picture.stem, dict(+tally), file=sys.stderr)
    print(dict(sorted(total.items())))


if __name__ == "__main__":
    main(*sys.argv[1:])
