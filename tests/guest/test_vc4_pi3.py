"""Pictures on the vc4 driver as a Pi 3, which has composite and the firmware's margins."""

import pytest

from rig import Pi
from rig.pi import COMPOSITE, HDMI_1
from vc4_bench import FOUR_BY_THREE, FULL_HD, MARGINS, Bench, scene

INSIDE_MARGINS = 48, 48, 1824, 984


@pytest.fixture(scope="module")
def bench(boot):
    return Bench(boot, Pi(3, composite=True), kernel_args=[MARGINS])


@pytest.fixture
def pi3(bench):
    return bench.connect(HDMI_1)


def test_the_plane_enlarges_a_small_buffer_to_the_full_height(pi3):
    pi3.check_plane_scaling()


def test_scanlines_are_drawn_in_the_planes_buffer(pi3):
    pi3.check_scanlines()


def test_the_plane_turns_the_picture_upside_down(pi3):
    pi3.check_half_turn()


def test_an_rgb565_frame_stays_so(pi3):
    pi3.check_rgb565()


@pytest.mark.parametrize("legacy", ["no", "yes"])
def test_the_firmwares_margins_are_lifted_for_a_game_and_put_back(pi3, legacy):
    pi3.wait_for_plane(FULL_HD, INSIDE_MARGINS)
    with scene(pi3.guest, legacy_kms=legacy, cpu_scaling="yes") as game:
        game.wait_for_more("flips", 2)
        pi3.wait_for_plane(FULL_HD, (0, 0, *FULL_HD))
    pi3.wait_for_plane(FULL_HD, INSIDE_MARGINS)


def test_a_modeline_reaches_the_pixel_valve(pi3):
    modeline = 'Modeline "1920x240_60" 37.44 1920 1976 2152 2384 240 243 246 262 -hsync -vsync'
    with scene(pi3.guest, mode=modeline):
        pi3.wait_for_plane((960, 200), (0, 0, 1920, 240), (1920, 240))
        assert pi3.pi.valve().horizontal == (1920, 56, 176, 232)
        assert pi3.pi.valve().vertical == (240, 3, 3, 16)


def test_an_interlaced_modeline_is_sent_in_fields(pi3):
    with scene(pi3.guest, mode="26.2 1280 1328 1456 1664 480 486 492 525 interlace"):
        pi3.wait_for_plane((960, 400), (0, 0, 1280, 480), (1280, 480))
        assert pi3.pi.valve().interlaced and pi3.pi.valve().vertical[0] == 240


def test_a_connector_that_takes_no_mode_gives_way_to_the_next(pi3):
    if not pi3.is_linux_6_1:
        pytest.skip("later drivers need no EDID")
    with pi3.without_edid():
        with scene(pi3.guest, wait_for_display="yes") as game:
            game.process.wait_for_output("on HDMI-A-1: .*; using 720x480i@59.94 on Composite-1")
            pi3.wait_for_plane((640, 400), (0, 0, 720, 480), (720, 480), COMPOSITE)
            game.wait_for_more("flips")


def test_composite_is_interlaced_and_filled_by_default(pi3):
    pi3.connect()
    with scene(pi3.guest) as game:
        pi3.wait_for_plane((640, 400), (0, 0, 720, 480), (720, 480), COMPOSITE)
        assert pi3.pi.valve(COMPOSITE).interlaced
        game.wait_for_more("flips")
    if pi3.is_linux_6_1:
        assert "takes only the mode that it lists" in pi3.refusal(mode="240p")


def test_a_pi_3_leaves_composite_for_a_tv_that_is_switched_on_late(pi3):
    pi3.connect()
    with scene(pi3.guest) as game:
        game.wait_for(connector=COMPOSITE)
        pi3.pi.plug(HDMI_1)
        pi3.wait_for_plane((960, 600), FOUR_BY_THREE)
        game.wait_for_more("flips")
