import json
import sqlite3
import struct
import zipfile

import numpy as np
import pytest
import rasterio
import shapefile
import shapely
import spyndex
from hypothesis import given, settings
from hypothesis import strategies as st
from rasterio.warp import transform_geom
from sklearn import metrics

from restudy import InputError
from restudy.methods.vision import land_cover as land
from restudy.methods.vision.land_cover import labels, rasters
from restudy.methods.vision.land_cover.scenes import BANDS

IMAGE, COVER = land.simulate_scene(40, rng=3)
IMAGE = np.round(IMAGE.astype(float), 4)
CRS = rasterio.CRS.from_epsg(32633)
GRID = rasterio.Affine(10, 0, 465_000, 0, -10, 5_080_000)
FIELDS = {"Wheat": (465_000, 5_079_900, 465_100, 5_080_000), "Maïs": (465_200, 5_079_600, 465_400, 5_079_800)}


def geotiff(path, values, names=None, transform=GRID, **options):
    bands = np.moveaxis(np.atleast_3d(values), -1, 0)
    with rasterio.open(
        path, "w", "GTiff", 40, 40, len(bands), CRS, transform, bands.dtype, **options
    ) as file:
        file.write(bands)
        file.descriptions = names or file.descriptions
    return path


@pytest.fixture(scope="module")
def model():
    samples = land.labelled_pixels(land.Scene(land.Raster(IMAGE)), land.Labels(land.Raster(COVER)), rng=0)
    return land.fit_map_model(samples, "logistic", rng=0)


def test_indices_are_spyndexs():
    bands = {"B": IMAGE[..., 1], "R": IMAGE[..., 3], "N": IMAGE[..., 7], "g": 2.5, "C1": 6, "C2": 7.5}
    oracle = [
        spyndex.computeIndex(name, bands | {"L": L}) for name, L in [("NDVI", 0), ("EVI", 1), ("SAVI", 0.5)]
    ]
    np.testing.assert_allclose(land.vegetation_indices(IMAGE, BANDS), np.stack(oracle, -1), atol=1e-9)


def test_every_way_to_store_an_image_gives_one_map_on_its_grid(model, tmp_path, monkeypatch):
    expected = land.classify(land.Scene(land.Raster(IMAGE)), model)
    assert np.mean(expected == COVER) > 0.75
    monkeypatch.setattr(rasters, "_STRIP_PIXELS", 7 * 40)
    counts = np.round(IMAGE * 10_000).astype(np.uint16)
    np.save(tmp_path / "first.npy", np.moveaxis(counts, -1, 0))
    names = [band.replace("B0", "b") for band in BANDS[::-1]]
    scenes = [
        land.open_scene(tmp_path / "first.npy"),
        land.open_scene(geotiff(tmp_path / "raw.tif", counts + 1000), offset=1000),
        land.open_scene(geotiff(tmp_path / "named.TIFF", counts[..., ::-1], names)),
    ]
    for scene in scenes:
        np.testing.assert_array_equal(land.classify(scene, model), expected)
    land.write_map(tmp_path / "map.tif", expected, scene.image)
    with rasterio.open(tmp_path / "map.tif") as file:
        assert (file.crs, file.transform, file.read(1).tolist()) == (CRS, GRID, expected.tolist())


def test_clouds_and_missing_pixels_stay_unmapped_and_a_clouded_date_is_passed_over(model, tmp_path):
    image, masks = IMAGE.copy(), np.zeros((2, 40, 40), np.uint8)
    image[0], image[1, :, 4], masks[0], masks[1, 2] = 0, np.nan, 1, 1
    np.save(tmp_path / "dates.npy", [IMAGE + 0.5, image])
    np.save(tmp_path / "masks.npy", masks)
    codes = land.classify(land.open_scene(tmp_path / "dates.npy", tmp_path / "masks.npy"), model)
    assert not codes[:3].any()
    np.testing.assert_array_equal(codes[3:], land.classify(land.Scene(land.Raster(IMAGE)), model)[3:])


