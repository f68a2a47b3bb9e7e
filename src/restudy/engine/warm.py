"""The client's end of the fork server. It imports little, so the server can start while papermill loads."""

import json
import os
import select
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

AVAILABLE = sys.platform == "linux"
_THREAD_VARIABLES = ("OMP", "OPENBLAS", "MKL", "NUMBA", "NUMEXPR")
# A socket's path may hold 107 bytes, and a run's own part of it takes about 45.
_LONGEST_TEMP_FOLDER = 60


def kernel_environment(threads: int) -> dict[str, str]:
    """Return the variables that must be set before a kernel's interpreter starts."""
    return {f"{name}_NUM_THREADS": str(threads) for name in _THREAD_VARIABLES} | {
        # Threads that spin while they wait made runs over ten times slower on a busy machine.
        "OMP_WAIT_POLICY": "PASSIVE",
        "OPENBLAS_THREAD_TIMEOUT": "4",
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "module://matplotlib_inline.backend_inline",
        "PYDEVD_DISABLE_FILE_VALIDATION": "1",
    }


class WarmProcess:
    """A forked kernel, with the part of ``subprocess.Popen`` that jupyter_client calls."""

    stdin = stdout = stderr = None

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection

    def poll(self) -> int | None:
        return self.wait(0)

    def wait(self, timeout: float | None = None) -> int | None:
        """The server closes the connection once the kernel and all its children are gone."""
        return 0 if select.select([self._connection], [], [], timeout)[0] else None

    def kill(self) -> None:
        with suppress(OSError):
            self._connection.shutdown(socket.SHUT_WR)

    def __del__(self) -> None:
        self._connection.close()


class ForkServer:
    """A running fork server, with a private folder that goes when it does."""

    def __init__(self, preload: Iterable[str], threads: int) -> None:
        too_long = len(os.fsencode(tempfile.gettempdir())) > _LONGEST_TEMP_FOLDER
        self.folder = Path(tempfile.mkdtemp(prefix="restudy-", dir="/tmp" if too_long else None))
        self._address = str(self.folder / "server")
        script = Path(__file__).with_name("forkserver.py")
        with socket.socket(socket.AF_UNIX) as listener, (self.folder / "log").open("wb") as log:
            listener.bind(self._address)
            listener.listen(1024)
            self._process = subprocess.Popen(
                [sys.executable, "-P", script, self.folder, str(listener.fileno()), *preload],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env=os.environ | kernel_environment(threads),
                pass_fds=[listener.fileno()],
                start_new_session=True,  # Ctrl-C is for the client, which then closes the server
            )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def fork(self, arguments: list[str], cwd: str, env: Mapping[str, str]) -> WarmProcess:
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(self._address)
        connection.sendall(json.dumps({"arguments": arguments, "cwd": cwd, "env": env}).encode() + b"\n")
        return WarmProcess(connection)

    def close(self) -> None:
        self._process.communicate()
        shutil.rmtree(self.folder, ignore_errors=True)
