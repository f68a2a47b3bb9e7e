"""Cards in a photograph: keypoints propose where one lies, and its pixels decide which it is."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.games.briscola.cards import card_name, parse_cards
from restudy.toolkit.files import list_files
from restudy.toolkit.pictures import PICTURE_SUFFIXES, read_picture

Picture = NDArray[Any]
WIDTH, HEIGHT = 150, 225
CORNERS = np.array([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]], np.float32)
LONGEST_SIDE = 1280
LEAST_LIKENESS = 0.7
LEAST_VISIBLE = 0.3
_NEIGHBOURS, _POSES, _SHRINK = 6, 60, 5
_SMALL = (WIDTH // _SHRINK, HEIGHT // _SHRINK)


class Sighting(NamedTuple):
    """A card, its corners in pixels clockwise from its top left, and how like its face it looks, up to 1."""

    card: int
    corners: NDArray[np.float32]
    likeness: float


def read_deck(folder: str | Path) -> list[Picture]:
    """Read forty pictures of card faces, each cropped to its card and named after it."""
    files: dict[int, Path] = {}
    for file in list_files(folder, PICTURE_SUFFIXES, nested=True):
        try:
            (card,) = parse_cards(file.stem)
        except (InputError, ValueError):
            continue  # such as the back of the cards
        if files.setdefault(card, file) != file:
            raise InputError(f"Both {files[card].name} and {file.name} show the {card_name(card)}. Keep one.")
    if lacking := [card_name(card) for card in range(40) if card not in files]:
        raise InputError(
            f"{Path(folder).name} lacks {len(lacking)} of the 40 cards, such as the {lacking[0]}. "
            "Give a folder of pictures with names like 3_cups.png."
        )
    return [np.asarray(read_picture(files[card]).resize((WIDTH, HEIGHT))) for card in range(40)]


class CardReader:
    """Finds the faces of one deck, given as RGB pictures of 150 by 225 pixels in the order of the cards."""

    def __init__(self, faces: Sequence[Picture]) -> None:
        self._sift = cv2.SIFT.create(2000)
        found = [self._keypoints(face) for face in faces]
        self._owners = np.repeat(np.arange(len(faces)), [len(places) for places, _, _ in found])
        self._places, self._arrows, self._descriptors = map(np.concatenate, zip(*found, strict=True))
        if len(self._owners) <= _NEIGHBOURS:
            raise InputError("The pictures of the deck are blank.")
        small = [cv2.resize(_smooth(face), _SMALL, interpolation=cv2.INTER_AREA) for face in faces]
        # Each face both ways up, since a pattern of pips may fit a card that is upside down.
        self._faces = np.array([*small, *(face[::-1, ::-1] for face in small)], np.float32).reshape(80, -1, 3)

    def read(self, photo: Picture) -> list[Sighting]:
        """Find the cards in an RGB picture, the plainest first. A hidden one is read from what shows."""
        shrink = min(1, LONGEST_SIDE / max(photo.shape[:2]))
        if shrink < 1:
            photo = cv2.resize(photo, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        poses, smooth = self._poses(photo), _smooth(photo)
        views = [_straightened(smooth, pose, cv2.INTER_LINEAR) for pose in poses]
        views = [cv2.resize(view, _SMALL, interpolation=cv2.INTER_AREA).reshape(-1, 3) for view in views]
        free, sightings = np.ones(photo.shape[:2], np.uint8), list[Sighting]()
        while poses:
            showing = [_straightened(free, pose, cv2.INTER_NEAREST)[1::2, 1::2].ravel() > 0 for pose in poses]
            likeness = np.array(
                [self._likeness(view, mask) for view, mask in zip(views, showing, strict=True)]
            )
            likeness[:, [seen.card + turned for seen in sightings for turned in (0, 40)]] = 0
            pose, face = divmod(int(likeness.argmax()), 80)
            if likeness[pose, face] < LEAST_LIKENESS:
                break
            corners = np.roll(
                cv2.perspectiveTransform(CORNERS[None], poses[pose])[0], 2 * (face >= 40), axis=0
            )
            sightings.append(
                Sighting(face % 40, (corners / shrink).astype(np.float32), float(likeness[pose, face]))
            )
            cv2.fillConvexPoly(free, np.round(corners).astype(np.int32), (0,))
        return sightings

    def _keypoints(self, picture: Picture) -> tuple[Any, Any, Any]:
        """Give places as complex numbers, and sizes and directions as complex arrows."""
        points, descriptors = self._sift.detectAndCompute(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), None)
        places = np.array([complex(*point.pt) for point in points])
        arrows = np.array([point.size * np.exp(1j * np.radians(point.angle)) for point in points])
        values = np.zeros((0, 128), np.float32) if descriptors is None else descriptors
        return places, arrows, np.sqrt(values / (values.sum(axis=1, keepdims=True) + 1e-9))

    def _poses(self, photo: Picture) -> list[Any]:
        """Let each match vote for a card's centre, turn and size, and fit the best supported."""
        places, arrows, descriptors = self._keypoints(photo)
        if not len(places):
            return []
        alike = descriptors @ self._descriptors.T
        known = np.argpartition(alike, -_NEIGHBOURS)[:, -_NEIGHBOURS:].ravel()
        seen = np.repeat(np.arange(len(places)), _NEIGHBOURS)
        seen, known = (each[alike[seen, known] > 0.85] for each in (seen, known))
        turns = arrows[seen] / self._arrows[known]
        centres = places[seen] + turns * (complex(WIDTH, HEIGHT) / 2 - self._places[known])
        groups = []
        for card in range(40):
            own = np.flatnonzero(self._owners[known] == card)[:1000]
            agree = (abs(centres[own, None] - centres[own]) < 0.2 * WIDTH * abs(turns[own])) & (
                abs(turns[own, None] / turns[own] - 1) < 0.35
            )
            for _ in range(3):
                if not len(own) or agree.sum(axis=1).max() < 4:
                    break
                members = agree[agree.sum(axis=1).argmax()].copy()
                groups.append(own[members])
                agree[:, members] = False
        groups.sort(key=len, reverse=True)
        fits = (_fit(self._places[known[group]], places[seen[group]]) for group in groups[:_POSES])
        return [pose for poses in fits for pose in poses]

    def _likeness(self, view: Picture, showing: NDArray[np.bool_]) -> NDArray[np.float32]:
        """Correlate the pixels that show with each face, so that light and its tint do not matter."""
        if showing.mean() < LEAST_VISIBLE:
            return np.zeros(len(self._faces), np.float32)
        weights = showing.astype(np.float32)
        centred = (view - view[showing].mean(axis=0)).astype(np.float32) * weights[:, None]
        spread = (weights @ self._faces**2 - (weights @ self._faces) ** 2 / weights.sum()).sum(axis=1)
        norms = np.sqrt(np.maximum(spread, 1) * max((centred**2).sum(), 1))
        return self._faces.reshape(80, -1) @ centred.ravel() / norms


