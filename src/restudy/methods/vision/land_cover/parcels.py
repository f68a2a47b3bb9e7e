"""Labelled polygons from GeoJSON, a GeoPackage or a zipped shapefile."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import shapely

from restudy.errors import InputError
from restudy.methods.vision.land_cover.rasters import Raster, geo_tools
from restudy.toolkit.files import MAX_FILE_BYTES, read_bytes, read_text
from restudy.toolkit.names import fold, usual_spellings

_USUAL_FIELDS = ("class", "label", "crop", "class_name", "crop_name", "landcover", "lulc_name", "class_id")
_Layer = tuple[Any, list[tuple[Any, dict[str, Any]]]]


class Parcels(NamedTuple):
    """Polygons in an image's coordinates, and the class of each."""

    shapes: list[Any]
    classes: list[str]


def read_parcels(path: Path, image: Raster, field: str) -> Parcels:
    """Read the polygons that have a class in ``field``, and move them to the image's coordinates."""
    if not image.crs:
        raise InputError(f"{image.name} is not georeferenced, so its labels must be a raster of its size.")
    with geo_tools():
        from rasterio.warp import transform_geom

        try:
            crs, rows = READERS[path.suffix.lower()](path)
            name = _class_field(path, list(dict.fromkeys(key for _, cells in rows for key in cells)), field)
            rows = [(shape, cells) for shape, cells in rows if shape and _text(cells.get(name))]
            moved = transform_geom(crs, image.crs, [shape for shape, _ in rows])
            shapes = list(map(shapely.geometry.shape, moved))
        except InputError:
            raise
        except Exception as error:  # four parsers and PROJ, each with errors of its own
            raise InputError(f"{path.name} cannot be read as parcels with coordinates ({error}).") from None
    classes = [_text(cells[name]) for _, cells in rows]
    usual = usual_spellings(classes)
    return Parcels(shapes, [usual[name] for name in classes])


def _text(value: Any) -> str:
    is_whole = isinstance(value, float) and value.is_integer()
    return "" if value is None else str(int(value) if is_whole else value).strip()


def _class_field(path: Path, fields: list[str], wanted: str) -> str:
    known = {fold(field): field for field in fields}
    for name in [wanted] if wanted else [*_USUAL_FIELDS, *fields[: len(fields) == 1]]:
        if fold(name) in known:
            return known[fold(name)]
    raise InputError(
        f"Say which field of {path.name} holds the class, as field. It has: {', '.join(fields)}."
    )


def _geojson(path: Path) -> _Layer:
    content = json.loads(read_text(path))
    crs = content["crs"]["properties"]["name"] if content.get("crs") else "EPSG:4326"
    if not crs.upper().startswith(("EPSG:", "URN:OGC:DEF:CRS:")):  # GDAL would open a path or an address
        raise ValueError(f"its crs {crs[:40]!r} is no EPSG code")
    return crs, [(feature["geometry"], feature["properties"] or {}) for feature in content["features"]]


def _geopackage(path: Path) -> _Layer:
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as database:
        database.row_factory = sqlite3.Row
        query = "SELECT * FROM gpkg_geometry_columns JOIN gpkg_spatial_ref_sys USING (srs_id)"
        layers = database.execute(query).fetchall()
        if len(layers) != 1:
            raise InputError(f"{path.name} has {len(layers)} layers of shapes. Export the one with parcels.")
        table = layers[0]["table_name"].replace('"', '""')
        rows = [dict(row) for row in database.execute(f'SELECT * FROM "{table}"')]
    blobs = [row.pop(layers[0]["column_name"]) for row in rows]
    # A header of eight bytes and an envelope, whose size the flags give, come before the geometry.
    shapes = [blob and shapely.from_wkb(blob[8 + (0, 32, 48, 48, 64)[blob[3] >> 1 & 7] :]) for blob in blobs]
    return _from_wkt(layers[0]["definition"]), list(zip(shapes, rows, strict=True))


def _zipped_shapefile(path: Path) -> _Layer:
    import shapefile

    with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
        members = [member for member in archive.infolist() if "__MACOSX" not in member.filename]
        if sum(member.file_size for member in members) > MAX_FILE_BYTES:
            raise InputError(
                f"{path.name} unpacks to over {MAX_FILE_BYTES // 10**6} MB. Clip it to the image."
            )
        suffixes = [Path(member.filename).suffix.lower() for member in members]
        if any(suffixes.count(suffix) != 1 for suffix in (".shp", ".dbf", ".prj")):
            raise InputError(f"{path.name} must hold one .shp file, with its .dbf and .prj.")
        parts = dict(zip(suffixes, map(archive.read, members), strict=True))
    encoding = parts.get(".cpg", b"latin-1").decode().strip()
    reader = shapefile.Reader(shp=io.BytesIO(parts[".shp"]), dbf=io.BytesIO(parts[".dbf"]), encoding=encoding)
    rows = [(row.shape.points and row.shape.__geo_interface__, row.record.as_dict()) for row in reader]
    return _from_wkt(parts[".prj"].decode()), rows


def _from_wkt(text: str) -> Any:
    from rasterio.crs import CRS

    return CRS.from_wkt(text)


READERS = {".geojson": _geojson, ".json": _geojson, ".gpkg": _geopackage, ".zip": _zipped_shapefile}
