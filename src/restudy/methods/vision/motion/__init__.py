"""What moves before a fixed camera: background subtraction, tracking, and the map from pixels to metres.

Pixels count from the top left corner of the picture. A box is its left, top, right and bottom.

>>> tracker = Tracker()
>>> for step in range(5):
...     tracker.update(step / 10, [[4 * step, 0, 4 * step + 20, 10]])
>>> [track.centres[-1].tolist() for track in tracker.tracks()]
[[26.0, 5.0]]
>>> ground = Homography.fit([[0, 0], [100, 0], [100, 50], [0, 50]], [[0, 0], [10, 0], [10, 5], [0, 5]])
>>> ground.to_ground([[26, 5]]).round(3).tolist()
[[2.6, 0.5]]
"""

from restudy.methods.vision.motion.background import Background, find_blobs, spread_pictures
from restudy.methods.vision.motion.ground import Homography, read_marks
from restudy.methods.vision.motion.tracking import Track, Tracker

__all__ = ["Background", "Homography", "Track", "Tracker", "find_blobs", "read_marks", "spread_pictures"]
