"""Starts servers on loopback, for tests and benchmarks."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
BUG = "A bug: "
# Every server and export of every run shares this cache, and the user's own is left alone.
os.environ["LSQLAB_CACHE"] = str(ROOT / ".lsqlab_cache")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(holds, seconds=30):
    end = time.monotonic() + seconds
    while not (result := holds()):
        assert time.monotonic() < end, "it never came about"
        time.sleep(0.1)
    return result


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@dataclass
class Running:
    url: str
    port: int
    process: subprocess.Popen
    log: Path


@contextmanager
def running(*command, port=None, cwd=ROOT, bugs_expected=False):
    """Run a command in which PORT stands for a free port, until the block ends. A logged bug fails it."""
    port = port or free_port()
    with tempfile.NamedTemporaryFile() as log:
        words = [str(word).replace("PORT", str(port)) for word in command]
        process = subprocess.Popen(words, cwd=cwd, stdout=log, stderr=subprocess.STDOUT)
        try:
            for _ in range(1200):
                with (
                    suppress(OSError),
                    socket.create_connection(("::1" if "::1" in words else "127.0.0.1", port)),
                ):
                    break
                assert process.poll() is None, Path(log.name).read_text()
                time.sleep(0.1)
            yield Running(f"http://localhost:{port}/", port, process, Path(log.name))
            said = Path(log.name).read_text()
            assert bugs_expected or BUG not in said, said
        finally:
            if process.poll() is None:
                for each in [
                    psutil.Process(process.pid),
                    *psutil.Process(process.pid).children(recursive=True),
                ]:
                    with suppress(psutil.NoSuchProcess):
                        each.kill()
            process.wait()


def lsqlab_serve(*options, program=BIN / "lsqlab", **how):
    return running(program, "serve", "--no-open", "--port", "PORT", *options, **how)


def static_files(folder):
    return running(sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "PORT", cwd=folder)


def lsqlab(*arguments, bugs_expected=False, **options):
    done = subprocess.run([BIN / "lsqlab", *map(str, arguments)], capture_output=True, text=True, **options)
    assert bugs_expected or "Traceback" not in done.stderr, done.stderr
    return done
