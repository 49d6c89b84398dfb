"""Samples for the line network: a strip 24 pixels high of a word list, its ink 16 pixels high."""

import unicodedata
from functools import cache
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from classes import COLON, COMMA, CYRILLIC, DIGITS, EASTERN, GREEK, LATIN, LINE_CLASSES, MARK, SPACE, WESTERN, numbered
from fonts import SIZE, Font
from spoil import Ink, photographed, wobbled

HEIGHT, WIDTH, INK_HEIGHT = 24, 112, 16
BASELINE = 56
NUMBER = numbered(LINE_CLASSES)
NAMED = {" ": SPACE, ":": COLON, "’": "'", "–": "-"} | dict.fromkeys(",;•·/", COMMA)
# Letters about as often as English has them, and every one often enough.
COMMON = "EEEEEETTTTAAAAAOOOOIIIIINNNNSSSSRRRRHHLLLLDDCCUUMM" + LATIN
ALPHABETS = [COMMON, COMMON + WESTERN + "ÑÄÖÜÉÁÍÓßß", COMMON + EASTERN * 2, CYRILLIC, GREEK + "ΆΈΉΊΌΎΏ", DIGITS]
# Drawn by us: few fonts have them.
CIRCLE, BOX = "○", "□"


def word(alphabet: str, random: Random) -> str:
    letters = random.choices(alphabet, k=random.randint(2, 8))
    return "".join(letter * 2 if random.random() < 0.05 else letter for letter in letters)


def text(random: Random) -> str:
    alphabet = random.choices(ALPHABETS, [62, 14, 3, 12, 6, 3])[0]
    line = word(alphabet, random)
    while random.random() < 0.5:
        line += random.choice(
            [" "] * 8 + [", ", ", ", ",", "-", " - ", "'", "’", ": ", " • ", "; ", " / ", ". ", " (", " & "]
        ) + word(alphabet, random)
    if random.random() < 0.12:
        line += random.choice(",:.!?)_")
    line = random.choice([line, line, line.lower(), line.lower(), line.title()])
    if random.random() < 0.2:
        number = random.randint(1, 30)
        line = (
            random.choice(
                [
                    f"{number}. ",
                    f"{number}.",
                    f"{number}) ",
                    "• ",
                    "- ",
                    "* ",
                    "(",
                    "__ ",
                    f"{CIRCLE} ",
                    f"{CIRCLE} ",
                    f"{BOX} ",
                    f"{BOX} ",
                ]
            )
            + line
        )
    return line


@cache
def glyph(font: Font, letter: str) -> tuple[NDArray[np.uint8], float]:
    """The letter on a strip of its own, ten pixels in, and how far it moves the pen."""
    image = Image.new("L", (80, 80))
    if letter in (CIRCLE, BOX):
        side = font.cap_height * (0.8 + font.cap_height % 5 / 10)
        middle = BASELINE - font.cap_height / 2
        draw = ImageDraw.Draw(image).ellipse if letter == CIRCLE else ImageDraw.Draw(image).rectangle
        draw((10, middle - side / 2, 10 + side, middle + side / 2), outline=255, width=2)
        return np.asarray(image), side + 6
    ImageDraw.Draw(image).text((10, BASELINE), letter, font=font.face, fill=255, anchor="ls")
    return np.asarray(image), font.face.getlength(letter)


def typeset(font: Font, line: str, random: Random) -> tuple[Ink, str]:
    """As much of the line as is likely to fit, and what that is."""
    tracking = random.choice([0, 0, 0, 0, 0, -1.5, 1.5, 4])
    space = random.uniform(0.9, 1.5) if random.random() < 0.8 else random.uniform(1.5, 3)
    strip, x, room = np.zeros((80, 12 * SIZE), np.uint8), 0.0, font.cap_height * random.uniform(5, 7.5)
    for count, letter in enumerate(line):
        ink, advance = glyph(font, letter)
        if x + advance > room:
            line = line[:count]
            break
        strip[:, int(x) : int(x) + 80] |= ink
        x += advance * space + 2 * max(tracking, 0) if letter == " " else advance + tracking
    return strip / np.float32(255), line.strip()


def label(letter: str) -> int:
    capital = letter if letter == "ß" else letter.upper()
    return (
        NUMBER.get(NAMED.get(letter, capital)) or NUMBER.get(unicodedata.normalize("NFD", capital)[0]) or NUMBER[MARK]
    )


def sample(font: Font, random: Random) -> tuple[NDArray[np.int8], list[int]] | None:
    """`None` if the font lacks a letter that was drawn by lot."""
    line = text(random)
    if not set(line) <= font.letters | {CIRCLE, BOX}:
        return None
    strip, line = typeset(font, line, random)
    left, top, width, height = cv2.boundingRect((strip > 0.3).astype(np.uint8))
    if height < 12:
        return None
    strip = strip[:, : left + width + 4]
    if random.random() < 0.1:
        strip = cv2.dilate(strip, np.ones((2, 2), np.uint8))
    if random.random() < 0.08:
        ends = [(x, random.randint(BASELINE - 20, BASELINE + 6)) for x in (0, left + width)]
        cv2.line(strip, *ends, random.uniform(0.4, 1), random.randint(1, 3))
    down = INK_HEIGHT * 2 ** random.uniform(-0.3, 0.2) / height
    across = min(down * 2 ** random.gauss(0.1, 0.15), (WIDTH - 8) / width)
    slope, slant, middle = random.gauss(0, 0.012), random.gauss(0, 0.05), top + height / 2
    x = random.uniform(2, WIDTH - 2 - width * across) - left * across - slant * down * middle
    move = np.array(
        [
            [across, slant * down, x],
            [slope * down, down, HEIGHT / 2 - down * (middle + slope * width / 2) + random.gauss(0, 0.9)],
        ]
    )
    strip = cv2.GaussianBlur(strip, (0, 0), 0.4 / down)
    ink = cv2.warpAffine(strip, move, (WIDTH, HEIGHT))
    for side in (-1, 1) if random.random() < 0.2 else ():
        beside = move + [[0, 0, random.uniform(-15, 15)], [0, 0, side * height * down * random.uniform(1.1, 1.4)]]
        ink = np.maximum(ink, cv2.warpAffine(strip, beside, (WIDTH, HEIGHT)))
    return photographed(wobbled(ink, random) if random.random() < 0.1 else ink, random), [
        label(letter) for letter in line
    ]
