"""Game speed and latency. The guest's clock counts its instructions, so the host's load has no
effect on the figures, which are not those of any real machine."""

import json
import re
import statistics

import pytest

from display_scene import H, W, Scene, command

RATES = [60, 50, 70, 75, 120, 144]
PERIOD_US = 1e6 / RATES[0]


@pytest.fixture(scope="module")
def guest(boot, kernel_for):
    """Virtual-N is a vkms at RATES[N - 1], and the last connector has no vblank."""
    # The driver makes one card, so each further card is the same driver under another name.
    vkms = (kernel_for("amd64").modules / "kernel/vkms.ko").read_bytes()
    copies = {f"/vkm{n}.ko": vkms.replace(b"vkms", b"vkm%d" % n) for n in range(1, len(RATES))}
    modes = [f"video=Virtual-{n}:{W}x{H}@{rate}" for n, rate in enumerate(RATES, 1)]
    with boot(devices=["bochs-display"], modules=["vkms", "evdev", "uinput"], files=copies,
              programs=["display-scene"], qemu_args=["-icount", "shift=1,sleep=off"],
              kernel_args=[*modes, "drm_kms_helper.drm_fbdev_overalloc=200"]) as guest:
        guest.run(" && ".join(f"insmod {path}" for path in copies))
        guest.modprobe("bochs")
        yield guest


def play(guest, ticks, **settings):
    guest.run(command(frames=ticks, stats="/tmp/stats", **settings))
    stats = json.loads(guest.read("/tmp/stats"))
    assert stats["ticks"] == ticks
    return stats


@pytest.mark.parametrize("legacy", ["no", "yes"])
def test_600_ticks_take_600_vblanks_with_one_flip_each(guest, legacy):
    stats = play(guest, 600, legacy_kms=legacy, late_input="no")
    assert (stats["flips"], stats["missed_vblanks"]) == (600, 0)
    assert stats["seconds"] * stats["refresh_mhz"] / 1000 == pytest.approx(600, abs=1.1)


@pytest.mark.parametrize("backend", ["kms", "fbdev"])
def test_late_input_keeps_the_pace(guest, backend):
    """The guest's other tasks may cost it a frame, which the next makes up for."""
    stats = play(guest, 360, backend=backend)
    assert stats["missed_vblanks"] <= 4
    assert stats["seconds"] == pytest.approx(6, rel=0.02)
    assert 0 < stats["input_to_vblank_us"] < PERIOD_US * 0.8


@pytest.mark.parametrize("rate", RATES[1:])
def test_the_speed_is_right_at(guest, rate):
    stats = play(guest, 120, connector=f"Virtual-{RATES.index(rate) + 1}", mode=f"{W}x{H}@{rate}")
    assert stats["refresh_mhz"] == pytest.approx(rate * 1000, rel=0.01)
    assert stats["seconds"] == pytest.approx(2, rel=0.02)


def test_the_speed_is_right_with_no_vblank(guest):
    stats = play(guest, 120, connector=f"Virtual-{len(RATES) + 1}")
    assert (stats["refresh_mhz"], stats["flips"], stats["input_to_vblank_us"]) == (0, 120, 0)
    assert stats["seconds"] == pytest.approx(2, rel=0.01)


def test_the_speed_is_right_with_a_third_buffer(guest):
    stats = play(guest, 240, triple_buffer="yes")
    assert stats["missed_vblanks"] == 0
    assert stats["input_to_vblank_us"] == pytest.approx(2 * PERIOD_US, rel=0.1)
    assert stats["seconds"] == pytest.approx(4, rel=0.02)


def test_fbdev_pans_at_a_real_vsync(guest):
    stats = play(guest, 120, backend="fbdev", late_input="no")
    assert (stats["backend"], stats["missed_vblanks"]) == ("fbdev", 0)
    assert stats["flips"] == pytest.approx(120, abs=1)
    assert stats["refresh_mhz"] == pytest.approx(60000, rel=0.01)
    assert "two pages" in guest.run(command(frames=1, backend="fbdev")).stderr


def test_waiting_for_a_display_keeps_time_and_does_not_spin(guest):
    waiting = command(frames=180, connector="HDMI-A-1", wait_for_display="yes")
    times = guest.run(f"time -f '%e %U %S' {waiting}").stderr.splitlines()[-1]
    elapsed, user, system = map(float, times.split())
    assert elapsed == pytest.approx(3, abs=0.3)
    assert user + system < 0.3


@pytest.mark.parametrize("third_buffer, vblanks", [("no", 2), ("yes", 3)])
def test_a_button_press_is_on_screen_within(guest, third_buffer, vblanks):
    with Scene(guest, triple_buffer=third_buffer, late_input="no") as scene:
        scene.ask("latency 30")
        latencies = [int(n) for n in re.findall(r"latency (\d+)", scene.process.output)]
    assert len(latencies) == 30
    assert max(latencies) <= vblanks


def test_the_lag_in_the_statistics_is_what_a_button_sees(guest):
    """A press waits from nothing to a whole refresh to be read, and then for the stated lag."""
    lags = {}
    for late in "yes", "no":
        guest.run("mkdir -p /tmp/lag; echo latency 80 2000 >/tmp/lag/in")
        log = guest.run(f"{command(frames=420, stats='/tmp/stats', late_input=late)} /tmp/lag")
        stats = json.loads(guest.read("/tmp/stats"))
        presses = [int(us) for us in re.findall(r"latency \d+ (\d+)", log.stdout)]
        lag = lags[late] = stats["input_to_vblank_us"]
        assert len(presses) == 80
        assert lag - 1000 < min(presses) < lag + PERIOD_US / 4
        assert statistics.median(presses) - lag == pytest.approx(PERIOD_US / 2, rel=0.6)
    assert lags["no"] == pytest.approx(PERIOD_US, rel=0.1)
    assert 2000 < lags["yes"] < lags["no"] / 2
