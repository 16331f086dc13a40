"""A clean Debian system in a folder, with a plain user who has sudo."""

import json
import re
import shutil
import subprocess
from pathlib import Path

from rig.host import ROOT, capture

USER = "pi"
TICKS = 120
HEADLESS = f"export KMSVGA_BACKEND=headless KMSVGA_FRAMES={TICKS} KMSVGA_STATS=~/stats.json\n"


def printed(page, heading=None, language="sh"):
    """The code that a page of the manual prints, in all or under one heading."""
    text = (ROOT / "docs" / page).read_text()
    if heading:
        text = re.search(rf"^#+ {heading}\n(.*?)(^##|\Z)", text, re.DOTALL | re.MULTILINE)[1]
    blocks = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    assert blocks, f"{page} has no {language} code under {heading}"
    return "\n".join(blocks)


class System:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.home = self.folder / "home" / USER

    def copy(self, folder):
        capture("cp", "--archive", "--reflink=auto", self.folder, folder)
        return System(folder)

    def remove(self):
        shutil.rmtree(self.folder)

    def prepare(self):
        """Adds the user, and the host's way of reaching its mirror."""
        for name in "resolv.conf", "hosts":
            shutil.copy(f"/etc/{name}", self.folder / "etc")
        proxies = re.findall(r"^Acquire::https?::Proxy.*\n", capture("apt-config", "dump"), re.M)
        self.write("etc/apt/apt.conf.d/proxy", "".join(proxies))
        (self.folder / "dev/shm").chmod(0o1777)  # As when it is mounted. flake8 needs it.
        self.write("etc/dpkg/dpkg.cfg.d/quick", "force-unsafe-io\n")
        self.write("etc/sudoers.d/user", f"{USER} ALL=(ALL) NOPASSWD: ALL\n")
        self.run(f"useradd --create-home --shell /bin/bash {USER}", user="root")

    def write(self, path, text):
        (self.folder / path).write_text(text)

    def add_checkout(self):
        """Puts the files that git tracks, as they are now, in ~/kmsvga."""
        checkout = self.home / "kmsvga"
        checkout.mkdir()
        capture("cpio", "--pass-through", "--null", "--make-directories", checkout,
                input=capture("git", "ls-files", "-z", cwd=ROOT), cwd=ROOT)
        self.run(f"chown -R {USER}: ~{USER}", user="root")

    def run(self, script, user=USER):
        """Runs commands in a login shell until one fails. No mount or process outlasts them."""
        result = subprocess.run(
            ["unshare", "--pid", "--kill-child", "--mount-proc", f"--root={self.folder}",
             "/sbin/runuser", "--login", user, "--command", f"set -e\n{script}"],
            stdin=subprocess.DEVNULL, capture_output=True, text=True)
        assert result.returncode == 0, f"{script}\n{result.stdout[-4000:]}{result.stderr[-4000:]}"
        return result.stdout

    def assert_plays(self, script):
        """Runs commands with no screen. The last game that they start must run its course."""
        stats = self.home / "stats.json"
        stats.unlink(missing_ok=True)
        self.run(HEADLESS + script)
        assert json.loads(stats.read_text())["ticks"] == TICKS
