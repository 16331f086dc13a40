"""The parts of the Pi rig that the tests of pictures and sound do not reach."""

import random

from rig import Pi


def test_a_pi_4_reads_and_writes_its_sd_card(boot, tmp_path):
    card, data = tmp_path / "card", random.Random(1).randbytes(1 << 20)
    card.write_bytes(data)
    with boot("arm64", board=Pi(4, sd_card=card)) as guest:
        guest.wait_for_path("/dev/mmcblk0")
        assert guest.read("/dev/mmcblk0") == data
        guest.run("echo written | dd of=/dev/mmcblk0 conv=fsync")
    assert card.read_bytes() == b"written\n" + data[8:]
