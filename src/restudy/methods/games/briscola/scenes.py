"""A deck of our own drawing, and rendered tables on which the cards are known."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
from PIL import Image, ImageDraw, ImageFont

from restudy.methods.games.briscola.cards import RANKS, SUITS, card_name
from restudy.methods.games.briscola.sight import CORNERS, HEIGHT, WIDTH, CardReader, Picture
from restudy.toolkit.progress import progress

TABLE = (640, 480)
_COLOURS = ("#C98A00", "#B5322A", "#2660A4", "#2E7D32")
# Outlines of a cup, a sword and a club, in a square from -1 to 1.
_OUTLINES = (
    [(0, -1), (0.3, -0.3), (1, 0), (0.3, 0.3), (0, 1), (-0.3, 0.3), (-1, 0), (-0.3, -0.3)],
    [(-0.9, -0.9), (0.9, -0.9), (0.6, 0), (0.1, 0.2), (0.6, 1), (-0.6, 1), (-0.1, 0.2), (-0.6, 0)],
    [(0, -1.2), (0.25, 0.3), (0.8, 0.5), (0.15, 0.6), (0, 1.2), (-0.15, 0.6), (-0.8, 0.5), (-0.25, 0.3)],
    [(-0.4, -1.1), (0.5, -0.9), (0.4, -0.2), (0.9, -0.3), (0.3, 0.3), (0.1, 1.1), (-0.2, 1.1), (-0.6, -0.3)],
)


def draw_deck() -> list[Picture]:
    """Draw forty plain faces: pips for the numbers, one large pip for the others, and each card's name."""
    faces = []
    for suit, strength in np.ndindex(4, 10):
        face = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT), "#FBF7EC")
        pen, rank, colour = ImageDraw.Draw(face), RANKS[strength], _COLOURS[suit]
        pen.rounded_rectangle((12, 12, 288, 438), 18, outline=colour, width=4)
        count = int(rank) if rank.isdigit() else 1
        pips = [(150.0, 225.0)] * (count % 2)
        pips += [(x, y) for y in np.linspace(75, 350, max(count // 2, 1)) for x in (75, 225)][
            : count // 2 * 2
        ]
        for centre in [(150, 110), (150, 340)] if count == 2 else pips:
            size = 85 if count == 1 else 42
            if suit == 0:
                pen.ellipse([*np.subtract(centre, size), *np.add(centre, size)], "#F2C14E", "black", 3)
            pen.polygon([tuple(at) for at in np.array(_OUTLINES[suit]) * size + centre], colour, "black", 3)
        for y in (70, 360) if count == 1 else ():
            pen.text((150, y), rank.upper(), "black", ImageFont.load_default(62), "mm", stroke_width=1)
        caption = card_name(10 * suit + strength).capitalize()
        pen.text(
            (150, 432),
            caption,
            "black",
            ImageFont.load_default(30),
            "ms",
            stroke_width=5,
            stroke_fill="white",
        )
        faces.append(np.asarray(face.reduce(2)))
    return faces


def render_table(
    faces: Sequence[Picture], cards: Sequence[int], *, overlap: float = 0, rng: int | np.random.Generator
) -> tuple[Picture, list[Picture]]:
    """Lay up to two cards on a wooden table, with tilt, shadow, blur and noise. Return it and their corners.

    The second card hides about the share ``overlap`` of the first.
    """
    generator = np.random.default_rng(rng)
    grain = cv2.resize(generator.normal(0, 14, (160, 9)), TABLE, interpolation=cv2.INTER_CUBIC)
    table = (grain[..., None] + generator.uniform([110, 70, 40], [170, 120, 80])).astype(np.float32)
    turn = generator.uniform(0.8, 1.1) * np.exp(2j * np.pi * generator.random())
    apart = turn * WIDTH * (1 - overlap) if overlap else 310
    corners = []
    for number, card in enumerate(cards):
        own = turn * np.exp(1j * generator.uniform(-1, 1) * (0.15 if overlap else np.pi))
        points = (
            (CORNERS @ [1, 1j] - complex(WIDTH, HEIGHT) / 2) * own
            + (number - 0.5) * apart
            + complex(*TABLE) / 2
        )
        corners.append(
            (np.column_stack([points.real, points.imag]) + generator.normal(0, 4, (4, 2))).astype("f4")
        )
        pose = cv2.getPerspectiveTransform(CORNERS, corners[-1])
        face = faces[card].astype(np.float32)
        cv2.warpPerspective(face, pose, TABLE, table, borderMode=cv2.BORDER_TRANSPARENT)
    light = cv2.resize(generator.uniform(0.6, 1, (3, 4)), TABLE, interpolation=cv2.INTER_CUBIC)
    lit = cv2.GaussianBlur(table * light[..., None].astype("f4"), (0, 0), generator.uniform(0.5, 1.2))
    return np.clip(lit + 4 * generator.standard_normal(table.shape, "f4"), 0, 255).astype(np.uint8), corners


def reading_trials(faces: Sequence[Picture], cards: Sequence[int], *, rng: int) -> pd.DataFrame:
    """Lay each card beside or under another. Note whether it was read in its place, and any false card."""
    generator, reader, rows = np.random.default_rng(rng), CardReader(faces), []
    trials = [(card, overlap) for overlap in (0, 0.25, 0.5) for card in cards]
    for card, overlap in progress(trials, label="Reading", unit="table"):
        pair = [card, (card + int(generator.integers(1, 40))) % 40]
        photo, corners = render_table(faces, pair, overlap=overlap, rng=generator)
        seen = {each.card: each.corners.mean(axis=0) for each in reader.read(photo)}
        is_read = card in seen and np.linalg.norm(seen[card] - corners[0].mean(axis=0)) < 20
        rows.append((overlap, SUITS[card // 10], is_read, len(set(seen) - set(pair))))
    return pd.DataFrame(rows, columns=["overlap", "suit", "read", "false"])


def write_example(folder: Path) -> None:
    """Write ``positions.csv``, a deck of faces in ``deck/`` and two photographs in ``photos/``."""
    (folder / "positions.csv").write_text(
        "hand,trump,played,led\n"
        '"2 of cups, ace of coins, 4 of swords",7 of cups,,3 of swords\n'
        '"king of clubs, 3 of coins, 5 of coins",2 of swords,"ace of coins, 6 of clubs",\n'
    )
    faces = draw_deck()
    pictures = {f"deck/{card_name(card).replace(' of ', '_')}.png": face for card, face in enumerate(faces)}
    for number, cards in enumerate([[9, 27], [12, 38]]):
        pictures[f"photos/table_{number + 1}.jpg"] = render_table(
            faces, cards, overlap=0.3 * number, rng=number
        )[0]
    for name, picture in pictures.items():
        (folder / name).parent.mkdir(exist_ok=True)
        Image.fromarray(picture).save(folder / name)
