"""Sound through the real vc4 driver, heard as the IEC958 frames that its DMA channel sends."""

import struct

import pytest

from rig import Pi, wait_until
from rig.pi import DVI_MONITOR, SILENT_TV, TV

HDMI_1, HDMI_2 = PORTS = "HDMI-A-1", "HDMI-A-2"
WAV_HEADER = 44
BLOCK = 192  # The frames that carry one copy of the channel status.
BLOCK_START = 8  # The preamble that vc4 is told to look for.
ON_USB = "sound plays on plughw:CARD=Audio"


def boot_pi(boot, pi):
    guest = boot("arm64", board=pi, programs=["audio-player"],
                 devices=["qemu-xhci"], qemu_args=["-audiodev", "none,id=speakers"],
                 extra_modules=["snd_usb_audio"])
    guest.wait_for_path("/dev/snd/pcmC0D0p")
    return guest


@pytest.fixture(scope="module")
def pi4():
    return Pi(4, monitors={HDMI_1: TV, HDMI_2: TV})


@pytest.fixture(scope="module")
def guest(boot, pi4):
    return boot_pi(boot, pi4)


@pytest.fixture(scope="module")
def notes(guest):
    """The samples of what audio-player plays each second, from a headless run at 48 kHz."""
    guest.run("KMSVGA_BACKEND=headless KMSVGA_FRAMES=30 KMSVGA_WAV=/tmp/notes.wav audio-player")
    samples = guest.read("/tmp/notes.wav")[WAV_HEADER:]
    assert any(samples)
    return samples


@pytest.fixture
def change_monitor(guest, pi4):
    def change(edid):
        status = f"cat /sys/class/drm/card*-{HDMI_1}/status | grep -qx"
        pi4.unplug(HDMI_1)
        guest.wait_until(f"{status} disconnected")
        guest.write(f"/edid/{HDMI_1}", edid)
        pi4.plug(HDMI_1)
        guest.wait_until(f"{status} connected")

    yield change
    change(TV)


@pytest.fixture
def plug_in_speakers(guest):
    def plug_in():
        guest.modprobe("xhci_pci", "snd_usb_audio")
        guest.qmp("device_add", driver="usb-audio", id="speakers", audiodev="speakers")
        guest.wait_for_path("/proc/asound/Audio")

    yield plug_in
    guest.qmp("device_del", id="speakers")
    guest.wait_until("test ! -e /proc/asound/Audio")


def start_player(guest, port=HDMI_1):
    # An emulated CPU on a busy host cannot keep a short buffer full.
    return guest.start(f"KMSVGA_VERBOSE=yes KMSVGA_CONNECTOR={port} KMSVGA_SOUND_LATENCY=200 "
                       "audio-player")


def wait_to_hear(pi, port, notes):
    """Returns the frames that carried the notes, sample for sample."""
    frames, samples = [], bytearray()

    def listen():
        for frame in pi.take_sound(port):
            frames.append(frame)
            samples.extend(struct.pack("<2h", frame.left.sample, frame.right.sample))
        return notes in samples

    wait_until(listen, "the notes")
    return frames[samples.index(notes) // 4:][:len(notes) // 4]


def assert_is_pcm_at_48_khz(frames):
    assert all(half.parity_is_even for frame in frames for half in frame)
    starts = [i for i, frame in enumerate(frames) if frame.left.preamble == BLOCK_START]
    assert starts[0] < BLOCK and starts == list(range(starts[0], len(frames), BLOCK))
    status = [frame.left.channel_status for frame in frames[starts[0]:][:BLOCK]]
    assert status[:2] == [0, 0], "for a consumer's device, and plain samples"
    assert status[24:28] == [0, 1, 0, 0], "48 kHz, so the notes keep their pitch"


def test_a_pi_3_sends_the_notes(boot, notes):
    pi = Pi(3)
    with boot_pi(boot, pi) as guest, start_player(guest) as player:
        assert_is_pcm_at_48_khz(wait_to_hear(pi, HDMI_1, notes))
        assert "sound plays on hdmi:CARD=vc4hdmi," in player.output


@pytest.mark.parametrize("port, other", [PORTS, PORTS[::-1]])
def test_a_pi_4_sends_them_to_the_port_with_the_picture(guest, pi4, notes, port, other):
    for each in PORTS:
        pi4.take_sound(each)
    with start_player(guest, port) as player:
        assert_is_pcm_at_48_khz(wait_to_hear(pi4, port, notes))
        assert not pi4.take_sound(other)
        assert f"sound plays on hdmi:CARD=vc4hdmi{PORTS.index(port)}," in player.output
        assert player.output.count("sound plays") == 1, "the device is opened once"


def test_a_tv_wins_over_usb_speakers_and_they_over_a_monitor_without_any(
        guest, change_monitor, plug_in_speakers):
    plug_in_speakers()
    change_monitor(SILENT_TV)
    with start_player(guest) as player:
        player.wait_for_output(ON_USB)
        assert "sound plays on hdmi" not in player.output
        change_monitor(TV)
        player.wait_for_output("sound plays on hdmi:CARD=vc4hdmi0")


def test_a_monitor_without_speakers_has_the_sound_until_something_better_comes(
        guest, change_monitor, plug_in_speakers):
    change_monitor(SILENT_TV)
    with start_player(guest) as player:
        player.wait_for_output("sound plays on hdmi:CARD=vc4hdmi0")
        plug_in_speakers()
        player.wait_for_output(ON_USB)


def test_a_dvi_monitor_is_explained(guest, change_monitor, plug_in_speakers):
    change_monitor(DVI_MONITOR)
    with start_player(guest) as player:
        player.wait_for_output("no sound: hdmi:CARD=vc4hdmi0.* DVI monitor.*USB speakers")
        plug_in_speakers()
        player.wait_for_output(ON_USB)
