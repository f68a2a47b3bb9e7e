"""A process that imports third-party packages once, and forks a fresh kernel for every run.

It is started as a script and imports nothing of restudy, so a kernel always loads the library as it is on
disk. It computes nothing in threads either: after one parallel call in the parent, a child would hang.

A kernel lives as long as the connection that asked for it, and the server as long as its standard input.
So whichever way the client ends, nothing is left running.
"""

import contextlib
import ctypes
import gc
import importlib
import json
import os
import select
import shutil
import signal
import socket
import sys
import traceback
from typing import Any, NoReturn

PR_SET_PDEATHSIG = 1
KERNEL_MODULES = ["ipykernel.kernelapp", "ipykernel.debugger", "matplotlib_inline.backend_inline"]


def main(folder: str, listener_fd: str, *modules: str) -> None:
    try:
        preload([*KERNEL_MODULES, *modules])
        serve(socket.socket(fileno=int(listener_fd)))
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def preload(modules: list[str]) -> None:
    gc.disable()
    for module in modules:
        # A package that is absent or broken is for the chapter that needs it to report.
        with contextlib.suppress(Exception):
            importlib.import_module(module)
    if "numba" in sys.modules:
        from numba.core.registry import cpu_target

        cpu_target.target_context.refresh()  # the slow part of a first call, and free of threads
    gc.freeze()  # or each child's collector would touch, and so copy, every page
    gc.enable()


def serve(listener: socket.socket) -> None:
    kernels: dict[socket.socket, int] = {}
    try:
        while True:
            watched: list[Any] = [sys.stdin, listener, *kernels]
            ready = select.select(watched, [], [], 0.1)[0]
            if sys.stdin in ready:
                return
            for connection in [each for each, pid in kernels.items() if each in ready or has_exited(pid)]:
                stop(kernels.pop(connection))
                connection.close()
            if listener in ready:
                connection = listener.accept()[0]
                with connection.makefile("rb") as stream:
                    request = stream.readline()
                if not request:
                    connection.close()
                elif pid := os.fork():
                    kernels[connection] = pid
                else:
                    become_kernel(json.loads(request), [listener, connection, *kernels])
    finally:
        for pid in kernels.values():
            stop(pid)


def has_exited(pid: int) -> bool:
    # Not reaped yet, so that its number cannot pass to another process before its group is killed.
    return os.waitid(os.P_PID, pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None


def stop(pid: int) -> None:
    for kill in (os.kill, os.killpg):
        with contextlib.suppress(ProcessLookupError):
            kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


def become_kernel(request: dict[str, Any], inherited: list[socket.socket]) -> NoReturn:
    try:
        os.setsid()
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        for each in inherited:
            each.close()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.chdir(request["cwd"])
        os.environ.update(request["env"])
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed()  # as in a new process; `random` reseeds itself on a fork
        if "numba" in sys.modules:
            sys.modules["numba"].config.reload_config()
        from ipykernel.kernelapp import IPKernelApp

        IPKernelApp.launch_instance(argv=request["arguments"])
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
