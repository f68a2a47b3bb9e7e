"""Finding stays beside trackintel."""

from collections.abc import Iterator
from functools import partial

import geopandas
import numpy as np
import pandas as pd
import trackintel

from benchmarks.timing import Comparison, compare
from restudy.methods.activity import places


def positionfixes(trace: pd.DataFrame) -> trackintel.Positionfixes:
    table = {"user_id": 0, "tracked_at": pd.to_datetime(trace["time"], unit="s", utc=True)}
    points = geopandas.points_from_xy(trace["longitude"], trace["latitude"])
    return trackintel.Positionfixes(geopandas.GeoDataFrame(table, geometry=points, crs="EPSG:4326"))


def trackintel_stays(fixes: trackintel.Positionfixes) -> pd.DataFrame:
    settings = {"dist_threshold": 100, "time_threshold": 15, "gap_threshold": 120, "include_last": True}
    return fixes.generate_staypoints(**settings)[1]


def agreement(ours: pd.DataFrame, theirs: pd.DataFrame) -> float:
    """Shared stay time, over the larger total. It drops any stay that a gap ends, and we keep those."""
    starts, ends = (
        theirs[name].astype("int64").to_numpy()[:, None] / 1e9 for name in ("started_at", "finished_at")
    )
    shared = np.minimum(ends, ours["end"].to_numpy()) - np.maximum(starts, ours["start"].to_numpy())
    return shared.clip(0).sum() / max((ends - starts).sum(), (ours["end"] - ours["start"]).sum())


def comparisons() -> Iterator[Comparison]:
    for visits in (100, 1000):
        trace = places.simulate_trace(places.simulate_visits(visits, rng=0), rng=0).query("accuracy < 100")
        ours, theirs = partial(places.find_stays, trace), partial(trackintel_stays, positionfixes(trace))
        assert agreement(ours(), theirs()) > 0.9
        yield compare("Finding stays", f"{len(trace):,} fixes", "trackintel", ours=ours, theirs=theirs)
