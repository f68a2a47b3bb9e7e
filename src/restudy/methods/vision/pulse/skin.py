"""Which pixels of a face are skin, and their colour."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

#: Brightness, and blue and red difference at half size.
Planes = list[NDArray[np.uint8]]
_BLUE, _RED = slice(77, 128), slice(133, 174)  # Chai and Ngan's limits, fitted to none of our videos
_DEVIATIONS = 3
_LEAST_SKIN = 0.25
_TO_RGB = np.array([[1.1644, 0, 1.5960], [1.1644, -0.3918, -0.8130], [1.1644, 2.0172, 0]])
_BLACK = np.array([16, 128, 128])


class Skin:
    """One face's skin colours: those that the ``rule`` accepts, less any that lie far from their mean.

    The rule is ``thresholds``, or ``svm`` for a one-class support vector machine fitted to the forehead.
    """

    def __init__(self, face: Planes, rule: str) -> None:
        luma, blue, red = face[0][::2, ::2], face[1], face[2]
        self._accepts = np.zeros((256, 256), np.bool_)
        if rule == "svm":
            self._accepts = _like_the_forehead(blue, red)
        else:
            self._accepts[_BLUE, _RED] = True
        accepted = self._accepts[blue, red]
        quarter = len(accepted) // 4
        #: Whether enough of the face's middle has the colour of skin.
        self.is_found = accepted[quarter:-quarter, quarter:-quarter].mean() >= _LEAST_SKIN
        if self.is_found:
            near = [
                abs(np.arange(256) - plane[accepted].mean())
                <= _DEVIATIONS * max(plane[accepted].std(), least)
                for plane, least in ((luma, 12), (blue, 3), (red, 3))
            ]
            self._bright, self._accepts = near[0], self._accepts & np.outer(near[1], near[2])

    def sums(self, face: Planes) -> NDArray[np.float64]:
        """Return the sums over the skin of all products of 1, Y, Cb and Cr. The first is the pixel count."""
        return _sum_skin(face[0], face[1], face[2], self._bright, self._accepts)

    def mask(self, face: Planes) -> NDArray[np.bool_]:
        """Tell the skin pixels, at half size."""
        return self._bright[face[0][::2, ::2]] & self._accepts[face[1], face[2]]


def rgb_moments(sums: NDArray) -> tuple[NDArray, NDArray]:
    """Turn one or many results of :meth:`Skin.sums` into the mean and covariance of red, green and blue."""
    moments = sums / sums[..., :1, :1]
    mean = moments[..., 0, 1:]
    covariance = moments[..., 1:, 1:] - mean[..., None] * mean[..., None, :]
    return np.maximum((mean - _BLACK) @ _TO_RGB.T, 1), _TO_RGB @ covariance @ _TO_RGB.T


def _like_the_forehead(blue: NDArray, red: NDArray) -> NDArray[np.bool_]:
    from sklearn.svm import OneClassSVM

    height, width = blue.shape
    forehead = np.dstack([blue, red])[height // 10 : height // 4, width // 3 : -width // 3].reshape(-1, 2)
    machine = OneClassSVM(nu=0.05, gamma=0.005).fit(forehead)
    # The forehead is smoother than the rest of the face, so its boundary is let out a little.
    scores = machine.score_samples(np.indices((256, 256)).reshape(2, -1).T)
    return (scores > 0.8 * machine.offset_).reshape(256, 256)


@njit(cache=True)
def _sum_skin(luma: NDArray, blue: NDArray, red: NDArray, bright: NDArray, accepts: NDArray) -> NDArray:
    n = y = b = r = yy = yb = yr = bb = br = rr = 0
    for row in range(blue.shape[0]):
        for column in range(blue.shape[1]):
            top, left = 2 * row, 2 * column
            cb, cr = np.int64(blue[row, column]), np.int64(red[row, column])
            if accepts[cb, cr] and bright[luma[top, left]]:
                four = np.int64(luma[top, left]) + np.int64(luma[top, left + 1])
                four += np.int64(luma[top + 1, left]) + np.int64(luma[top + 1, left + 1])
                n, y, b, r = n + 1, y + four, b + cb, r + cr  # type: ignore[assignment]
                yy, yb, yr = yy + four * four, yb + four * cb, yr + four * cr  # type: ignore[assignment]
                bb, br, rr = bb + cb * cb, br + cb * cr, rr + cr * cr  # type: ignore[assignment]
    sums = [n, y / 4, b, r, y / 4, yy / 16, yb / 4, yr / 4, b, yb / 4, bb, br, r, yr / 4, br, rr]
    return np.array(sums).reshape(4, 4)
