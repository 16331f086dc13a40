"""One QEMU process, with its monitor, serial console and screen. It boots any initramfs."""

import json
import re
import socket
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from .host import Kernel, require
from .picture import Picture

TIMEOUT = 60  # Seconds. Long, since it only matters when a test fails or the host is busy.

QEMU = {
    "amd64": ["qemu-system-x86_64", "-M", "q35", "-cpu", "Nehalem"],
    "arm64": ["qemu-system-aarch64", "-M", "virt", "-cpu", "cortex-a53"],
}
CONSOLE = {"amd64": "ttyS0", "arm64": "ttyAMA0"}
KERNEL_ARGS = ["quiet", "panic=-1", "mitigations=off", "cryptomgr.notests", "no_timer_check"]


def wait_until(condition, what="a condition", timeout=TIMEOUT, interval=0.05):
    """Calls `condition` until it returns something true, and returns that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(interval)
    return result


def key_requests(keys, down):
    events = ({"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": key}}}
              for key in keys)
    return [{"execute": "input-send-event", "arguments": {"events": [event]}} for event in events]


class Machine:
    def __init__(self, kernel=None, initramfs=None, *, arch=None, board=None, devices=(), disks=(),
                 kernel_args=(), qemu_args=(), memory_mb=512, pass_fds=()):
        """Starts QEMU with no display adapter but those in `devices`, and returns at once.

        `kernel` is a Kernel, or else `arch` must be given: with the path of any kernel, or with
        none for firmware to boot a disk. `board` is a Pi. `disks` are raw files, on virtio.
        """
        self.arch, self.board = arch or kernel.arch, board
        require(QEMU[self.arch][0])
        self._folder = tempfile.TemporaryDirectory(prefix="kmsvga-guest-")
        self._log = bytearray()
        self._monitor, monitor_end = socket.socketpair()
        self._monitor.settimeout(TIMEOUT)
        self._replies = self._monitor.makefile()

        if board:
            board.prepare(Path(self._folder.name), initramfs, memory_mb)
            initramfs, pass_fds = board.initramfs, [*pass_fds, *board.fds]
            kernel_args = [*board.kernel_args, *kernel_args]
            qemu_args = [*board.qemu_args, *qemu_args]
        command = [
            *QEMU[self.arch], "-accel", "tcg", "-m", str(memory_mb), "-nodefaults", "-no-reboot",
            "-display", "none", "-serial", "stdio",
            "-chardev", f"socket,id=qmp,fd={monitor_end.fileno()}", "-mon", "qmp,mode=control",
            *(self._boot_args(kernel, initramfs, kernel_args) if kernel else []),
            *qemu_args, *(f for device in devices for f in ("-device", device)),
            *(f for disk in disks for f in ("-drive", f"if=virtio,format=raw,file={disk}")),
        ]
        with monitor_end:
            # setpriv ends QEMU even if the test run is killed.
            self._qemu = subprocess.Popen(
                ["setpriv", "--pdeathsig", "KILL", *command], stdin=subprocess.PIPE,
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                pass_fds=[monitor_end.fileno(), *pass_fds])
        self._reader = threading.Thread(target=self._read_serial, daemon=True)
        self._reader.start()
        if board:
            board.start()
        self.qmp("qmp_capabilities")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """Ends QEMU in good order, so that its disk images and sound files are complete."""
        self._qemu.terminate()
        self._qemu.wait(TIMEOUT)
        self._reader.join()
        if self.board:
            self.board.stop()
        for stream in self._qemu.stdin, self._qemu.stdout, self._replies, self._monitor:
            stream.close()
        self._folder.cleanup()

    def cut_power(self):
        """Ends QEMU at once: what the guest has not written to its disks is lost."""
        self._qemu.kill()
        self.wait_for_exit()

    @property
    def running(self):
        return self._qemu.poll() is None

    def wait_for_exit(self, timeout=TIMEOUT):
        """Waits for the guest to power off, reboot or panic."""
        self._qemu.wait(timeout)
        self._reader.join()

    @property
    def serial(self):
        """All that the serial console and QEMU itself have printed."""
        return bytes(self._log).decode(errors="replace").replace("\r", "")

    def wait_for_serial(self, pattern, start=0, timeout=TIMEOUT):
        """Returns the first match of a regular expression in serial[start:]."""
        def search():
            ended = not self._reader.is_alive()
            match = re.compile(pattern, re.MULTILINE).search(self.serial, start)
            if ended and not match:
                raise self._ended()
            return match

        return wait_until(search, f"{pattern!r} on the serial console", timeout)

    def send_serial(self, text):
        self._qemu.stdin.write(text.encode())
        self._qemu.stdin.flush()

    def qmp(self, command, /, **arguments):
        """Runs a command of the QEMU Machine Protocol, and returns its result."""
        return self._execute([{"execute": command, "arguments": arguments}])[0]

    def key_down(self, *keys):
        """Keys have QEMU's names, such as up, ctrl, alt, spc, shift, ret, esc, f2 and a."""
        self._execute(key_requests(keys, down=True))

    def key_up(self, *keys):
        self._execute(key_requests(keys, down=False))

    def tap(self, *keys, seconds=0):
        """Presses the keys together, and releases them."""
        if seconds:
            self.key_down(*keys)
            time.sleep(seconds)
            self.key_up(*reversed(keys))
        else:  # In one write, so that a busy host cannot make them repeat.
            self._execute(key_requests(keys, down=True) + key_requests(keys[::-1], down=False))
            time.sleep(0.05)  # A PS/2 keyboard queues only 16 bytes.

    def screendump(self, png=None):
        """Returns the screen as a Picture, and writes it to the path `png` if one is given."""
        picture = self.board.picture() if self.board else self._adapters_picture()
        if png:
            picture.save_png(png)
        return picture

    def wait_for_screen(self, condition, timeout=TIMEOUT):
        """Returns the first Picture for which `condition` holds."""
        def look():
            picture = self.screendump()
            return condition(picture) and picture

        return wait_until(look, "the expected picture", timeout, interval=0.1)

    def _boot_args(self, kernel, initramfs, kernel_args):
        image = kernel.image(kernel_args) if isinstance(kernel, Kernel) else kernel
        words = [f"console={CONSOLE[self.arch]}", *KERNEL_ARGS, *kernel_args]
        return ["-kernel", image, "-initrd", initramfs, "-append", " ".join(words)]

    def _adapters_picture(self):
        path = Path(self._folder.name, "screen.ppm")
        self.qmp("screendump", filename=str(path))
        return Picture.from_ppm(path.read_bytes())

    def _execute(self, requests):
        """Sends QMP requests all at once, and returns their results."""
        try:
            self._monitor.sendall("".join(map(json.dumps, requests)).encode())
            return [self._read_result(request["execute"]) for request in requests]
        except ConnectionError:
            raise self._ended() from None

    def _read_result(self, command):
        for reply in map(json.loads, self._replies):
            if "error" in reply:
                raise RuntimeError(f"{command}: {reply['error']['desc']}")
            if "return" in reply:
                return reply["return"]
        raise self._ended()

    def _read_serial(self):
        while data := self._qemu.stdout.read1():
            self._log += data

    def _ended(self):
        self.wait_for_exit()
        return RuntimeError(f"QEMU has ended:\n{self.serial}")
