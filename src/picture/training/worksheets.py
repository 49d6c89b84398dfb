"""Draws a worksheet by seed, with its fonts, frame, ornaments, list and spoiling chosen at random."""

import io
import math
import re
import string
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from fonts import Font

THEMES = Path(__file__).resolve().parents[3] / "puzzles/themes/en.txt"
STEPS = [(0, 1), (1, 0), (1, 1), (-1, 1), (0, -1), (-1, 0), (-1, -1), (1, -1)]
PAGE = (1700, 1700)
Box = tuple[float, float, float, float]


@dataclass
class Puzzle:
    title: str
    grid: list[str]
    words: list[str]


def make_puzzle(random: Random) -> Puzzle:
    title, text = random.choice(re.findall(r"\[([^]|]+).*?\]([^[]+)", THEMES.read_text()))
    rows = random.randint(9, 16)
    cols = rows + random.choice([0, 0, 0, -1, 1, 2])
    listed = [word.strip().lower() for word in re.split("[,\n]", text)]
    listed = [word for word in listed if re.fullmatch(f"[a-z]{{3,{rows - 1}}}", word)]
    cells: dict[tuple[int, int], str] = {}
    words = []
    for word in random.sample(listed, min(len(listed), random.randint(8, 16))):
        for _ in range(100):
            row, col, (down, across) = random.randrange(rows), random.randrange(cols), random.choice(STEPS)
            run = {(row + down * n, col + across * n): letter for n, letter in enumerate(word)}
            if all(0 <= r < rows and 0 <= c < cols and cells.get((r, c), own) == own for (r, c), own in run.items()):
                cells |= run
                words.append(word)
                break
    grid = ["".join(cells.get((r, c)) or random.choice(string.ascii_lowercase) for c in range(cols)) for r in range(rows)]
    return Puzzle(title, grid, words)


