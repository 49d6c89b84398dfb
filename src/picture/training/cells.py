"""Samples for the cell network: a 32x32 patch round one letter, whose capitals are 17 pixels high."""

import unicodedata
from functools import cache
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from classes import CELL_CLASSES, CYRILLIC, DIGITS, EASTERN, GREEK, JUNK, LATIN, TURNED, WESTERN, numbered
from fonts import Font
from spoil import Ink, photographed, stroke, wobbled

SIDE, CAPITAL = 32, 17
NUMBER = numbered(CELL_CLASSES)
POOL = (
    LATIN * 16 + LATIN.lower() * 8 + "ÑÄÖÜÉÇñäöüéçßß" * 2 + WESTERN * 2 + (WESTERN + EASTERN).lower() + EASTERN
    + CYRILLIC * 4 + CYRILLIC.lower() * 2 + GREEK * 3 + "".join(map(str.lower, GREEK)) * 2 + DIGITS * 3
)  # fmt: skip


@cache
def glyph(font: Font, letter: str) -> tuple[Ink, tuple[float, float]]:
    """The letter, and the centre of its body without any accent."""
    image = Image.new("L", (96, 96))
    ImageDraw.Draw(image).text((20, 66), letter, font=font.face, fill=255, anchor="ls")
    left, top, right, bottom = image.getbbox() or (4, 4, 5, 5)
    base = unicodedata.normalize("NFD", letter)[0]
    _, body_top, _, body_bottom = font.face.getbbox(base if base in font.letters else letter, anchor="ls")
    ink = np.pad(np.asarray(image, np.float32)[top:bottom, left:right] / 255, 5)
    return cv2.GaussianBlur(ink, (0, 0), 0.6), ((right - left + 9) / 2, 66 + (body_top + body_bottom - 1) / 2 - top + 5)


class Pen:
    """One sample's size, slant and weight."""

    def __init__(self, font: Font, random: Random, turns: int) -> None:
        self.font, self.height = font, CAPITAL * 2 ** random.uniform(-0.3, 0.25)
        angle = random.gauss(0, 0.05 if random.random() < 0.85 else 0.14) + turns * np.pi / 2
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        self.shape = (
            turn
            @ np.array([[2 ** random.gauss(0, 0.16), random.gauss(0, 0.06)], [0, 1]])
            * self.height
            / font.cap_height
        )
        self.weight = random.choices(["plain", "bold", "outline"], [85, 13, 2])[0]

    def draw(self, letter: str, x: float, y: float, scale: float = 1) -> Ink:
        ink, centre = glyph(self.font, letter)
        if self.weight != "plain":
            bold = cv2.dilate(ink, np.ones((3, 3), np.uint8))
            ink = bold if self.weight == "bold" else cv2.dilate(bold, np.ones((3, 3), np.uint8)) - ink
        shape = self.shape * scale
        return cv2.warpAffine(ink, np.c_[shape, np.array([x, y]) + (SIDE - 1) / 2 - shape @ centre], (SIDE, SIDE))


def clip_art(random: Random) -> Ink:
    ink = np.zeros((SIDE, SIDE), np.uint8)
    for _ in range(random.randint(1, 3)):
        corners = np.array([[random.randint(-20, 52), random.randint(-20, 52)] for _ in range(random.randint(3, 6))])
        if random.random() < 0.5:
            cv2.fillPoly(ink, [corners], random.randrange(80, 256), cv2.LINE_AA)
        else:
            cv2.polylines(ink, [corners], False, random.randrange(80, 256), random.randint(1, 4), cv2.LINE_AA)
    if random.random() < 0.2:
        ink[:] = 0
        cv2.circle(ink, (16, 16), random.randint(2, 11), 255, -1, cv2.LINE_AA)
    return wobbled(ink / np.float32(255), random)


def junk(pen: Pen, random: Random) -> Ink:
    """Anything but one letter: punctuation, paper, pen marks, small print, a picture."""
    paper = np.zeros((SIDE, SIDE), np.float32)
    match random.randrange(6):
        case 0:
            return pen.draw(random.choice([mark for mark in ".,-:*•?_+#" if mark in pen.font.letters] or "."), 0, 0)
        case 1:
            return paper
        case 2:
            return stroke(paper, random)
        case 3:
            return clip_art(random)
    scale, count = random.uniform(0.5, 0.9), random.randint(3, 5)
    letters = random.choices(random.choice([LATIN, LATIN.lower()]), k=count)
    widths = (
        np.array([pen.font.face.getlength(letter) for letter in letters]) * np.hypot(*pen.shape[:, 0]) * min(scale, 0.7)
    )
    middles = np.cumsum(widths) - widths / 2 - widths.sum() / 2
    return np.max([pen.draw(letter, x, 0, min(scale, 0.7)) for letter, x in zip(letters, middles)], 0)


def surrounded(ink: Ink, pen: Pen, is_small: bool, random: Random) -> Ink:
    """With neighbours, ruled lines and pen marks."""
    if random.random() < 0.35:
        across, down = pen.height * random.uniform(1.05, 1.6), pen.height * random.uniform(1.25, 1.7)
        for x, y in (across, 0), (-across, 0), (0, down), (0, -down):
            if random.random() < 0.8:
                ink = np.maximum(ink, pen.draw(random.choice(LATIN.lower() if is_small else LATIN), x, y))
    if random.random() < 0.3:
        rules, darkness, thickness = (
            np.zeros(ink.shape, np.uint8),
            random.randrange(60, 256),
            random.choice([1, 1, 2, 3]),
        )
        for side in range(4):
            if random.random() < 0.8:
                at, lean = int(15.5 + (-1) ** side * random.uniform(pen.height * 0.6, 18)), random.choice([-1, 0, 0, 1])
                ends = [(0, at), (31, at + lean)] if side < 2 else [(at, 0), (at + lean, 31)]
                cv2.line(rules, *ends, darkness, thickness, cv2.LINE_AA)
        ink = np.maximum(ink, rules / np.float32(255))
    while random.random() < 0.17:
        ink = stroke(ink, random)
    return ink


def sample(font: Font, random: Random) -> tuple[NDArray[np.int8], list[int]] | None:
    """`None` if the font lacks the letter that was drawn by lot."""
    kind = random.choices(["letter", JUNK, TURNED], [89, 7, 4])[0]
    letter = random.choice("ABEFGJKPQRTYDAEaefghkrtyБДЖЛЯЮЧ2457" if kind == TURNED else POOL)
    if letter not in font.letters:
        return None
    pen = Pen(font, random, random.randint(1, 3) if kind == TURNED else 0)
    astray = 1.1 if random.random() < 0.8 else 2.2
    scale = random.uniform(1, 1.3) if letter.islower() and random.random() < 0.3 else 1
    ink = (
        junk(pen, random) if kind == JUNK else pen.draw(letter, random.gauss(0, astray), random.gauss(0, astray), scale)
    )
    if random.random() < 0.25:
        ink = wobbled(ink, random)
    return photographed(surrounded(ink, pen, letter.islower(), random), random), [
        NUMBER[letter if kind == "letter" else kind]
    ]
