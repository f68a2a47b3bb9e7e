"""A coach's videos as one table of jumps."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from restudy.errors import InputError
from restudy.methods.vision.motion import Homography, read_marks
from restudy.methods.vision.ski_jump.landings import Landing, find_landings
from restudy.methods.vision.ski_jump.umpires import to_half_metre
from restudy.toolkit.files import list_files
from restudy.toolkit.progress import progress
from restudy.toolkit.video import VIDEO_SUFFIXES, Video


@dataclass(frozen=True)
class Results:
    """Each jump with its video, the map to metres if there is one, and what could not be measured."""

    jumps: list[tuple[Video, Landing]]
    ground: Homography | None
    notes: list[str]

    def table(self) -> pd.DataFrame:
        """Return a row for each jump: its frame, time and pixel, and with marks its distance."""
        rows = [
            (video.name, found.frame, round(found.time, 3), *found.place.round(1))
            for video, found in self.jumps
        ]
        table = pd.DataFrame(rows, columns=["video", "frame", "time", "x", "y"])
        if self.ground:
            metres, marked = (
                pd.Series([found.distance(self.ground) for _, found in self.jumps]),
                self.ground.metres[:, 0],
            )
            table["distance"] = to_half_metre(metres)
            table["between_marks"] = metres.between(marked.min(), marked.max())
        return table

    def tracks(self) -> pd.DataFrame:
        """Return the pixel of the feet in each frame of each jump."""
        flights = [found.flight for _, found in self.jumps]
        return pd.concat(
            pd.DataFrame(
                {"jump": number, "frame": f.frames, "time": f.times, "x": f.feet[:, 0], "y": f.feet[:, 1]}
            )
            for number, f in enumerate(flights, 1)
        ).round(3)

    def summary(self) -> str:
        """Say what was measured."""
        table = self.table()
        if len(table) > 1:
            text = f"**{len(table)} jumps** were found"
            text += (
                f", of {table.distance.min():.1f} to {table.distance.max():.1f} m." if self.ground else "."
            )
        else:
            text = f"The jumper lands in **frame {table.frame[0]}**, counted from 0"
            text += f", at **{table.distance[0]:.1f} m**." if self.ground else "."
        if not self.ground:
            text += " For metres, read four marks off the picture below and give them as `marks`."
        elif outside := (~table["between_marks"]).sum():
            text += f" Landings beyond the marks, which are less sure: {outside}."
        return " ".join([text, *self.notes])


def measure_jumps(path: str | Path, marks: str | Path | None = None, *, contrast: float = 20) -> Results:
    """Measure every jump in a video, or in a folder of videos from one camera that was not moved."""
    path = Path(path)
    files = list_files(path, VIDEO_SUFFIXES) if path.is_dir() else [path]
    if not files:
        raise InputError(f"The folder {path.name} holds no video (MP4, MOV, AVI or the like).")
    jumps: list[tuple[Video, Landing]] = []
    notes = []
    for file in progress(files, label="Videos", unit="file"):
        try:
            video = Video(file)
            if marks and jumps and video.size != jumps[0][0].size:
                raise InputError(
                    f"{file.name} has another size than {jumps[0][0].name}, so the marks cannot fit it."
                )
            jumps += [(video, landing) for landing in find_landings(video, contrast=contrast)]
            notes.append(video.damage())
        except InputError as error:
            notes.append(str(error))
    if not jumps:
        raise InputError(notes[0])
    return Results(jumps, read_marks(marks, jumps[0][0].size) if marks else None, list(filter(None, notes)))
