"""The compiled core of the beat detector: the beats of one stretch of ECG, some tens of seconds long.

Every threshold is a ratio, so the lead's unit, gain and polarity do not matter.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Places = NDArray[np.int64]

# Seconds.
SMOOTHING, BASELINE, QRS_WIDTH = 0.02, 0.07, 0.09
REFRACTORY, P_REACH, T_REACH, SHAPE_REACH = 0.2, 0.3, 0.42, 0.12
LEVEL_STEP = 2.0
# A clear beat correlates this well with the stretch's usual beat, and stands this far above the noise.
ALIKE, CONTRAST = 0.7, 3.5


@njit(cache=True)
def find_in_stretch(ecg: Floats, rate: float) -> tuple[Places, Floats, NDArray[np.bool_]]:
    """Return each beat's peak of energy and its R peak, both in samples, and whether it is clear.

    1. Keep the band of the QRS complex, and take the envelope of its power.
    2. Every peak of the envelope is a candidate. The tall ones give the usual shape of a beat.
    3. Accept candidates, tall and usual ones first, unless one is the P or T wave of another.
    4. Drop an unusual candidate that splits an interval of the usual length: that is noise.
    """
    smooth = _average(_average(_bridged(ecg), SMOOTHING * rate), SMOOTHING * rate)
    band = smooth - _average(smooth, BASELINE * rate)
    band -= _average(band, BASELINE * rate)
    power = _average(_average(band * band, QRS_WIDTH * rate), SMOOTHING * rate)
    peaks, level, floor = _candidates(power, rate)
    height = np.sqrt(power[peaks])
    tall = height > 0.5 * level
    places = _align(band, peaks, tall, rate)
    likeness = _likeness(smooth, places, tall, rate)
    alike = likeness > ALIKE
    least = np.minimum(np.where(alike, 0.1, 0.25) * level + 2 * floor, np.where(alike, 0.4, 0.6) * level)
    merit = np.where(height > least, np.minimum(height, level) * (1 + np.maximum(likeness, 0) ** 4), 0.0)
    kept = _without_intruders(_accept(peaks / rate, height, merit), peaks, likeness)
    return peaks[kept], places[kept], (alike & (height > CONTRAST * floor))[kept]


@njit(cache=True)
def _bridged(ecg: Floats) -> Floats:
    """Take off the level, and carry it over missing samples so that a gap makes no step."""
    out = np.zeros(ecg.size)
    for i in range(1, ecg.size):
        step = ecg[i] - ecg[i - 1]
        out[i] = out[i - 1] + (step if np.isfinite(step) else 0.0)
    return out


@njit(cache=True)
def _average(values: Floats, width: float) -> Floats:
    """A centred moving average, whose ends repeat the first and last value."""
    half, last = int(width / 2), values.size - 1
    out, total, share = np.empty(values.size), 0.0, 1 / (2 * half + 1)
    for i in range(-half, half + 1):
        total += values[min(max(i, 0), last)]
    for i in range(values.size):
        out[i] = total * share
        total += values[min(i + half + 1, last)] - values[max(i - half, 0)]
    return out


@njit(cache=True)
def _ranked(values: Floats, share: float) -> float:
    """The value that this share of a few values lie below, by insertion, which compiles quickly."""
    ordered = np.empty(values.size)
    for i in range(values.size):
        j = i
        while j and ordered[j - 1] > values[i]:
            ordered[j] = ordered[j - 1]
            j -= 1
        ordered[j] = values[i]
    return ordered[int(share * values.size)]


@njit(cache=True)
def _candidates(power: Floats, rate: float) -> tuple[Places, Floats, Floats]:
    """The envelope's peaks, and near each the height of a usual beat and that of the noise."""
    step = int(LEVEL_STEP * rate)
    bins = (power.size + step - 1) // step
    tops, floors, levels = np.empty(bins), np.empty(bins), np.empty(bins)
    for b in range(bins):
        tops[b] = power[b * step : (b + 1) * step].max()
        floors[b] = _ranked(power[b * step : (b + 1) * step : max(1, step // 32)].copy(), 0.3)
    for b in range(bins):
        levels[b] = _ranked(tops[max(0, b - 2) : b + 3], 0.49)
    rounding = 1e-8 * tops.max()  # what the running sums leave of a beat in a flat line after it
    peaks, count, reach = np.empty(power.size // 2, np.int64), 0, int(QRS_WIDTH * rate)
    for i in range(1, power.size - 1):
        if power[i - 1] < power[i] >= power[i + 1] and power[i] > max(0.01 * levels[i // step], rounding):
            if not count or i - peaks[count - 1] > reach:
                count += 1
            elif power[i] <= power[peaks[count - 1]]:
                continue
            peaks[count - 1] = i
    peaks = peaks[:count]
    return peaks, np.sqrt(np.abs(levels[peaks // step])), np.sqrt(np.abs(floors[peaks // step]))


@njit(cache=True)
def _align(band: Floats, peaks: Places, tall: NDArray[np.bool_], rate: float) -> Floats:
    """Time all beats by the same wave, the one that is largest in most of them, between samples."""
    reach, votes = int(0.7 * QRS_WIDTH * rate), 0
    for peak in peaks[tall]:
        near = band[max(0, peak - reach) : peak + reach + 1]
        votes += 1 if near.max() > -near.min() else -1
    sign = 1.0 if votes >= 0 else -1.0
    places = np.empty(peaks.size)
    for k, top in enumerate(peaks):
        for i in range(max(1, peaks[k] - reach), min(band.size - 1, peaks[k] + reach + 1)):
            if sign * band[i] > sign * band[top]:
                top = i
        bend = band[top - 1] - 2 * band[top] + band[top + 1]
        shift = 0.5 * (band[top - 1] - band[top + 1]) / bend if sign * bend < 0 else 0.0
        places[k] = top + min(0.5, max(-0.5, shift))
    return places


@njit(cache=True)
def _likeness(smooth: Floats, places: Floats, tall: NDArray[np.bool_], rate: float) -> Floats:
    """Each candidate's correlation with the usual beat, both without their slope."""
    points = 25
    ramp = np.linspace(-1, 1, points)
    ramp_size = (ramp * ramp).sum()
    shapes = np.empty((places.size, points))
    for k in range(places.size):
        mean = slope = size = 0.0
        for j in range(points):
            at = min(max(places[k] + ramp[j] * SHAPE_REACH * rate, 0.0), smooth.size - 1.001)
            i = int(at)
            shapes[k, j] = smooth[i] + (at - i) * (smooth[i + 1] - smooth[i])
            mean += shapes[k, j] / points
            slope += shapes[k, j] * ramp[j] / ramp_size
        for j in range(points):
            shapes[k, j] -= mean + slope * ramp[j]
            size += shapes[k, j] ** 2
        for j in range(points):
            shapes[k, j] /= np.sqrt(size) + 1e-300
    likeness, voters = np.zeros(places.size), tall
    for _ in range(2):  # the second round leaves out the beats of another shape
        usual = np.zeros(points)
        for k in range(places.size):
            for j in range(points):
                usual[j] += voters[k] * shapes[k, j]
        usual /= np.sqrt((usual * usual).sum()) + 1e-300
        for k in range(places.size):
            likeness[k] = 0.0
            for j in range(points):
                likeness[k] += shapes[k, j] * usual[j]
        voters = likeness > 0.8 * ALIKE
        voters &= tall
    return likeness


@njit(cache=True)
def _accept(times: Floats, height: Floats, merit: Floats) -> NDArray[np.bool_]:
    kept = np.zeros(times.size, np.bool_)
    for _ in range(times.size):
        best = int(merit.argmax())
        if merit[best] <= 0:
            break
        kept[best] = True
        for k in range(max(0, best - 5), min(times.size, best + 6)):
            after = times[k] - times[best]
            if abs(after) < REFRACTORY or (-P_REACH < after < T_REACH and height[k] < 0.45 * height[best]):
                merit[k] = 0.0
    return kept


@njit(cache=True)
def _without_intruders(kept: NDArray[np.bool_], peaks: Places, likeness: Floats) -> NDArray[np.bool_]:
    for _ in range(3):  # several intruders may share one interval
        beats = np.flatnonzero(kept)
        if beats.size < 5:
            break
        usual = _ranked((peaks[beats[1:]] - peaks[beats[:-1]]) * 1.0, 0.7)
        for k in range(1, beats.size - 1):
            before, here, after = beats[k - 1], beats[k], beats[k + 1]
            odd = likeness[here] < min(0.8, likeness[before], likeness[after])
            if odd and peaks[after] - peaks[before] < 1.25 * usual:
                kept[here] = False
    return kept
