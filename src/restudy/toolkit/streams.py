"""One way to run a detector, whether its input is a whole recording or arrives in pieces."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

__all__ = ["Detector", "chunks_of", "detect"]

Chunk = TypeVar("Chunk", contravariant=True)
Found = TypeVar("Found", covariant=True)


class Detector(Protocol[Chunk, Found]):
    """Something that is fed a stream and answers as it goes.

    An answer is final: later chunks never change it. Where the stream was cut makes no difference to
    the answers. A detector serves one stream.
    """

    def feed(self, chunk: Chunk, /) -> Sequence[Found]:
        """Take the next piece, and return what is now settled."""

    def finish(self) -> Sequence[Found]:
        """Return what was still open when the stream ended."""


def detect(detector: Detector[Chunk, Found], chunks: Iterable[Chunk]) -> Iterator[Found]:
    """Yield a detector's answers as soon as they are settled."""
    for chunk in chunks:
        yield from detector.feed(chunk)
    yield from detector.finish()


def chunks_of(rows: Any, size: int) -> Iterator[Any]:
    """Cut an array or a table into consecutive pieces of ``size`` rows.

    >>> list(chunks_of([1, 2, 3], 2))
    [[1, 2], [3]]
    """
    return (rows[start : start + size] for start in range(0, len(rows), size))
