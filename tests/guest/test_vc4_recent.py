"""Pictures on the vc4 driver of Linux 6.12, which takes progressive modes on composite."""

import pytest

from display_scene import Scene, drawn, placed
from rig import Kernel, Pi
from rig.pi import COMPOSITE, HDMI_1
from vc4_bench import MARGINS, Bench, scene


@pytest.fixture(scope="module")
def bench(boot, kernel_for):
    kernel_for("arm64")  # Skips where there can be no such guest.
    kernel = Kernel("arm64", "vc4_kernel")
    return Bench(boot, Pi(4, composite=True), kernel=kernel, kernel_args=[MARGINS])


@pytest.fixture
def tube(bench):
    return bench.connect()


def test_the_plane_enlarges_a_small_buffer_to_the_full_height(bench):
    bench.connect(HDMI_1).check_plane_scaling()


def test_the_plane_turns_the_picture_upside_down(bench):
    bench.connect(HDMI_1).check_half_turn()


def test_a_monitor_needs_no_edid(bench):
    with bench.connect(HDMI_1).without_edid(), scene(bench.guest, mode="1024x768"):
        bench.wait_for_plane((960, 600), (0, 0, 1024, 768), (1024, 768))


@pytest.mark.parametrize("lines, totals, standard, legacy", [
    (288, (864, 312), "PAL", "no"),
    (288, (864, 312), "PAL", "yes"),
    (240, (858, 262), "NTSC", "no"),
])
def test_composite_is_progressive_on_request(tube, lines, totals, standard, legacy):
    with scene(tube.guest, mode=f"{lines}p", legacy_kms=legacy) as game:
        game.wait_for_more("flips", 2)
        buffer = (720, lines) if legacy == "yes" else (640, 200)
        tube.wait_for_plane(buffer, (0, 0, 720, lines), (720, lines), COMPOSITE)
        valve = tube.pi.valve(COMPOSITE)
        assert not valve.interlaced
        assert (sum(valve.horizontal), sum(valve.vertical)) == totals
        assert tube.pi.tv_standard == standard


def test_at_240p_whole_factors_give_each_row_one_line(tube):
    with Scene(tube.guest, mode="240p", fit="integer"):
        tube.wait_for_picture(placed(drawn(), (40, 20, 640, 200), (720, 240)), COMPOSITE)
