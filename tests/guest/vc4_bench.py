"""What the tests of pictures on the unmodified vc4 driver share."""

import contextlib
import functools

import pytest

from display_scene import Scene, command, drawn, placed
from rig import wait_until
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
