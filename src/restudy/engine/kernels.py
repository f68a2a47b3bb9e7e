"""Kernel managers for papermill: forked from the warm server, or started the ordinary way."""

import os
import sys
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning import LocalProvisioner
from jupyter_core.utils import ensure_event_loop, run_sync

from restudy.engine.warm import ForkServer, kernel_environment

_LAUNCHER = [sys.executable, "-m", "ipykernel_launcher"]


class _WarmProvisioner(LocalProvisioner):
    server: ForkServer
    variables: dict[str, str]

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        self.process: Any = self.server.fork(cmd[len(_LAUNCHER) :], kwargs["cwd"], self.variables)
        return self.connection_info


class _PromptClient(AsyncKernelClient):
    async def wait_for_ready(self, timeout: float | None = None) -> None:
        # The parent's ends by waiting 0.2 s for stray messages, which papermill passes over anyway.
        for _ in range(round((timeout or 60) * 4)):
            self.kernel_info()
            if await self.shell_channel.socket.poll(250) and await self.iopub_channel.socket.poll(250):
                return
            if not await self.is_alive():
                raise RuntimeError("the kernel died as it started")
        raise RuntimeError("the kernel did not start in time")


class Kernel(AsyncKernelManager):
    """One run's kernel, always on this interpreter whatever kernels the user has registered."""

    def __init__(self, folder: Path, variables: dict[str, str], server: ForkServer | None, threads: int):
        super().__init__(connection_file=str(folder / "kernel.json"), client_factory=_PromptClient)
        self.context.setsockopt(zmq.RECONNECT_IVL, 10)
        self._launch = {"cwd": str(folder), "env": os.environ | kernel_environment(threads) | variables}
        self._clients: list[Any] = []
        self._kernel_spec = KernelSpec(argv=[*_LAUNCHER, "-f", "{connection_file}"], language="python")
        if server is not None:
            self.transport, self.ip, self.cache_ports = "ipc", str(folder / "ipc"), False
            self.provisioner = provisioner = _WarmProvisioner(kernel_spec=self._kernel_spec, parent=self)
            provisioner.server, provisioner.variables = server, variables

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        await super().start_kernel(**options | self._launch)

    def client(self, **options: Any) -> Any:
        self._clients.append(super().client(context=self.context, **options))
        return self._clients[-1]

    def kill(self) -> None:
        """End the kernel from any thread. papermill then finds it dead."""
        if process := getattr(self.provisioner, "process", None):
            process.kill()

    def close(self) -> None:
        """End the kernel, and free its sockets."""
        self.kill()
        if process := getattr(self.provisioner, "process", None):
            process.wait()
        for client in self._clients:
            client.stop_channels()
        run_sync(self.cleanup_resources)()
        ensure_event_loop().close()  # left to the collector, it may complain as Python exits