def write_parcels(path):
    boxes = {name: shapely.box(*bounds, ccw=False) for name, bounds in FIELDS.items()}
    if path.suffix == ".geojson":
        moved = {name: transform_geom(CRS, "EPSG:4326", box) for name, box in boxes.items()}
        rows = [{"geometry": box, "properties": {"Crop": name, "id": 1}} for name, box in moved.items()]
        path.write_text(json.dumps({"features": [*rows, {"geometry": None, "properties": None}]}))
    elif path.suffix == ".gpkg":
        with sqlite3.connect(path) as database:
            database.execute("CREATE TABLE gpkg_spatial_ref_sys AS SELECT 1 srs_id, ? definition", [CRS.wkt])
            database.execute(
                "CREATE TABLE gpkg_geometry_columns AS SELECT 1 srs_id, 'a b' table_name, 'g' column_name"
            )
            database.execute("CREATE TABLE 'a b' (g, use)")
            header = b"GP\0\3" + struct.pack("<i4d", 1, 0, 0, 0, 0)
            database.executemany(
                "INSERT INTO 'a b' VALUES (?, ?)", [(header + b.wkb, n) for n, b in boxes.items()]
            )
    else:
        with shapefile.Writer(path.with_suffix("")) as writer:
            writer.field("crop", "C")
            for name, box in boxes.items():
                writer.shape(box)
                writer.record(name)
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("p.prj", CRS.wkt)
            archive.writestr("p.cpg", "UTF-8")
            for suffix in (".shp", ".dbf"):
                archive.write(path.with_suffix(suffix), "p" + suffix)
    return path


@pytest.mark.parametrize("suffix", [".geojson", ".gpkg", ".zip"])
def test_parcels_label_their_pixels_and_stay_whole_in_a_fold(suffix, tmp_path, monkeypatch):
    monkeypatch.setattr(rasters, "_STRIP_PIXELS", 7 * 40)
    scene = land.open_scene(geotiff(tmp_path / "image.tif", IMAGE))
    known = land.read_labels(write_parcels(tmp_path / f"parcels{suffix}"), scene.image)
    samples = land.labelled_pixels(scene, known, rng=0)
    assert samples.classes.tolist() == ["Wheat"] * 100 + ["Maïs"] * 400
    np.testing.assert_allclose(samples.pixels[100:], IMAGE[20:, 20:].reshape(-1, 13))
    assert sorted(len(fold.test) for fold in land.spatial_folds(samples, rng=0)) == [100, 400]
    (tmp_path / f"parcels{suffix}").write_text("{}")
    with pytest.raises(InputError, match="cannot be read"):
        land.read_labels(tmp_path / f"parcels{suffix}", scene.image)


def test_a_large_labelled_area_is_sampled_evenly(monkeypatch):
    monkeypatch.setattr(rasters, "_STRIP_PIXELS", 40)
    monkeypatch.setattr(labels, "MAX_SAMPLES", 400)
    samples = land.labelled_pixels(land.Scene(land.Raster(IMAGE)), land.Labels(land.Raster(COVER)), rng=0)
    assert len(samples.pixels) == 400
    assert samples.places[:, 0].mean() == pytest.approx(19.5, abs=2)


def test_unfit_inputs_are_refused_by_their_cause(model, tmp_path):
    scene = land.open_scene(geotiff(tmp_path / "image.tif", IMAGE))
    shifted = geotiff(tmp_path / "shifted.tif", COVER, transform=GRID @ rasterio.Affine.translation(1, 0))
    (tmp_path / "cut.tif").write_bytes((tmp_path / "image.tif").read_bytes()[:9000])
    (tmp_path / "other.tif").write_text('<VRTDataset rasterXSize="1" rasterYSize="1"/>')
    np.save(tmp_path / "objects.npy", np.array([[{}]]))
    refusals = [
        ("3 band", lambda: land.Scene(land.Raster(IMAGE[..., :3]))),
        ("not on the grid", lambda: land.read_labels(shifted, scene.image)),
        ("whole GeoTIFF", lambda: land.classify(land.open_scene(tmp_path / "cut.tif"), model)),
        ("whole GeoTIFF", lambda: land.open_scene(tmp_path / "other.tif")),
        ("whole .npy", lambda: land.open_scene(tmp_path / "objects.npy")),
        ("lacks bands.*B10", lambda: land.classify(land.Scene(land.Raster(IMAGE[..., :12])), model)),
        (
            "unlabelled to -1",
            lambda: land.labelled_pixels(scene, land.Labels(land.Raster(COVER == 3)), rng=0),
        ),
    ]
    for message, attempt in refusals:
        with pytest.raises(InputError, match=message):
            attempt()


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1))
def test_f1_is_scikit_learns(rows):
    true, predicted, blocks = np.array(rows).T
    oracle = metrics.f1_score(true, predicted, labels=np.unique(true), average="macro", zero_division=0)
    assert land.f1_score(true, predicted, blocks, rng=0).value == pytest.approx(oracle)
