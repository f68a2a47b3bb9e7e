import base64
import io
import re

import av
import numpy as np
import pytest
import soundfile

from restudy.study import media


@pytest.fixture
def shown(monkeypatch):
    pages = []
    monkeypatch.setattr(media, "show", lambda html, text: pages.append(html))
    return pages


def embedded(html):
    return io.BytesIO(base64.b64decode(re.search(r'src="[^,]*,([^"]*)', html)[1]))


def test_a_sound_keeps_its_pitch_and_its_caption_stays_text(shown):
    media.show_audio(1e-3 * np.sin(2 * np.pi * 440 * np.arange(8000) / 4000), 4000, '"><b>')
    sound, rate = soundfile.read(embedded(shown[0]))
    assert np.abs(np.fft.rfft(sound)).argmax() * rate / len(sound) == pytest.approx(440, abs=1)
    assert 0.7 < sound.max() < 1
    assert "<b>" not in shown[0]


def test_a_clip_keeps_its_colours_and_length(shown):
    media.show_clip([np.full((721, 1281, 3), (200, 30, 30), np.uint8)] * 5, 12.5, "Red", "")
    frames = list(av.open(embedded(shown[0])).decode(video=0))
    assert (len(frames), frames[0].width, frames[-1].time) == (5, 640, pytest.approx(4 / 12.5))
    np.testing.assert_allclose(frames[0].to_ndarray(format="rgb24")[9, 9], (200, 30, 30), atol=6)