def sightings_table(seen: Mapping[Path, Sequence[Sighting]], folder: Path) -> pd.DataFrame:
    """List the cards of each photograph in a folder. One without cards gets a blank row."""
    rows: list[list[Any]] = []
    for file, sightings in seen.items():
        name = file.name if file == folder else file.relative_to(folder).as_posix()
        cards = [[card_name(each.card), each.likeness, *each.corners.round().ravel()] for each in sightings]
        rows += [[name, *card] for card in cards or [[None] * 10]]
    corners = [f"{axis}{number}" for number in range(1, 5) for axis in "xy"]
    return pd.DataFrame(rows, columns=["photo", "card", "likeness", *corners])


def _fit(on_face: Any, in_photo: Any) -> list[Any]:
    """Fit a flat view, which few points can fix, and one in perspective. Keep those that look like a card."""
    source, target = (np.column_stack([z.real, z.imag]).astype(np.float32) for z in (on_face, in_photo))
    flat = cv2.estimateAffinePartial2D(source, target, ransacReprojThreshold=4)[0]
    tilted = cv2.findHomography(source, target, cv2.RANSAC, 3, maxIters=200)[0] if len(source) >= 8 else None
    poses = []
    for pose in (None if flat is None else np.vstack([flat, [0, 0, 1]]), tilted):
        if pose is not None:
            corners = cv2.perspectiveTransform(CORNERS[None], pose)[0]
            if cv2.isContourConvex(corners) and cv2.contourArea(corners, oriented=True) > 30 * 45:
                poses.append(pose)
    return poses


def _smooth(picture: Picture) -> Picture:
    return cv2.GaussianBlur(picture, (0, 0), 1.5)


def _straightened(picture: Picture, pose: Any, interpolation: int) -> Picture:
    """Cut a card out of a picture, at twice the size at which faces are compared."""
    step = _SHRINK / 2
    to_face = np.array([[step, 0, (step - 1) / 2], [0, step, (step - 1) / 2], [0, 0, 1]])
    size = (2 * _SMALL[0], 2 * _SMALL[1])
    return cv2.warpPerspective(picture, pose @ to_face, size, flags=interpolation | cv2.WARP_INVERSE_MAP)
