"""What the init does with cards and sticks. The kernel is booted directly, and the cards here
have only what the init needs of one."""

import hashlib
import itertools
import json
import os
import re
import shutil
from pathlib import Path
from shlex import quote

import pytest

from rig import Unavailable, wait_until
from rig.host import PATH, capture, require
from rig.initramfs import Initramfs
from rig.machine import TIMEOUT
from test_image import DISPLAY, KEYBOARD, SIDE_DOOR, Cabinet, extended, side_door, tap_until
from test_image import image_for  # noqa: F401

MIB, SECTOR = 1 << 20, 512
STATUS = "/run/kmsvga/storage"
DISK_ID = "5eed0001"
IMAGE_SIZE, GAMES_START = 30 * MIB, 32 * MIB
ROM = "roms/nes/Pokémon ポケモン.nes"
BIG_ROM, BIG_ROM_SIZE = "roms/snes/big.sfc", 12 * MIB


def fill(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def blank(path, size):
    path.touch()
    os.truncate(path, size)
    return path


def write_at(disk, offset, data):
    with disk.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def digest(disk):
    return hashlib.sha1(disk.read_bytes()).hexdigest()


def partitions(disk):
    return json.loads(capture("sfdisk", "--json", disk))["partitiontable"]["partitions"]


def ext4(path, label, files, size=8 * MIB):
    capture("mkfs.ext4", "-L", label, "-b", "1024", "-d", fill(path.with_suffix(".files"), files),
            blank(path, size))
    return path


def fat32(path, label, files):
    capture("mkfs.vfat", "-F", "32", "-n", label, blank(path, 40 * MIB))
    capture("env", "LC_ALL=C.UTF-8", "mcopy", "-s", "-i", path,
            *fill(path.with_suffix(".files"), files).iterdir(), "::")
    return path


def partitioned(volume, table):
    """A disk whose one partition is that volume."""
    size = volume.stat().st_size
    disk = blank(volume.with_suffix(".disk"), size + 2 * MIB)
    capture("sfdisk", disk, input=f"label: {table}\n2048,{size // SECTOR}\n")
    write_at(disk, MIB, volume.read_bytes())
    return disk


def blockdev(name, disk):
    return {"driver": "file", "node-name": name, "filename": str(disk), "locking": "off"}


class Console(Cabinet):
    names = (f"stick{number}" for number in itertools.count())

    def lines(self, kind):
        """The folder and the text of each line of that kind in the status file."""
        status = self.run(f"cat {STATUS}", check=False).stdout
        return dict(re.findall(rf"^{kind}\t(.*)\t(.*)$", status, re.MULTILINE))

    def wait_for_line(self, kind, pattern, timeout=3 * TIMEOUT):
        """Returns its folder."""
        try:
            found = self.wait_until(f"grep -E {quote(f'^{kind}.*{pattern}')} {STATUS}", timeout)
        except TimeoutError:
            print(self.run(f"dmesg | tail -n 40; cat {STATUS}", check=False).output)
            raise
        return found.stdout.split("\t")[1]

    def as_player(self, command, **options):
        return self.run(f"su player -c {quote(command)}", **options)

    def plug(self, disk):
        name = next(self.names)
        self.qmp("blockdev-add", **blockdev(name, disk))
        self.qmp("device_add", driver="usb-storage", drive=name, id=name)
        return name

    def pull(self, name):
        self.qmp("device_del", id=name)

    def ask(self, request):
        """Returns the answer on the screen."""
        answered = self.log_count(f"init: {request}:")
        self.run(f"/ask {self.launcher} X_KMSVGA_REQUEST={request}")
        wait_until(lambda: self.log_count(f"init: {request}:") > answered, "an answer")
        self.wait_until(f"! grep Copying {STATUS}")
        return self.lines("notice")["-"]

    def is_read_only(self, folder):
        return f" {folder} " in self.run("grep ' ro,' /proc/mounts").stdout

    def end_game(self):
        _, pid = self.game
        self.run(f"kill {pid}")
        self.wait_for_end(pid)


@pytest.fixture(scope="module")
def start(image_for, kernel_for, build_for, tmp_path_factory):  # noqa: F811
    """start(card) is a Console. Disks are virtio's, which is quicker, but for a `usb` card."""
    try:
        require("sfdisk", "mkfs.exfat", "mkfs.ext4", "mkfs.vfat", "mcopy", "mksquashfs")
    except Unavailable as reason:
        pytest.skip(str(reason))
    kernel, build = kernel_for("amd64"), build_for("amd64")
    image = extended(image_for("amd64"), tmp_path_factory.mktemp("console"), build, {
        **side_door(kernel),
        "side-door": SIDE_DOOR.replace("env -i", "env -i KMSVGA_DISK=$KMSVGA_DISK"),
        "ask": build.program("ask"),
    })

    def boot(card, others=(), usb=False):
        disks = [card, *others]
        arguments = [word for i, disk in enumerate(disks)
                     for word in ("-blockdev", json.dumps(blockdev(f"disk{i}", disk)))]
        drives = [f"virtio-blk-pci,drive=disk{i}" for i in range(len(disks))]
        if usb:
            drives[0] = "usb-storage,drive=disk0,id=card"
        console = Console(
            kernel, image, devices=[DISPLAY["amd64"], *KEYBOARD, *drives],
            qemu_args=["-no-shutdown", *arguments],
            kernel_args=["rdinit=/side-door", "usb_storage.delay_use=0", f"KMSVGA_DISK={DISK_ID}"])
        console.wait_until("dmesg | grep -q 'the launcher is ready'")
        return console

    return boot


@pytest.fixture(scope="module")
def flash(start, build_for, tmp_path_factory):
    """flash(path, size) makes a card."""
    folder, build = tmp_path_factory.mktemp("flash"), build_for("amd64")
    system = Initramfs(folder / "system", build)
    for tool in "sfdisk", "mkfs.exfat", "e2fsck":
        system.add(f"usr/sbin/{tool}", Path(shutil.which(tool, path=PATH)))
    library = next(path for path in build.folder.glob("libkmsvga.so.*") if path.is_symlink())
    system.add(f"usr/lib/x86_64-linux-gnu/{library.name}", library)
    system.add("seed/roms/ports/tally", build.program("tally-shared"))
    system.pack()
    fill(system.folder / "seed", {ROM: "a game", "kmsvga.ini": "", BIG_ROM: "B" * BIG_ROM_SIZE})
    capture("mksquashfs", system.folder, folder / "squashfs", "-all-root", "-comp", "zstd",
            "-Xcompression-level", "1")

    image = blank(folder / "image", IMAGE_SIZE)
    capture("sfdisk", image, input=f"label-id: 0x{DISK_ID}\n1MiB,1MiB,c\n2MiB,8MiB\n10MiB,20MiB\n")
    write_at(image, 2 * MIB, ext4(folder / "saves", "KMSVGA-SAVES", {}).read_bytes())
    write_at(image, 10 * MIB, (folder / "squashfs").read_bytes())

    def write(path, size):
        write_at(blank(path, size), 0, image.read_bytes())
        return path

    return write


class TestCard:
    """One card's first boot, and then its life with sticks."""

    @pytest.fixture(scope="class")
    def disks(self, flash, tmp_path_factory):
        folder = tmp_path_factory.mktemp("disks")
        # Earlier lives have left a GPT's backup, and a games partition where the new one will be.
        card, stale, bench = folder / "card", folder / "stale", folder / "bench"
        capture("mkfs.exfat", "-L", "STALE", blank(stale, 64 * MIB))
        capture("sfdisk", blank(card, 96 * MIB), input="label: gpt\n,\n")
        write_at(card, GAMES_START, stale.read_bytes()[:MIB] + b"\x85" * (8 * MIB))
        capture("mkfs.exfat", "-L", "Spiele-2024", blank(bench, 8 * MIB))
        other = flash(folder / "other", 64 * MIB)
        capture("sfdisk", "--disk-id", other, "0x12345678")
        return {"card": flash(card, 96 * MIB), "bench": bench, "other": other,
                "other's digest": digest(other)}

    @pytest.fixture(scope="class")
    def console(self, start, disks):
        with start(disks["card"], [disks["bench"], disks["other"]], usb=True) as console:
            console.games = console.wait_for_line("games", "games partition")
            yield console

    def test_the_games_partition_fills_the_card_and_has_the_seed(self, console, disks):
        games = partitions(disks["card"])[3]
        assert (games["start"] * SECTOR, games["size"] * SECTOR) == (GAMES_START, 64 * MIB)
        assert games["type"] == "7"
        console.as_player(f"diff -r /system/seed {console.games}")
        assert console.as_player(f"cat {console.games}/{quote(ROM)}").stdout == "a game"
        assert list(console.lines("games")) == [console.games]
        assert list(console.lines("settings")) == [f"{console.games}/kmsvga.ini"]
        assert console.lines("saves") == {"/home": "Saves go to the card's saves partition"}
        assert not console.lines("notice")
        assert console.is_read_only(console.games)

    def test_the_first_frame_came_before_any_of_it(self, console):
        log = console.run("dmesg").stdout
        assert log.index("the launcher is ready") < log.index("making the games partition")

    def test_a_game_on_it_runs_with_the_shared_library(self, console):
        game = f"{console.games}/roms/ports/tally"
        assert "libkmsvga.so" in console.run(f"LD_TRACE_LOADED_OBJECTS=1 {game}").stdout
        settings = "LD_LIBRARY_PATH=/lib KMSVGA_BACKEND=headless KMSVGA_FRAMES=2"
        assert "tally: loaded 0" in console.as_player(f"{settings} {game}").stderr

    def test_no_other_disk_is_touched(self, console, disks, flash, tmp_path):
        twin = flash(tmp_path / "twin", 64 * MIB)
        before = digest(twin)
        plugged = console.plug(twin)
        console.wait_for_line("notice", "a copy of this card")
        console.pull(plugged)
        assert digest(twin) == before
        assert digest(disks["other"]) == disks["other's digest"]
        assert "/dev/vd" not in console.read_text("/proc/mounts")

    def test_saves_go_out_and_come_back_and_none_is_lost(self, console):
        out = f"{console.games}/kmsvga-saves"
        assert console.ask("export-saves") == "There are no saves to copy"
        assert console.ask("import-saves") == "No drive has a folder named kmsvga-saves"
        console.as_player("mkdir -p /home/kmsvga/zoë /home/kmsvga/games && cd /home/kmsvga && "
                          "echo one >zoë/score && echo same >zoë/slot && echo x >games/rom")
        assert console.ask("export-saves").startswith("Copied 2 files to kmsvga-saves on the card")
        console.as_player("echo two >/home/kmsvga/zoë/score")
        console.ask("export-saves")
        assert console.is_read_only(console.games)
        assert console.run(f"cd {out}; grep -r . . | sort").stdout.split() == [
            "./zoë/score.previous:one", "./zoë/score:two", "./zoë/slot:same"]

        for score in "three", "four":
            console.as_player(f"echo {score} >/home/kmsvga/zoë/score")
            assert console.ask("import-saves").startswith("Copied 2 files from")
        console.as_player("cd /home/kmsvga; rm -r games; echo more >>zoë/score")
        assert console.run("cd /home/kmsvga/zoë; grep . *").stdout.split() == [
            "score:two", "score:more", "score.replaced-1:three", "score.replaced-2:four",
            "slot:same"]

    def test_an_import_that_does_not_fit_says_so_and_keeps_the_save(self, console):
        console.as_player("mkdir -p /home/kmsvga/big; echo mine >/home/kmsvga/big/state")
        big = f"{console.games}/kmsvga-saves/big"
        console.run(f"mount -o remount,rw {console.games}; mkdir -p {big}; "
                    f"cp /system/seed/{BIG_ROM} {big}/state; mount -o remount,ro {console.games}")
        assert console.ask("import-saves").endswith("No space left on device")
        assert console.run("cd /home/kmsvga/big; grep -H . *").stdout == "state:mine\n"

    def test_reports_go_out(self, console):
        console.as_player("mkdir -p /home/kmsvga/reports; echo {} >/home/kmsvga/reports/b.json")
        assert console.ask("export-reports").startswith("Copied 1 file to kmsvga-reports")
        assert console.read_text(f"{console.games}/kmsvga-reports/b.json") == "{}\n"

    @pytest.fixture
    def exfat_stick(self, console, disks, tmp_path):
        """The host has no tool that puts files on exFAT."""
        console.run(f"mount -t exfat /dev/vda /mnt && mkdir -p /mnt/roms/nes && "
                    f"printf 'a game' >/mnt/{quote(ROM)} && umount /mnt")
        return partitioned(Path(shutil.copy(disks["bench"], tmp_path)), "gpt")

    @pytest.fixture
    def fat32_stick(self, tmp_path):
        """It has the label for saves, but was never used for them."""
        files = {ROM.replace("roms", "ROMS"): "a game"}
        return partitioned(fat32(tmp_path / "stick", "KMSVGA", files), "dos")

    @pytest.fixture
    def ext4_stick(self, tmp_path):
        """Private to another user, and pulled from their PC with its journal still open."""
        stick = ext4(tmp_path / "stick", "tab\there", {ROM: "a game"})
        changes = [f"sif {path} {change}" for path, mode in [("roms", "040700"),
                                                             (f'"{ROM}"', "0100700")]
                   for change in ("uid 1234", f"mode {mode}")]
        capture("debugfs", "-w", "-f", "-", stick,
                input="\n".join([*changes, "feature needs_recovery", ""]))
        return stick

    @pytest.mark.parametrize("kind, title", [("fat32", "KMSVGA"), ("exfat", "Spiele-2024"),
                                             ("ext4", "tab.here")])
    def test_a_stick_comes_and_goes_in_mid_game_unchanged(self, console, request, kind, title):
        stick = request.getfixturevalue(f"{kind}_stick")
        before, game = digest(stick), console.start_game()
        plugged = console.plug(stick)
        folder = console.wait_for_line("games", f"USB drive {title}")
        rom = quote(f"{folder}/{ROM}")
        assert console.as_player(f"test -x {rom} && cat {rom}").stdout == "a game"
        assert "noexec" not in console.run(f"grep {folder} /proc/mounts").stdout
        with console.start(f"sleep 1000 <{rom}"):
            console.pull(plugged)
            wait_until(lambda: list(console.lines("games")) == [console.games], "it to go")
        assert digest(stick) == before
        assert console.game == game

    def test_a_stick_of_no_use_is_explained(self, console, tmp_path):
        for stick, reason in [(blank(tmp_path / "blank", MIB), "not FAT32, exFAT or ext4"),
                              (ext4(tmp_path / "photos", "PHOTOS", {}), "has no roms folder")]:
            plugged = console.plug(stick)
            console.wait_for_line("notice", reason)
            console.pull(plugged)
        assert list(console.lines("games")) == [console.games]

    def test_a_stick_of_saves_takes_over_between_games_and_gets_what_it_missed(self, console,
                                                                               tmp_path):
        def score():
            return console.as_player("cat /home/kmsvga/old/score").stdout

        def save(text):
            console.as_player(f"mkdir -p /home/kmsvga/old; printf {text} >/home/kmsvga/old/score")

        def has_settled():
            log = console.run("echo now >/dev/kmsg; dmesg").stdout
            first, *_, now = re.findall(r"(\d+)\.\d+\] (?:init: saves go|now)", log)
            return int(now) > int(first) + 11

        def pull():
            console.pull(plugged)
            assert console.wait_for_line("saves", "only in RAM until the game ends") == "-"
            console.wait_for_line("notice", "Saves cannot be stored: plug")

        save("card")
        wait_until(has_settled, "the boot to be over", interval=1)
        game = console.start_game()
        stick = fat32(tmp_path / "stick", "kmsvga", {"kmsvga/old/score": "stick"})
        plugged = console.plug(stick)
        console.wait_for_line("saves", "saves partition until the game ends")
        assert (score(), console.game) == ("card", game)
        console.end_game()
        console.wait_for_line("saves", "USB drive kmsvga$")
        assert score() == "stick"

        game = console.start_game()
        pull()
        save("later")
        plugged = console.plug(stick)
        console.wait_for_line("saves", "USB drive kmsvga$")
        assert (score(), console.game) == ("later", game)

        pull()
        save("latest")
        console.end_game()
        console.wait_for_line("saves", "saves partition$")
        assert score() == "card"
        assert console.run("cat /home/kmsvga/orphans/*/old/score").stdout == "latest"
        plugged = console.plug(stick)
        console.wait_for_line("saves", "USB drive kmsvga$")
        console.pull(plugged)
        console.wait_for_line("saves", "saves partition$")
        assert [capture("mtype", "-i", stick, f"::kmsvga/old/score{ending}")
                for ending in ("", ".replaced-1", ".replaced-2")] == ["latest", "stick", "later"]

    def test_the_card_itself_may_be_pulled_and_put_back(self, console, disks):
        def save(game, text):
            console.as_player(f"mkdir -p /home/kmsvga/{game}; cd /home/kmsvga/{game}; "
                              f"printf {text} >score")

        save("played", "before")
        console.run("sync")
        console.start_game()
        console.pull("card")
        console.wait_for_line("saves", "only in RAM: the card is not found")
        save("played", "continued")
        console.end_game()
        console.wait_until("grep -rq continued /run/orphans")
        save("played", "further")
        save("old", "afresh")
        console.plug(disks["card"])
        console.wait_for_line("saves", "saves partition$")
        games = console.wait_for_line("games", "games partition")
        assert console.read_text(f"{games}/kmsvga-reports/b.json") == "{}\n"
        assert console.run("cd /home/kmsvga; grep . old/* played/*").stdout.split() == [
            "old/score:card", "old/score.early-1:afresh", "played/score:further",
            "played/score.replaced-1:before"]
        console.run("test -x /usr/sbin/sfdisk")


def test_a_small_card_through_power_off_and_the_loss_of_its_partition(start, flash, tmp_path):
    """Its collection does not fit, and so is played in place."""
    card = flash(tmp_path / "card", GAMES_START + BIG_ROM_SIZE)
    with start(card) as console:
        games = console.wait_for_line("games", "games partition")
        assert list(console.lines("games")) == [games, "/system/seed"]
        assert console.run(f"cd {games}; ls -d roms/nes; find . -type f").stdout.split() == [
            "roms/nes", "./kmsvga.ini"]
        console.as_player("echo unsynced >/home/note")
        tap_until(console, "power", lambda: console.qmp("query-status")["status"] == "shutdown")

    saves = f"{card}?offset={2 * MIB}"
    assert capture("debugfs", "-R", "cat note", saves) == "unsynced\n"
    assert "needs_recovery" not in capture("dumpe2fs", "-h", saves)
    (tmp_path / "games").write_bytes(card.read_bytes()[GAMES_START:])
    capture("fsck.exfat", "-n", tmp_path / "games")

    # Its owner deletes the partition, with the files still in it.
    capture("sfdisk", "--delete", card, "4")
    before = card.read_bytes()
    with start(card) as console:
        console.wait_for_line("notice", "has been deleted")
    after = card.read_bytes()
    assert (after[:MIB], after[IMAGE_SIZE:]) == (before[:MIB], before[IMAGE_SIZE:])


def test_a_card_past_the_reach_of_an_mbr(start, flash, tmp_path):
    card = flash(tmp_path / "card", 3 << 40)
    with start(card) as console:
        games = console.wait_for_line("games", "games partition .2199.0 GB")
        console.run(f"diff -r /system/seed {games}")
    last = partitions(card)[3]
    assert last["start"] + last["size"] == (1 << 32) - 1
    card.unlink()


def test_a_partition_that_the_owner_formatted_is_left_alone(start, flash, tmp_path):
    card = flash(tmp_path / "card", 64 * MIB)
    capture("sfdisk", "--append", card, input="32MiB,,7\n")
    write_at(card, GAMES_START, b"\xebR\x90NTFS    ")
    before = card.read_bytes()
    with start(card) as console:
        console.wait_for_line("notice", "games partition: it is not FAT32, exFAT or ext4")
        console.wait_for_line("games", "came with the card")
    after = card.read_bytes()
    assert (after[:MIB], after[IMAGE_SIZE:]) == (before[:MIB], before[IMAGE_SIZE:])


class TestCardWithNoRoom:
    """Its saves partition is damaged too."""

    @pytest.fixture(scope="class")
    def card(self, flash, tmp_path_factory):
        card = flash(tmp_path_factory.mktemp("small") / "card", IMAGE_SIZE + MIB)
        capture("debugfs", "-w", "-R", "clri <2>", f"{card}?offset={2 * MIB}")
        return card

    @pytest.fixture(scope="class")
    def console(self, start, card):
        with start(card) as console:
            console.wait_for_line("notice", "no room for a games partition")
            yield console

    def test_it_plays_its_seed(self, console, card):
        assert list(console.lines("games")) == ["/system/seed"]
        assert len(partitions(card)) == 3

    def test_its_saves_are_repaired(self, console):
        assert console.log_count("repairing the saves partition") == 1
        assert console.lines("saves") == {"/home": "Saves go to the card's saves partition"}

    def test_saves_go_out_to_a_stick(self, console, tmp_path):
        fat = fat32(tmp_path / "fat", "FAT", {"roms/a.nes": ""})
        ext = ext4(tmp_path / "ext", "EXT", {"roms/a.nes": ""})
        console.as_player("mkdir -p /home/kmsvga/game; printf 42 >/home/kmsvga/game/score")
        assert console.ask("export-saves").endswith("plug in a USB stick")
        for stick, label in (fat, "FAT"), (ext, "EXT"):
            plugged = console.plug(stick)
            folder = console.wait_for_line("games", label)
            assert console.ask("export-saves").endswith(f"kmsvga-saves on USB drive {label}")
            assert console.is_read_only(folder)
            console.pull(plugged)
        assert capture("mtype", "-i", fat, "::kmsvga-saves/game/score") == "42"
        assert capture("debugfs", "-R", "cat kmsvga-saves/game/score", ext) == "42"
        capture("fsck.vfat", "-n", fat)
        capture("e2fsck", "-fn", ext)
        assert "needs_recovery" not in capture("dumpe2fs", "-h", ext)
