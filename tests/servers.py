"""Starts servers on loopback, for tests and benchmarks."""

import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@dataclass
class Running:
    url: str
    port: int
    process: subprocess.Popen
    log: Path


@contextmanager
def running(*command, port=None, cwd=ROOT):
    """Run a command in which PORT stands for a free port, until the block ends."""
    import psutil

    port = port or free_port()
    with tempfile.NamedTemporaryFile() as log:
        words = [str(word).replace("PORT", str(port)) for word in command]
        process = subprocess.Popen(words, cwd=cwd, stdout=log, stderr=subprocess.STDOUT)
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                assert process.poll() is None, Path(log.name).read_text()
                time.sleep(0.1)
            yield Running(f"http://localhost:{port}/", port, process, Path(log.name))
        finally:
            if process.poll() is None:
                for each in [
                    psutil.Process(process.pid),
                    *psutil.Process(process.pid).children(recursive=True),
                ]:
                    each.kill()
            process.wait()


def lsqlab_serve(*options, port=None):
    return running(BIN / "lsqlab", "serve", "--no-open", "--port", "PORT", *options, port=port)


def static_files(folder):
    return running(sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "PORT", cwd=folder)


def lsqlab(*arguments, **options):
    return subprocess.run([BIN / "lsqlab", *map(str, arguments)], capture_output=True, text=True, **options)
