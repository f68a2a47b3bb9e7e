"""Games of Briscola beside plain Python, and reading a table beside SIFT against each face in turn."""

import random
from collections.abc import Iterator
from functools import partial
from typing import Any

import cv2
import numpy as np

from benchmarks.timing import Comparison, compare
from restudy.methods.games import briscola

POINTS = [0, 0, 0, 0, 0, 2, 3, 4, 10, 11] * 4


def comparisons() -> Iterator[Comparison]:
    for games in (1_000, 20_000):
        ours, theirs = (
            partial(briscola.duel, "Random", "Random", deals=games // 2, rng=0),
            partial(_plain, games),
        )
        assert abs(ours().std() - np.std(theirs())) < 1.5
        yield compare("Play random games", f"{games:,} games", "plain Python", ours=ours, theirs=theirs)
    faces, cards = briscola.draw_deck(), [9, 27]
    photo, sift = briscola.render_table(faces, cards, rng=0)[0], cv2.SIFT.create()
    templates = [sift.detectAndCompute(face, None) for face in faces]
    ours, theirs = (
        partial(briscola.CardReader(faces).read, photo),
        partial(_face_by_face, photo, sift, templates),
    )
    assert sorted(each.card for each in ours()) == sorted(theirs()[:2]) == cards
    yield compare("Read a table", "640 x 480 pixels", "OpenCV, face by face", ours=ours, theirs=theirs)


def _plain(games: int) -> list[int]:
    chance, scores = random.Random(0), []
    for game in range(games):
        deck = chance.sample(range(40), 40)
        trumps, hands, leader, score = (
            deck[0] // 10,
            [[deck.pop() for _ in range(3)] for _ in "ab"],
            game % 2,
            0,
        )
        for _ in range(20):
            led, reply = (hands[p].pop(chance.randrange(len(hands[p]))) for p in (leader, 1 - leader))
            leader ^= reply > led if reply // 10 == led // 10 else reply // 10 == trumps
            score += (POINTS[led] + POINTS[reply]) * (leader == 0)
            for player in (leader, 1 - leader) if deck else ():
                hands[player].append(deck.pop())
        scores.append(score)
    return scores


def _face_by_face(photo: np.ndarray, sift: Any, templates: list[Any]) -> list[int]:
    points, descriptors = sift.detectAndCompute(photo, None)
    inliers = []
    for own_points, own in templates:
        pairs = [
            a for a, b in cv2.BFMatcher().knnMatch(own, descriptors, 2) if a.distance < 0.75 * b.distance
        ]
        ends = np.float32([(own_points[pair.queryIdx].pt, points[pair.trainIdx].pt) for pair in pairs])
        inliers.append(
            cv2.findHomography(ends[:, 0], ends[:, 1], cv2.RANSAC)[1].sum() if len(pairs) >= 8 else 0
        )
    return np.argsort(inliers)[::-1].tolist()
