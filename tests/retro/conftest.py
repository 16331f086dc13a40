import os
import struct
import subprocess
import wave
from array import array
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--kmsvga", help="the program")
    parser.addoption("--toy-core", help="toy_libretro.so")
    parser.addoption("--features", default="", help="those that were built, such as png,ini")


class Console:
    """Runs kmsvga retro headless, for a user whose home is the current folder."""

    def __init__(self, config):
        self.kmsvga = config.invocation_params.dir / config.getoption("kmsvga")
        self.toy_core = config.invocation_params.dir / config.getoption("toy_core")
        self._features = config.getoption("features").split(",")
        self.variables = {
            name: value for name, value in os.environ.items()
            if not name.startswith(("KMSVGA_", "XDG_"))
        } | {"HOME": os.getcwd(), "KMSVGA_CONFIG": "/dev/null", "KMSVGA_BACKEND": "headless",
             "KMSVGA_CORES": str(self.toy_core.parent)}

    def need(self, feature):
        if feature not in self._features:
            pytest.skip(f"built without {feature}")

    def run(self, *arguments, replay=None, status=0, **settings):
        if replay is None:
            settings.setdefault("frames", 3)
        else:
            Path("test.replay").write_text("kmsvga replay 2\n" + replay.replace(";", "\n") + "\n")
            settings["replay"] = "test.replay"
        variables = {f"KMSVGA_{name.upper()}": str(value) for name, value in settings.items()}
        result = subprocess.run([self.kmsvga, "retro", *arguments], text=True, capture_output=True,
                                env=self.variables | variables, timeout=120)
        assert result.returncode == status, result.stderr
        return result

    def report(self, *arguments, **settings):
        """Returns what the toy core says of itself at the end."""
        last_line = self.run(*arguments, **settings).stdout.splitlines()[-1]
        return dict(pair.split("=") for pair in last_line.split(","))

    def toy(self, words, *arguments, **settings):
        Path("game.toy").write_text(words)
        return self.report(*arguments, "toy", "game.toy", **settings)

    def refusal(self, *arguments, **settings):
        return self.run(*arguments, status=1, **settings).stderr

    def screenshot(self):
        self.need("png")
        return {"screenshot": "shot.png"}

    def picture(self):
        """The screenshot, as rows of colours such as "ff0000"."""
        for name in "shot.raw", "shot.hex":
            subprocess.run([self.kmsvga, "convert", "shot.png", name], check=True)
        w, h = struct.unpack_from(">II", Path("shot.png").read_bytes(), 16)
        colours = Path("shot.hex").read_text().split()
        pixels = [colours[index] for index in Path("shot.raw").read_bytes()]
        return [pixels[y * w:(y + 1) * w] for y in range(h)]

    def sound(self):
        with wave.open("sound.wav") as file:
            samples = array("h", file.readframes(file.getnframes()))
        return samples[0::2], samples[1::2]

    @staticmethod
    def saves(game="game.toy"):
        return Path(".local/state/kmsvga/retro") / game


@pytest.fixture
def console(pytestconfig, tmp_path, monkeypatch):
    if not pytestconfig.getoption("kmsvga"):
        pytest.skip("run these through meson test")
    monkeypatch.chdir(tmp_path)
    return Console(pytestconfig)
