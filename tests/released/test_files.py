"""The programs open what 0.1.0 stored, whole and without a word. README.md describes the files."""

import json
import os
import shutil
import subprocess
import sys
import time
import wave
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1] / "support"))
from desktop import desktop, have_desktop, running  # noqa: E402

if "BUILD" not in os.environ:
    pytest.skip("run these through meson test", allow_module_level=True)

BUILD = Path(os.environ["BUILD"])
KMSVGA, APHELION = BUILD / "tools/kmsvga", BUILD / "examples/games/bin/aphelion"
RELEASED = Path(__file__).parent / "0.1.0"
SETTINGS = Path("config/kmsvga/kmsvga.ini")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A copy of the files, in which kmsvga.ini is out of the way until a test asks for it."""
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    SETTINGS.unlink()


def environment(**settings):
    settings = {"backend": "headless", "config": "/dev/null", "cores": BUILD / "tests/retro",
                **settings}
    return {"PATH": os.environ["PATH"], "HOME": os.getcwd(),
            "XDG_CONFIG_HOME": f"{os.getcwd()}/config", "XDG_STATE_HOME": f"{os.getcwd()}/state",
            **{f"KMSVGA_{name.upper()}": str(value) for name, value in settings.items()}}


def run(*command, **settings):
    result = subprocess.run(command, env=environment(**settings), capture_output=True, text=True,
                            timeout=120)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def picture(name):
    """Its indices and its palette."""
    parts = [Path(f"{name}.raw"), Path(f"{name}.hex")]
    for part in parts:
        run(KMSVGA, "convert", name, part)
    return [part.read_bytes() for part in parts]


def stored(name):
    return next(Path("state").rglob(name)).read_bytes()


def test_a_replay_brings_its_seed_its_save_and_every_tick():
    shutil.rmtree("state")
    run(APHELION, replay="aphelion.replay", record="again.replay", screenshot="shot.png")
    assert picture("shot.png") == picture("replay.png")
    assert (sorted(Path("again.replay").read_text().splitlines()[1:])
            == sorted(Path("aphelion.replay").read_text().splitlines()[1:]))


def test_the_high_scores_show():
    run(APHELION, frames=2200, screenshot="shot.png")
    assert picture("shot.png") == picture("scores.png")


def test_the_settings_hold():
    shutil.copy(RELEASED / SETTINGS, SETTINGS)
    run(BUILD / "examples/sound", record="run.replay", wav="run.wav")
    assert json.loads(Path("the stats.json").read_text())["ticks"] == 5
    assert "seed 77" in Path("run.replay").read_text().splitlines()
    with wave.open("run.wav") as sound:
        assert set(sound.readframes(sound.getnframes())) == {0}

    for folder, title in ("my games", "Alpha"), ("more", "Omega"):
        Path(folder).mkdir()
        Path(folder, f"{title}.ini").write_text("command = true\n")
    listing = run(KMSVGA, "launch", "--list")
    assert "Alpha" in listing and "Omega" in listing


def test_a_cores_options_hold():
    shutil.copy("game.toy", "other.toy")
    assert "speed=slow" in run(KMSVGA, "retro", "toy", "other.toy", frames=3)
    assert "speed=very fast" in run(KMSVGA, "retro", "toy", "game.toy", frames=3)


def test_the_battery_and_the_clock_go_on():
    assert "starts=2,score=5" in run(KMSVGA, "retro", "toy", "game.toy", frames=3)
    assert stored("toy.rtc") == b"\2\0\0\0"
    assert stored("before-state.srm")[:2] == b"\1\3"


def test_the_battery_goes_on_under_another_name():
    Path("game.toy").rename("renamed.toy")
    assert "starts=2,score=5" in run(KMSVGA, "retro", "toy", "renamed.toy", frames=3)


def test_the_state_loads():
    """Only a real key loads a state from the disk: a replay brings its own."""
    if os.environ["WINDOW"] != "true" or not have_desktop():
        pytest.skip("it needs a window, Xvfb and xdotool")
    with desktop() as display:
        variables = environment(backend="window", sound_device="none")
        variables["DISPLAY"] = display
        with running(KMSVGA, "retro", "toy", "game.toy", env=variables):
            deadline = time.monotonic() + 120
            while stored("battery.srm")[:2] != b"\1\2":
                assert time.monotonic() < deadline, "the state's score never came back"
                subprocess.run(["xdotool", "search", "--name", "toy", "windowfocus", "key", "F4"],
                               env=variables, check=False)
                time.sleep(0.2)
