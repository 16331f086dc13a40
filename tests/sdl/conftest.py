import os
import struct
import subprocess
import wave
import zlib
from array import array
from pathlib import Path

import pytest


class Shot:
    """A screenshot, which is a PNG file with 8 bits a channel."""

    def __init__(self, path):
        data, chunks, at = path.read_bytes(), {}, 8
        while at < len(data):
            size, name = struct.unpack_from(">I4s", data, at)
            chunks[name] = chunks.get(name, b"") + data[at + 8:at + 8 + size]
            at += size + 12
        self.size = w, h = struct.unpack_from(">II", chunks[b"IHDR"])
        self.is_indexed = b"PLTE" in chunks
        step = 1 if self.is_indexed else 3
        rows = self._unfilter(zlib.decompress(chunks[b"IDAT"]), w * step, step)
        self.indices = rows if self.is_indexed else None
        if self.is_indexed:
            palette = chunks[b"PLTE"]
            rows = [b"".join(palette[3 * i:3 * i + 3] for i in row) for row in rows]
        self.rows = [row.hex(" ", 3).split() for row in rows]
        assert len(self.rows) == h

    @staticmethod
    def _unfilter(data, size, step):
        rows, above = [], bytes(size)
        for start in range(0, len(data), size + 1):
            kind, row = data[start], bytearray(data[start + 1:start + 1 + size])
            for i in range(size if kind else 0):
                a, b, c = (row[i - step], above[i], above[i - step]) if i >= step else (
                    0, above[i], 0)
                nearest = kind == 4 and min(a, b, c, key=lambda v, p=a + b - c: abs(p - v))
                row[i] = (row[i] + (a, b, (a + b) // 2, nearest)[kind - 1]) % 256
            rows.append(above := bytes(row))
        return rows

    def share(self, colour, x, y, w, h):
        """How much of that rectangle has the colour."""
        return sum(row[x:x + w].count(colour) for row in self.rows[y:y + h]) / (w * h)


class Run:
    """kmsvga, headless, for a user whose home is `folder`. Lines of a replay end in ";"."""

    def __init__(self, folder, *command, replay=None, variables=None, wrapper=(), verb="run",
                 **settings):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        settings |= {"backend": "headless", "screenshot": "shot.png"}
        settings.setdefault("config", "/dev/null")
        if replay is not None:
            (folder / "replay").write_text("kmsvga replay 2\n" + replay.replace(";", "\n") + "\n")
            settings["replay"] = "replay"
        environment = {name: value for name, value in os.environ.items()
                       if not name.startswith(("KMSVGA_", "XDG_", "SDL_"))}
        environment |= {f"KMSVGA_{name.upper()}": str(value) for name, value in settings.items()}
        self.process = subprocess.Popen(
            [*wrapper, built("KMSVGA_PROGRAM"), verb, *command], cwd=folder, text=True,
            errors="replace", env=environment | {"HOME": str(folder)} | (variables or {}),
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def finish(self, status=0):
        try:
            output, self.errors = self.process.communicate(timeout=200)
        finally:
            self.process.kill()
        assert self.process.returncode == status, self.errors
        self.lines = output.splitlines()
        return self

    @property
    def shot(self):
        return Shot(self.folder / "shot.png")

    @property
    def left_channel(self):
        with wave.open(str(self.folder / "sound.wav")) as file:
            return array("h", file.readframes(file.getnframes()))[0::2]


def built(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set: it was not built, or this is not meson test")
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def start():
    return Run


@pytest.fixture
def run(tmp_path):
    def run(*command, status=0, **settings):
        return Run(tmp_path, *command, **settings).finish(status)
    return run


@pytest.fixture(scope="session")
def probe2():
    return built("KMSVGA_PROBE2")


@pytest.fixture(scope="session")
def probe1():
    return built("KMSVGA_PROBE1")
