"""What the tests of pictures on the unmodified vc4 driver share."""

import contextlib
import functools
import itertools

import pytest

from display_scene import Scene, command, drawn, placed, turned
from rig import Picture, wait_until
from rig.pi import HDMI_1, TV

FULL_HD = 1920, 1080
FOUR_BY_THREE = 240, 0, 1440, 1080
# As a Pi's firmware passes them, for a TV.
MARGINS = "video=HDMI-A-1:1920x1080@60," + ",".join(
    f"margin_{side}=48" for side in ("left", "right", "top", "bottom"))

scene = functools.partial(Scene, mode=None, fit=None)


class Bench:
    """A running Pi, which the tests of a file share."""

    def __init__(self, boot, pi, **options):
        self.pi = pi
        self.guest = boot("arm64", board=pi, programs=["display-scene"], **options)
        self.is_linux_6_1 = self.guest.run("uname -r").stdout.startswith("6.1.")

    def connect(self, *ports):
        """Leaves TVs on just these ports."""
        for port in self.pi.ports:
            (self.pi.plug if port in ports else self.pi.unplug)(port)
            state = f"/sys/class/drm/card0-{port}/status"
            wanted = "connected" if port in ports else "disconnected"
            self.guest.wait_until(f"echo detect >{state}; read s <{state}; test $s = {wanted}")
        return self

    @contextlib.contextmanager
    def without_edid(self):
        self.guest.run(f"rm /edid/{HDMI_1}")
        try:
            yield
        finally:
            self.guest.write(f"/edid/{HDMI_1}", TV)

    def check_plane_scaling(self):
        with scene(self.guest) as game:
            self.wait_for_plane((960, 600), FOUR_BY_THREE)
            buffer = placed(drawn(), (0, 0, 960, 600), (960, 600))
            self.wait_for_picture(placed(buffer, FOUR_BY_THREE, FULL_HD))
            game.ask("border 0x204060")
            self.wait_for_plane((1280, 600), (0, 0, *FULL_HD))
            game.process.wait_for_output("does without these properties: .*SCALING_FILTER")

    def check_half_turn(self):
        """The buffer is upright, and the display list mirrors it both ways."""
        with scene(self.guest, rotation=180, mode="640x480", fit="aspect") as game:
            self.wait_for_plane((640, 400), (0, 0, 640, 480), (640, 480))
            assert self.pi.display_list().planes[0].flipped == (True, True)
            game.ask("mark 7")
            upside_down = turned(turned(drawn(mark=7)))
            buffer = placed(upside_down, (0, 0, 640, 400), (640, 400))
            self.wait_for_picture(placed(buffer, (0, 0, 640, 480)))
        wait_until(lambda: [plane.flipped for plane in self.pi.display_list().planes]
                   == [(False, False)], "an upright console")

    def check_scanlines(self):
        with scene(self.guest, scanlines="yes"):
            self.wait_for_plane((960, 400), FOUR_BY_THREE)
            frame = drawn()
            shade = bytes((level * 40 + 32) // 64 for level in range(256))
            rows = b"".join(row + row.translate(shade) for row in map(frame.row, range(200)))
            buffer = placed(Picture(320, 400, rows), (0, 0, 960, 400), (960, 400))
            self.wait_for_picture(placed(buffer, FOUR_BY_THREE, FULL_HD))

    def check_rgb565(self):
        def depth_is(bits):
            return lambda: [plane.depth for plane in self.pi.display_list().planes] == [bits]

        with scene(self.guest) as game:
            game.ask("format 2")
            wait_until(depth_is(16), "a 16-bit plane")
            self.wait_for_plane((960, 600), FOUR_BY_THREE)
            tops = itertools.cycle((31, 63, 31))
            rgb = bytes(level * (top + 1) // 256 * 255 // top
                        for level, top in zip(drawn().rgb, tops))
            buffer = placed(Picture(320, 200, rgb), (0, 0, 960, 600), (960, 600))
            self.wait_for_picture(placed(buffer, FOUR_BY_THREE, FULL_HD))
            game.ask("border 0x204060")
            wait_until(depth_is(32), "a plane that can show the border")

    def wait_for_plane(self, source, place, screen=FULL_HD, connector=HDMI_1):
        def shown():
            found = self.pi.display_list(connector)
            return found and (found.size, [(plane.source, plane.place) for plane in found.planes])

        try:
            wait_until(lambda: shown() == (screen, [(source, place)]))
        except TimeoutError:
            pytest.fail(f"{connector} shows {shown()}")

    def wait_for_picture(self, picture, connector=HDMI_1):
        wait_until(lambda: self.pi.picture(connector) == picture, "the picture", interval=0.2)

    def refusal(self, **settings):
        result = self.guest.run(command(frames=1, fit=None, **settings), check=False)
        assert result.status == 1, result.output
        return result.stderr
