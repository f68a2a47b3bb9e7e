"""Run folders. One appears whole or not at all, and never replaces a file that restudy did not write."""

import glob
import hashlib
import shutil
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from restudy.catalog.hashes import hash_path
from restudy.catalog.records import RECORD_FILE, Record
from restudy.engine.runs import Request
from restudy.errors import InputError


def checksums(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}


def require_replaceable(folder: Path, request: Request) -> None:
    """Refuse a folder that holds anything but an earlier run's files, as that run left them."""
    existing = next(path for path in [folder, *folder.absolute().parents] if path.exists())
    if not existing.is_dir():
        raise InputError(f"{existing} is a file. Give --out a folder that is new or empty.")
    if existing != folder:
        return
    for name in request.inputs:
        if Path(request.parameters[name]).resolve().is_relative_to(folder.resolve()):
            raise InputError(
                f"{folder} holds this run's own {name}, which would be lost. Choose another --out."
            )
    written = _written(folder)
    for path in folder.iterdir():
        if not (path.is_file() and written.get(path.name) == hash_path(path)):
            raise InputError(
                f"{folder} holds {path.name}, which restudy did not write or which has been changed since. "
                "Choose another --out, or move it away."
            )


def holds_run(folder: Path, request: Request) -> bool:
    """Tell whether a folder holds this very run, whole."""
    with suppress(InputError):
        is_this_run = Record.read(folder).provenance.get("fingerprint") == request.fingerprint
        return is_this_run and all(hash_path(folder / name) == sha for name, sha in _written(folder).items())
    return False


def write_run(folder: Path, request: Request, files: Mapping[str, bytes], *, replace: bool = True) -> None:
    """Write a run's files beside the folder, then move them into its place in one step.

    Without ``replace``, a folder that another run has taken meanwhile raises ``FileExistsError``.
    """
    record = Record.model_validate_json(files[RECORD_FILE])
    record.provenance["fingerprint"] = request.fingerprint if request.is_current() else ""
    record.provenance["files"] = checksums({name: files[name] for name in files if name != RECORD_FILE})
    target = folder.resolve()
    staged, old = _staging_place(target), _staging_place(target)
    try:
        staged.mkdir(parents=True)
        for name, content in {**files, RECORD_FILE: record.to_json().encode()}.items():
            (staged / name).write_bytes(content)
        if replace and target.exists():
            require_replaceable(folder, request)
            if target == Path.cwd():  # a folder that the user's shell stands in has to stay
                _move_files(staged, target)
                return
            target.rename(old)
        staged.rename(target)
    except OSError as error:
        if not replace and target.exists():
            raise FileExistsError(folder) from None
        raise InputError(f"Cannot write {folder}: {error.strerror}. Choose another --out.") from None
    finally:
        for leftover in (staged, old):
            shutil.rmtree(leftover, ignore_errors=True)
    remove_abandoned(target.parent, glob.escape(target.name))


def remove_run(folder: Path, request: Request) -> None:
    """Remove an outdated run, so that it cannot pass for the new one if that fails."""
    if folder.exists():
        require_replaceable(folder, request)
        shutil.rmtree(folder.rename(_staging_place(folder)))


def remove_abandoned(parent: Path, name_pattern: str) -> None:
    """Remove what a killed process had staged."""
    for leftover in parent.glob(f".{name_pattern}.{'[0-9a-f]' * 32}.partial"):
        shutil.rmtree(leftover, ignore_errors=True)


def _staging_place(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.{uuid.uuid4().hex}.partial")


def _move_files(staged: Path, target: Path) -> None:
    # The record goes first and comes last, so that the folder never passes for a whole run meanwhile.
    for file in sorted(target.iterdir(), key=lambda file: file.name != RECORD_FILE):
        file.unlink()
    for file in sorted(staged.iterdir(), key=lambda file: file.name == RECORD_FILE):
        file.rename(target / file.name)


def _written(folder: Path) -> dict[str, str]:
    with suppress(InputError, KeyError):
        return Record.read(folder).provenance["files"] | {RECORD_FILE: hash_path(folder / RECORD_FILE)}
    return {}
