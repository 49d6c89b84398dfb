"""What printers, scanners, cameras and pens do to ink. Ink is 0 for paper and 1 for black."""

from random import Random
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Ink: TypeAlias = NDArray[np.float32]
NOISE = np.random.default_rng(0).standard_normal((600, 600)).astype(np.float32)
WAVES = cv2.GaussianBlur(NOISE, (0, 0), 5) * 18


def piece(field: Ink, like: Ink, random: Random) -> Ink:
    top, left = random.randrange(500), random.randrange(600 - like.shape[1])
    return field[top : top + like.shape[0], left : left + like.shape[1]]


def wobbled(ink: Ink, random: Random) -> Ink:
    """As a hand, or an unknown font, would draw it."""
    ys, xs = np.indices(ink.shape, np.float32)
    amount = random.uniform(0.3, 1.1)
    return cv2.remap(
        ink, xs + amount * piece(WAVES, ink, random), ys + amount * piece(WAVES, ink, random), cv2.INTER_LINEAR
    )


def stroke(ink: Ink, random: Random) -> Ink:
    """A pen's line or loop, through the letters or beside them."""
    height, width = ink.shape
    pen = np.zeros(ink.shape, np.uint8)
    angle = random.randrange(8) * np.pi / 4 + random.gauss(0, 0.12)
    away = random.uniform(7, 15) if random.random() < 0.65 else random.uniform(0, 7)
    x, y = width / 2 + away * np.cos(angle), height / 2 + away * np.sin(angle)
    darkness, thickness = random.randrange(60, 256), random.choice([1, 1, 2])
    if random.random() < 0.7:
        ends = [(int(x + side * np.sin(angle)), int(y - side * np.cos(angle))) for side in (-width, width)]
        cv2.line(pen, *ends, darkness, thickness, cv2.LINE_AA)
    else:
        centre = (width // 2 + random.randint(-3, 3), height // 2 + random.randint(-3, 3))
        axes = (random.randint(11, 17), random.randint(11, 17))
        cv2.ellipse(
            pen, centre, axes, np.degrees(angle), 0, random.choice([180, 360]), darkness, thickness, cv2.LINE_AA
        )
    return np.maximum(ink, pen / np.float32(255))


def coarse(ink: Ink, random: Random) -> Ink:
    """Seen through few pixels, perhaps only black and white ones."""
    height, width = ink.shape
    scale = random.uniform(0.36, 1)
    small = cv2.resize(ink, (round(width * scale), round(height * scale)), interpolation=cv2.INTER_AREA)
    if scale > 0.5 and random.random() < 0.25:
        small = (small + 0.07 * piece(NOISE, small, random) > random.uniform(0.3, 0.55) * small.max() + 0.05).astype(
            np.float32
        )
    return cv2.resize(
        small,
        (width, height),
        interpolation=random.choice([cv2.INTER_LINEAR, cv2.INTER_CUBIC, cv2.INTER_LINEAR, cv2.INTER_NEAREST]),
    )


def shaded(ink: Ink, random: Random) -> Ink:
    """How much light is left under a highlighter, a shadow's edge or a tile."""
    height, width = ink.shape
    mask = np.zeros(ink.shape, np.float32)
    if random.random() < 0.7:
        ends = [(random.randrange(-width, 2 * width), random.randrange(-height, 2 * height)) for _ in range(2)]
        cv2.line(mask, *ends, 1, random.randrange(10, 28))
    else:
        cv2.circle(
            mask,
            (width // 2 + random.randint(-2, 2), height // 2 + random.randint(-2, 2)),
            random.randint(12, 18),
            1,
            -1,
        )
    mask = 1 - mask if random.random() < 0.25 else mask
    return 1 - random.uniform(0.08, 0.45) * cv2.GaussianBlur(mask, (0, 0), 0.7)


def photographed(ink: Ink, random: Random) -> NDArray[np.int8]:
    """The network's input, in hundredths."""
    if random.random() < 0.45:
        ink = coarse(ink, random)
    if random.random() < 0.5:
        most = 1.7 if random.random() < 0.2 else 1.1
        ink = cv2.GaussianBlur(ink, (0, 0), random.uniform(0.3, most), sigmaY=random.uniform(0.3, most))
    ink = np.clip(ink, 0, 1) ** 2 ** random.uniform(-0.7, 0.7)
    if random.random() < 0.2:
        ink = ink * np.clip(1 + 2 * cv2.GaussianBlur(piece(NOISE, ink, random), (0, 0), 1.5), 0.2, 1)
    if random.random() < 0.06:
        ink = np.maximum(ink, cv2.GaussianBlur((piece(NOISE, ink, random) > 2.5).astype(np.float32), (0, 0), 0.6) * 2)
    grey = random.uniform(190, 240) - ink * random.uniform(70, 190)
    if random.random() < 0.2:
        grey = grey * shaded(ink, random)
    if random.random() < 0.7:
        noise = piece(NOISE, ink, random)
        grey = (
            grey
            + (cv2.GaussianBlur(noise, (0, 0), 0.8) * 2 if random.random() < 0.5 else noise)
            * random.uniform(0, 3.2) ** 2
        )
    grey = np.clip(grey, 0, 255).astype(np.uint8)
    if random.random() < 0.25:
        grey = cv2.imdecode(cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, random.randrange(20, 80)])[1], 0)
    return (normalised(grey.astype(np.float32)) * 100).astype(np.int8)


def normalised(grey: Ink) -> Ink:
    """Must agree with `Plane::normalised` in the program."""
    ordered = np.sort(grey, axis=None)
    paper, black = ordered[grey.size * 7 // 10], ordered[grey.size // 100]
    return np.clip((paper - grey) / max(paper - black, 12), -0.3, 1.1)
