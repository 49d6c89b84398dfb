"""The fonts that samples are drawn from: Debian's packages, unpacked into the work folder."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import ImageFont

SIZE = 40
UNUSABLE = re.compile(
    "math|symbol|hairline|thin|chorus|initials|keyboard|_K|minus|alta|flamenco|swift|marked|domestic|wargames|progenisis|winks|junkyard|itwasntme|balker|abogado|penguin",
    re.I,
)
SLANTED = re.compile(r"ital|obli|ita\.|[a-z_]\w?I\.|[57]6F", re.I)


@dataclass(frozen=True, eq=False)
class Font:
    face: ImageFont.FreeTypeFont
    letters: frozenset[str]
    cap_height: float
    share: float


def shares() -> dict[str, float]:
    lines = Path(__file__).with_name("fonts.txt").read_text().splitlines()
    return {line.split()[0]: float(line.split()[1]) for line in lines if not line.startswith("#")}


def unpack(package: str, work: Path) -> Path:
    folder = work / "packages" / package
    if not (folder / "usr").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "-qq", "download", package], cwd=folder, check=True)
        subprocess.run(["dpkg-deb", "-x", next(folder.glob("*.deb")), folder], check=True)
    return folder


def opened(path: Path, share: float) -> Font | None:
    letters = frozenset(map(chr, TTFont(path, lazy=True).getBestCmap() or ()))
    if not letters >= set("HQpg"):
        return None
    face = ImageFont.truetype(path, SIZE, layout_engine=ImageFont.Layout.BASIC)
    cap_height = -face.getbbox("H", anchor="ls")[1]
    # Some fonts draw small letters as capitals, which would teach the wrong shapes.
    if face.getbbox("p", anchor="ls")[3] < cap_height / 9:
        letters = frozenset(letter for letter in letters if not letter.islower())
    return Font(face, letters, cap_height, share) if cap_height > 0 else None


def load(work: Path, for_testing: bool) -> list[Font]:
    fonts = []
    for package, share in shares().items():
        if (share == 0) == for_testing:
            files = sorted(unpack(package, work).rglob("*.[ot]tf"))
            files = [path for path in files if path.is_file() and not UNUSABLE.search(path.name)]
            weights = [0.15 if SLANTED.search(path.name) else 1 for path in files]
            fonts += [opened(path, (share or 1) * weight / sum(weights)) for path, weight in zip(files, weights)]
    return [font for font in fonts if font]