class Sheet:
    def __init__(self, random: Random, fonts: list[Font]) -> None:
        self.random = random
        self.fonts = [font for font in fonts if font.letters >= set(string.ascii_letters)]
        self.paper = random.choice(["white"] * 5 + ["#fdf6e3", "#e8f4fb", "#fbe9ef"])
        self.ink = random.choice(["black"] * 4 + ["#333333", "#1b2a6b", "#4a2410"])
        self.image = Image.new("RGB", PAGE, self.paper)
        self.pen = ImageDraw.Draw(self.image)

    def font(self, capital: float) -> ImageFont.FreeTypeFont:
        """Any font, with capitals so many pixels high."""
        [font] = self.random.choices(self.fonts, [font.share for font in self.fonts])
        return font.face.font_variant(size=round(font.face.size * capital / font.cap_height))

    def grid(self, grid: list[str]) -> tuple[Box, float]:
        """Gives its box, and the step from one column to the next."""
        random, rows, cols = self.random, len(grid), len(grid[0])
        down = min(800 / max(rows, cols), random.uniform(44, 70))
        is_tight = random.random() < 0.1
        font = self.font(down * (random.uniform(0.6, 0.72) if is_tight else random.uniform(0.36, 0.58)))
        across = font.getlength("N") * random.uniform(1.05, 1.3) if is_tight else down * random.uniform(0.85, 1.1)
        is_small = not is_tight and random.random() < 0.2
        apart = across * random.uniform(0.25, 0.6) * (random.random() < 0.07)
        left, top = (PAGE[0] - cols * across) / 2, 330
        for row, letters in enumerate(grid):
            for col, letter in enumerate(letters):
                x = left + (col + 0.5) * across + apart * (col == cols - 1)
                self.pen.text((x, top + (row + 0.5) * down), letter if is_small else letter.upper(), self.ink, font, "mm")
        box = (left, top, left + cols * across + apart, top + rows * down)
        look = random.choice(["none", "box", "box", "lines", "ornaments"])
        if look == "lines" and not is_tight and not apart:
            self.rule(box, rows, cols)
        elif look == "ornaments":
            self.ornaments(box, down)
        elif look != "none":
            rim = down * random.uniform(0.1, 0.35)
            frame = (box[0] - rim, box[1] - rim, box[2] + rim, box[3] + rim)
            self.pen.rounded_rectangle(frame, random.choice([0, 14]), outline=self.ink, width=random.randint(1, 5))
        return box, across

    def rule(self, box: Box, rows: int, cols: int) -> None:
        colour, width = self.random.choice([self.ink, "#999999"]), self.random.randint(1, 3)
        for y in np.linspace(box[1], box[3], rows + 1):
            self.pen.line((box[0], y, box[2], y), colour, width)
        for x in np.linspace(box[0], box[2], cols + 1):
            self.pen.line((x, box[1], x, box[3]), colour, width)

    def ornament(self, x: float, y: float, radius: float, sides: int) -> None:
        colour = self.random.choice(["#d0457a", "#3f7fc0", "#e0a020", "#3a9a55", self.paper])
        self.pen.regular_polygon((x, y, radius), sides, self.random.uniform(0, 90), colour, self.ink, 2)

    def ornaments(self, box: Box, pitch: float) -> None:
        """A border of them, close to the letters."""
        random = self.random
        radius, sides = pitch * random.uniform(0.13, 0.28), random.choice([3, 4, 5, 24])
        step, out = max(2.3 * radius, pitch * random.choice([0.5, 0.7, 1])), radius + pitch * random.uniform(-0.08, 0.3)
        for y in np.arange(box[1] + pitch / 2, box[3], step):
            self.ornament(box[0] - out, y, radius, sides)
            self.ornament(box[2] + out, y, radius, sides)
        for x in np.arange(box[0], box[2], step) if random.random() < 0.5 else []:
            self.ornament(x, box[1] - out, radius, sides)
            self.ornament(x, box[3] + out, radius, sides)

    def word_list(self, words: list[str], box: Box, across: float) -> None:
        random, (left, top, right, bottom) = self.random, box
        size, place = random.uniform(14, 24), random.choice(["below"] * 4 + ["beside", "beside", "scattered", "spaced"])
        font, colour = self.font(size), random.choice([self.ink] * 4 + ["#777777"])
        case, mark = random.choice([str.upper, str.upper, str.lower, str.title]), random.choice(["", "", "", "• ", "{}. "])
        entries = [mark.format(number) + case(word) for number, word in enumerate(words, 1)]
        widest = max(map(font.getlength, entries))
        if place == "spaced":
            self.spaced_list(words, box, across)
        elif place == "below":
            count = max(1, min(random.randint(2, 4), int(1100 // (widest + 2 * size))))
            height, step = math.ceil(len(words) / count), max(widest + 2.5 * size, (right - left) / count)
            start, gap = (PAGE[0] - step * (count - 1) - widest) / 2, random.uniform(55, 90)
            for n, entry in enumerate(entries):
                self.pen.text((start + n // height * step, bottom + gap + n % height * size * 2), entry, colour, font)
        else:
            for n, entry in enumerate(entries):
                is_scattered = place == "scattered"
                x = left - 110 - widest if is_scattered and n % 2 else right + 55
                x += random.uniform(0, 60) * is_scattered
                self.pen.text((x, top + n * max(size * 1.7, (bottom - top) / len(words))), entry, colour, font)

    def spaced_list(self, words: list[str], box: Box, across: float) -> None:
        """Its letters are in step with the grid's."""
        font, left, row, col = self.font(across * 0.45), box[0], 0, 0
        gap = self.random.uniform(0.7, 1.4) * across
        for word in words:
            if col + len(word) > (box[2] - left) / across + 2:
                row, col = row + 1, 0
            for n, letter in enumerate(word.upper(), col):
                self.pen.text((left + (n + 0.5) * across, box[3] + gap + row * across), letter, self.ink, font, "mm")
            col += len(word) + 3

    def heading(self, title: str, box: Box) -> None:
        random, middle = self.random, PAGE[0] / 2
        self.pen.text((middle, box[1] - 150), title, self.ink, self.font(random.uniform(30, 50)), "mm")
        if random.random() < 0.5:
            sentence = "Find and circle all of the words that are hidden in the grid."
            self.pen.text((middle, box[1] - 80), sentence, self.ink, self.font(13), "mm")
        if random.random() < 0.4:
            self.pen.text((box[0], box[1] - 240), "Name: ______________", self.ink, self.font(16))
        for _ in range(random.choice([0, 0, 3, 8])):
            x = random.choice([box[0] - 60, box[2] + 60]) + random.uniform(-40, 40)
            self.ornament(x, box[1] - random.uniform(90, 260), random.uniform(8, 35), random.randint(3, 8))


def spoilt(image: Image.Image, paper: str, random: Random) -> Image.Image:
    """A screenshot, or a scan or a photo."""
    is_ink = np.any(np.asarray(image) != image.getpixel((0, 0)), axis=2)
    left, top, right, bottom = Image.fromarray(is_ink).getbbox() or (0, 0, *PAGE)
    image = image.crop((max(left - 50, 0), max(top - 50, 0), min(right + 50, PAGE[0]), min(bottom + 50, PAGE[1])))
    is_photo = random.random() < 0.5
    if is_photo:
        image = image.rotate(random.uniform(-6, 6), Image.Resampling.BICUBIC, True, fillcolor=paper)
        lean = (1, 0, 0, 0, 1, 0, random.uniform(-6e-5, 0), random.uniform(-1e-4, 0))
        grown = [part * 1.25 if n < 6 else -part for n, part in enumerate(lean)]
        image = image.transform(image.size, Image.Transform.PERSPECTIVE, grown, Image.Resampling.BICUBIC, fillcolor=paper)
        image = image.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 1.3)))
    scale = random.uniform(0.6, 1)
    image = image.resize((int(image.width * scale), int(image.height * scale)), Image.Resampling.LANCZOS)
    if not is_photo:
        return image
    light = np.linspace(random.uniform(0.55, 0.95), random.uniform(0.55, 0.95), image.width)[None, :, None]
    grain = np.random.default_rng(random.getrandbits(32)).normal(0, random.uniform(1, 7), (image.height, image.width, 1))
    jpeg = io.BytesIO()
    pixels = (np.asarray(image) * light + grain).clip(0, 255).astype(np.uint8)
    Image.fromarray(pixels).save(jpeg, "JPEG", quality=random.randint(50, 90))
    return Image.open(jpeg)


def draw(seed: int, fonts: list[Font]) -> tuple[Image.Image, Puzzle]:
    random = Random(seed)
    puzzle, sheet = make_puzzle(random), Sheet(random, fonts)
    box, across = sheet.grid(puzzle.grid)
    sheet.word_list(puzzle.words, box, across)
    sheet.heading(puzzle.title, box)
    return spoilt(sheet.image, sheet.paper, random), puzzle
