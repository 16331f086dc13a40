"""An X server of a test's own, and the programs that run on it."""

import contextlib
import shutil
import subprocess


def have_desktop():
    return bool(shutil.which("Xvfb") and shutil.which("xdotool"))


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def desktop(*options):
    """Yields the value for DISPLAY."""
    with running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *options) as server:
        yield f":{int(server.stdout.readline())}"
