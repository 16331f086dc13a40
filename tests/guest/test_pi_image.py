"""What an image does for a Raspberry Pi's hardware."""

import fnmatch
import functools
import gzip
import re
import subprocess

import pytest

from rig import Pi
from rig.host import capture
from test_image import SIDE_DOOR, Cabinet, extended, image_for  # noqa: F401

BOARDS = ["bcm2837-rpi-3-b", "bcm2837-rpi-3-b-plus", "bcm2837-rpi-3-a-plus",
          "bcm2837-rpi-zero-2-w", "bcm2711-rpi-4-b", "bcm2711-rpi-400"]

# The network, Bluetooth, 3D, lights and the boot loader's settings.
UNNEEDED = {"genet", "mdio_bcm_unimac", "hci_uart", "v3d", "leds_gpio", "nvmem_rmem"}

# Devices that no tree lists, because a driver finds or makes them.
DISCOVERED = [
    "platform:raspberrypi-cpufreq", "platform:cpufreq-dt", "platform:hdmi-audio-codec",
    "platform:bcm2835-wdt", "mmc:block", "fs-exfat", "fs-squashfs", "fs-vfat", "fs-ext4",
    "pci:v00001106d00003483sv00001106sd00003483bc0Csc03i30",  # The Pi 4's USB host.
]


# No device of the machine's asks for it.
BYSTANDER = "hid_axff"


@functools.cache
def unpacked(image):
    return gzip.decompress(image.read_bytes())


def aliases_in(image, stage="*"):
    command = ["cpio", "-i", "--quiet", "--to-stdout", f"lib/modules/{stage}.aliases"]
    return subprocess.check_output(command, input=unpacked(image)).decode()


def modules_for(alias, rules):
    return {module for pattern, module in rules if fnmatch.fnmatchcase(alias, pattern)}


@pytest.fixture(scope="module")
def lacking(kernel_for, image_for):  # noqa: F811
    """lacking(alias) is the modules that the kernel has for it, and the image would not load."""
    table = (kernel_for("arm64").modules / "modules.alias").read_text()
    kernels = re.findall(r"^alias ((?:of:|platform:|mmc:|fs-|pci:v\*)\S+) (\S+)$", table,
                         re.MULTILINE)
    images = [line.rsplit(" ", 1) for line in aliases_in(image_for("arm64")).splitlines()]
    return functools.cache(lambda alias: modules_for(alias, kernels) - modules_for(alias, images))


@pytest.mark.parametrize("board", BOARDS)
def test_the_image_has_the_drivers_that_debians_device_tree_asks_for(board, kernel_for, lacking):
    """Nodes that are switched off count too, since the firmware or an overlay may switch one on."""
    tree = next(kernel_for("arm64").root.glob(f"usr/lib/**/{board}.dtb"))
    lists = re.findall(r'compatible = "(.*)";', capture("dtc", "-q", "-O", "dts", tree))
    names = {name for each in lists for name in re.split(r'\\0|", "', each)}
    assert "brcm,bcm2835-mbox" in names
    assert {module for name in names for module in lacking(f"of:NxTxC{name}")} <= UNNEEDED


def test_and_those_for_the_devices_behind_them(lacking):
    assert lacking("of:NxTxCbrcm,bcm2711-genet-v5") == {"genet"}, "a missing driver would show"
    assert not {module for alias in DISCOVERED for module in lacking(alias)}


class PiWithGovernor(Pi):
    def _tree(self):
        return super()._tree() + """
            / { speeds: speeds { compatible = "operating-points-v2"; opp-shared;
                                 opp { opp-hz = /bits/ 64 <600000000>; }; }; };
            &{/cpus/cpu@0} { clocks = <&core_clock>; operating-points-v2 = <&speeds>; };"""


@pytest.fixture(scope="module")
def cabinet(image_for, kernel_for, build_for, tmp_path_factory):  # noqa: F811
    kernel, folder = kernel_for("arm64"), tmp_path_factory.mktemp("pi")
    capture("mkfs.ext4", "-q", "-L", "KMSVGA", folder / "card", "16M")
    image = extended(image_for("arm64"), folder, build_for("arm64"), {
        "bin/busybox": kernel.busybox,
        "side-door": SIDE_DOOR,
        **{module.name: module for module in kernel.modules.rglob("virtio_console.ko")},
        "lib/modules/0.aliases": aliases_in(image_for("arm64"), "0") + f"amba:* {BYSTANDER}\n",
    })
    with Cabinet(kernel, image, board=PiWithGovernor(4, sd_card=folder / "card"),
                 kernel_args=["rdinit=/side-door"]) as guest:
        yield guest


def test_a_pi_4_keeps_its_saves_on_the_sd_card(cabinet):
    cabinet.wait_until("grep ' /home ext4 rw' /proc/mounts | grep -q mmcblk")


def test_a_device_with_no_modalias_file_gets_its_driver(cabinet):
    """The machine's AMBA bus is like the vchiq bus of the Pi's headphone jack in this."""
    assert cabinet.run("ls /sys/bus/amba/devices/*/modalias", check=False).status != 0
    cabinet.wait_for_path(f"/sys/module/{BYSTANDER}")


def test_the_cpu_is_held_at_full_speed(cabinet):
    cabinet.wait_until("grep -qx performance /sys/devices/system/cpu/cpu0/cpufreq/scaling_governor")


def test_sound_has_a_real_time_thread(cabinet):
    priority_and_policy = "cut -d')' -f2 | cut -d' ' -f39,40"
    cabinet.wait_until(f"grep -h '(kmsvga audio)' /proc/[0-9]*/task/*/stat | {priority_and_policy}"
                       " | grep -qx '10 1'")


def test_the_hdmi_ports_are_not_keyboards(cabinet):
    cabinet.wait_until("grep -q 'Bus=001e' /proc/bus/input/devices")
    cabinet.wait_until("test -e /dev/input/event1")
    report = cabinet.run("/usr/bin/kmsvga doctor", check=False).stdout
    assert report.count("HDMI-CEC") == 2 and "player 1" not in report
