"""Where public data lives, and on what terms."""

from pathlib import Path

from restudy.catalog.places import DATA
from restudy.catalog.schema import Entry


class Dataset(Entry):
    title: str
    credit: str
    licence: str
    #: The pinned address of the folder that holds the files.
    url: str
    #: Each file's path below that address, with its SHA-256.
    files: dict[str, str]

    @property
    def attribution(self) -> str:
        return " ".join(
            f"{part.rstrip('.')}." for part in (self.title, self.credit, f"Licence: {self.licence}")
        )


def dataset_file(name: str) -> Path:
    return DATA / "datasets" / f"{name}.yml"


def dataset_names() -> list[str]:
    return sorted(file.stem for file in (DATA / "datasets").glob("*.yml"))


def find_dataset(name: str) -> Dataset:
    return Dataset.read(dataset_file(name))
