from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from torch.utils.flop_counter import FlopCounterMode

from restudy import InputError
from restudy.methods.vision import cross_stage as csp
from restudy.methods.vision.cross_stage.training import hold_out

DESIGNS = st.builds(
    csp.Design,
    widths=st.tuples(*[st.integers(2, 12).map(lambda half: 2 * half)] * 2),
    depths=st.tuples(*[st.integers(1, 3)] * 2),
    block=st.sampled_from(["residual", "resnext", "dense"]),
    cross_stage=st.booleans(),
    transitions=st.tuples(st.booleans(), st.booleans()),
    full_first_stage=st.booleans(),
)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(DESIGNS, st.integers(5, 12))
def test_counts_are_torchs_and_folding_changes_no_output(design, side):
    network, picture = csp.build(design, 3), torch.randn(4, 3, side, 9)
    network(picture)  # gives batch norm statistics to fold
    with FlopCounterMode(display=False) as counter:
        expected = network.eval()(picture[:1])
    costs = csp.count_costs(design, (3, side, 9))
    assert costs.operations == counter.get_total_flops()
    assert costs.weights == sum(weight.numel() for weight in network.parameters() if weight.ndim > 1)
    torch.testing.assert_close(csp.for_inference(network)(picture[:1]), expected, atol=1e-4, rtol=1e-4)


def test_traffic_and_peak_by_hand():
    # Maps of 16, 32, 16, 8 and 16 numbers; an addition holds its two inputs and its result.
    costs = csp.count_costs(csp.Design((4,), (1,), classes=3), (1, 4, 4))
    assert costs[2:] == (48 + 48 + 24 + 24 + 7, 48, 48)


def test_the_narrowed_control_costs_what_the_twin_does():
    design, shape = csp.Design(), (1, 28, 28)
    twin, control = (
        csp.count_costs(d, shape) for d in (replace(design, cross_stage=True), csp.narrowed(design, shape))
    )
    assert control.operations == pytest.approx(twin.operations, rel=0.05)


def test_a_twin_learns_shapes_and_is_saved_whole(tmp_path):
    csp.write_example(tmp_path)
    train, test = hold_out(csp.read_labelled(tmp_path / "shapes", 12), rng=0)
    model = csp.fit_pictures(csp.Design((8, 16), (1, 1), cross_stage=True), train, rng=0)
    model.save(tmp_path / "model.json")
    labels = csp.PictureModel.load(tmp_path).label(test)
    assert labels.equals(model.label(test))
    assert np.mean(labels["class"] == test.classes) > 0.8


def test_every_way_to_store_a_picture_gives_the_same_pixels(tmp_path):
    grey = np.random.default_rng(0).integers(0, 256, (6, 6), np.uint8)
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.fromarray(grey).convert("RGBA").save(tmp_path / "a.PNG")
    Image.fromarray(np.rot90(grey)).save(tmp_path / "b.png", exif=turned)
    Image.fromarray(grey.astype(np.uint16) * 257).save(tmp_path / "c.tif")
    np.savez(tmp_path / "d.npz", X=grey[None, None] / 255)
    np.savez(tmp_path / "e.npz", images=grey[None, ..., None].repeat(3, -1))
    for file in tmp_path.iterdir():
        np.testing.assert_array_equal(csp.read_pictures(file, 6).pixels, grey[None, None], err_msg=file.name)


def test_unfit_input_is_refused_by_its_cause(tmp_path):
    with pytest.raises(InputError, match="must be even"):
        csp.Design((15, 32, 64))
    csp.write_example(tmp_path)
    shapes = tmp_path / "shapes"
    (shapes / "star").mkdir()
    for name in ("1.png", "copy.png"):
        Image.new("L", (9, 9)).save(shapes / "star" / name)
    with pytest.raises(InputError, match="'star' has one picture"):
        csp.read_labelled(shapes, 8)
    (shapes / "star" / "cut.png").write_bytes((shapes / "bar" / "0.png").read_bytes()[:200])
    with pytest.raises(InputError, match=r"cut\.png is not a whole picture"):
        csp.read_labelled(shapes, 8)
    with pytest.raises(InputError, match="two or more classes"):
        csp.read_labelled(tmp_path / "new", 8)
