"""One reader for every video that users bring, and a small writer for examples.

>>> import numpy as np, tempfile
>>> with tempfile.TemporaryDirectory() as folder:
...     write_video(f"{folder}/grey.mp4", [(n / 10, np.full((48, 64, 3), 128, np.uint8)) for n in range(3)])
...     [(frame.time, frame.rgb().shape) for frame in Video(f"{folder}/grey.mp4").frames(longest=32)]
[(0.0, (24, 32, 3)), (0.1, (24, 32, 3)), (0.2, (24, 32, 3))]
"""

from restudy.toolkit.video.reader import VIDEO_SUFFIXES, Frame, Picture, Video
from restudy.toolkit.video.writer import write_video

__all__ = ["VIDEO_SUFFIXES", "Frame", "Picture", "Video", "write_video"]
