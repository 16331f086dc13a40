"""Pictures on the vc4 driver as a Pi 4, with its two HDMI ports."""

import random

import pytest

from display_scene import Scene, drawn, placed
from rig import Pi, wait_until
from rig.pi import HDMI_1, HDMI_2, TV
from vc4_bench import FOUR_BY_THREE, FULL_HD, Bench, scene

ODD_MODELINE = "85.5 1366 1435 1579 1791 768 771 774 798"  # A Pi 4 wants even timings.
SD_CARD = random.Random(1).randbytes(1 << 18)


@pytest.fixture(scope="module")
def sd_card(tmp_path_factory):
    path = tmp_path_factory.mktemp("sd") / "card"
    path.write_bytes(SD_CARD)
    return path


@pytest.fixture(scope="module")
def bench(boot, sd_card):
    return Bench(boot, Pi(4, {HDMI_1: TV, HDMI_2: TV}, sd_card=sd_card))


@pytest.fixture
def pi4(bench):
    return bench.connect(HDMI_1)


def test_the_plane_enlarges_a_small_buffer_to_the_full_height(pi4):
    pi4.check_plane_scaling()


@pytest.mark.parametrize("legacy", ["no", "yes"])
def test_flips_go_to_and_fro_between_two_buffers(pi4, legacy):
    with Scene(pi4.guest, legacy_kms=legacy, cpu_scaling="yes") as game:
        pi4.wait_for_plane((640, 480), (0, 0, 640, 480), (640, 480))
        addresses = set()

        def seen_both():
            addresses.add(pi4.pi.display_list().planes[0].address)
            return len(addresses) == 2

        wait_until(seen_both, "a second buffer", interval=0.01)
        game.ask("mark 7")
        pi4.wait_for_picture(placed(drawn(mark=7), (0, 40, 640, 400)))
        game.wait_for_more("flips")
        assert "refused" not in game.process.output


def test_a_game_follows_its_tv_from_port_to_port(pi4):
    with scene(pi4.guest) as game:
        game.wait_for(connector=HDMI_1)
        for old, new in (HDMI_1, HDMI_2), (HDMI_2, HDMI_1):
            pi4.pi.unplug(old)
            game.wait_for(connector="")
            pi4.pi.plug(new)
            game.wait_for(connector=new)
            pi4.wait_for_plane((960, 600), FOUR_BY_THREE, connector=new)
            game.wait_for_more("flips", 2)


def test_of_two_tvs_the_one_named_gets_the_game(pi4):
    pi4.connect(HDMI_1, HDMI_2)
    with Scene(pi4.guest, connector=HDMI_2):
        pi4.wait_for_picture(placed(drawn(), (0, 40, 640, 400)), HDMI_2)
        assert pi4.pi.display_list(HDMI_1).size == FULL_HD


def test_a_refused_modeline_is_an_error_but_a_kiosk_goes_on(pi4):
    assert "cannot show 1366x768@59.82 on HDMI-A-1" in pi4.refusal(mode=ODD_MODELINE)
    with scene(pi4.guest, mode=ODD_MODELINE, wait_for_display="yes") as game:
        pi4.wait_for_plane((960, 600), FOUR_BY_THREE)
        game.process.wait_for_output("does not scale .*: the test commit failed")
        game.process.wait_for_output("ignoring a setting: .*1366x768.*; using 1920x1080@60")


def test_the_doctor_tells_of_the_plane_and_of_a_refused_mode(pi4):
    assert "scaling: by the plane" in pi4.guest.run("kmsvga doctor", check=False).stdout
    report = pi4.guest.run(f"KMSVGA_MODE='{ODD_MODELINE}' kmsvga doctor", check=False).stdout
    assert "the driver refuses 1366x768@59.82 on HDMI-A-1" in report


def test_where_every_mode_is_refused_the_cause_is_named_and_its_cure_noticed(pi4):
    if not pi4.is_linux_6_1:
        pytest.skip("later drivers need no EDID")
    with pi4.without_edid():
        assert "every other mode is refused too (the monitor gave no EDID" in pi4.refusal(mode=None)
        game = scene(pi4.guest, wait_for_display="yes")
        game.process.wait_for_output("waiting for a display: .*1024x768@60.*no EDID")
    with game:
        pi4.wait_for_plane((960, 600), FOUR_BY_THREE)


def test_the_rigs_sd_card_is_read_and_written(pi4, sd_card):
    pi4.guest.wait_for_path("/dev/mmcblk0")
    assert pi4.guest.read("/dev/mmcblk0") == SD_CARD
    pi4.guest.run("echo written | dd of=/dev/mmcblk0 conv=fsync")
    assert sd_card.read_bytes() == b"written\n" + SD_CARD[8:]
