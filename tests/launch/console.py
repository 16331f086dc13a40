#!/usr/bin/env python3
"""Drives `kmsvga launch` headless, by replays, with real games: console.py KMSVGA LAUNCH-GAME"""

import contextlib
import json
import os
import re
import shlex
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

KMSVGA, GAME = (Path(path).resolve() for path in sys.argv[1:3])
PATIENCE = 60
LONG = "2000000000"  # Ticks: the test ends the launcher.
START = ["1 p1=start", "20"]
CODE = [line for press in "up up down b2 left b1".split()
        for line in (f"1 p1=select+{press}", "1 p1=select")] + ["1"]
POWER = "1 keys=power down=power"
NAP = "echo $$ >pid.new; mv pid.new pid; exec sleep 1000"


def taps(*controls):
    return [line for control in controls for line in (f"1 p1={control}", "1")]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class Cabinet:
    def __init__(self, folder):
        self.folder, self.process = folder, None

    def add(self, name, *command):
        (self.folder / f"{name}.ini").write_text(f"command = {shlex.join(map(str, command))}\n")

    def add_script(self, name, text):
        (self.folder / f"{name}.sh").write_text(text)
        self.add(name, "sh", f"{name}.sh")

    def put(self, name, text=""):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def publish(self, *lines):
        """Lists storage as a boot image's init does. Each line is a kind and a path."""
        text = "".join(f"{kind}\t{self.folder / path}\tthe {path}\n"
                       for kind, path in map(str.split, lines))
        return self.put("storage.new", text).rename(self.folder / "storage")

    def start(self, replay, *options, supervisor="", wrapper=(), **settings):
        (self.folder / "replay").write_text("\n".join(["kmsvga replay 1", *replay, ""]))
        settings = {"backend": "headless", "replay": "replay", "verbose": 1, "config": "/dev/null",
                    **settings}
        variables = {f"KMSVGA_{name.upper()}": str(value) for name, value in settings.items()}
        variables.update(PATH=os.environ["PATH"], HOME=self.folder, NOTIFY_SOCKET=supervisor)
        with open(self.folder / "log", "w") as log:
            self.process = subprocess.Popen([*wrapper, KMSVGA, "launch", *options, "."],
                                            env=variables, cwd=self.folder, stdout=log, stderr=log)

    def run(self, *arguments, **settings):
        self.start(*arguments, **settings)
        return self.process.wait(PATIENCE)

    def picture(self, *arguments, **settings):
        assert self.run(*arguments, screenshot="shot.png", **settings) == 0
        return (self.folder / "shot.png").read_bytes()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def says(self, text, times=1):
        wait_until(lambda: self.log.count(text) >= times)

    def napper(self):
        wait_until((self.folder / "pid").exists)
        return int((self.folder / "pid").read_text())

    def game_sees(self, *arguments, **settings):
        """The variables that the first game is started with."""
        self.start([*START, LONG], *arguments, **settings)
        self.says("a finished")
        self.stop()
        return dict(line.split("=", 1) for line in self.log.splitlines() if line[:7] == "KMSVGA_")

    def stop(self):
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0

    def supervisor(self):
        listener = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        listener.bind(str(self.folder / "notify"))
        listener.settimeout(PATIENCE)
        return listener


def test_the_stick_chooses_and_arguments_stay_text(cabinet):
    cabinet.add("a", "false")
    cabinet.add("b", "touch", "$HOME;x *", "`id`")
    cabinet.add("c", "false")
    cabinet.start([*taps("left", "left", "b1"), LONG])
    cabinet.says("b finished")
    assert (cabinet.folder / "$HOME;x *").exists() and (cabinet.folder / "`id`").exists()


def test_a_game_inherits_no_descriptor_and_none_of_our_files(cabinet):
    cabinet.add_script("a", NAP)
    cabinet.start([*START, LONG], record="/dev/null")
    process = Path("/proc", str(cabinet.napper()))
    wait_until(lambda: sorted(os.listdir(process / "fd")) == ["0", "1", "2"])
    wait_until(lambda: b"KMSVGA_SHARED_VT=yes" in (process / "environ").read_bytes())
    assert b"KMSVGA_RE" not in (process / "environ").read_bytes()


def test_leaving_lets_a_wrapped_game_close(cabinet):
    slow_to_close = "trap 'sleep .3; echo closing; exit' TERM; sleep 1000 & wait"
    cabinet.add_script("a", f"sh -c {shlex.quote(slow_to_close)}; true")
    cabinet.start([*START, "40", "25 p1=start+select", LONG])
    cabinet.says("a was left")
    assert "closing" in cabinet.log.partition("a was left")[0]


def test_esc_kills_all_of_a_game_that_will_not_go(cabinet):
    cabinet.add_script("a", f"trap '' TERM; sh -c {shlex.quote(NAP)} & wait")
    cabinet.start([*START, "20", "25 keys=esc", LONG])
    pid = cabinet.napper()
    cabinet.says("a was left")
    assert not is_alive(pid)


def test_leaving_reaches_what_has_left_the_games_group(cabinet):
    slow_to_close = "trap 'sleep .3; echo closing; exit' TERM; sleep 1000 & wait"
    stubborn = f"trap '' TERM; {NAP}"
    cabinet.add_script("a", f"(setsid sh -c {shlex.quote(stubborn)} &)\n"
                            f"setsid sh -c {shlex.quote(slow_to_close)} & wait")
    cabinet.start([*START, "40", "25 keys=esc", LONG])
    pid = cabinet.napper()
    cabinet.says("a was left")
    assert "closing" in cabinet.log and not is_alive(pid)


def test_a_child_that_the_launcher_was_born_with_is_spared(cabinet):
    cabinet.add("a", "true")
    wrapper = ["sh", "-c", f'sh -c {shlex.quote(NAP)} & sleep .1; exec "$@"', "sh"]
    cabinet.start([*START, LONG], wrapper=wrapper)
    pid = cabinet.napper()
    cabinet.says("a finished")
    assert is_alive(pid)
    os.kill(pid, signal.SIGKILL)


def test_a_crash_is_reported_and_leaves_nothing_behind(cabinet):
    cabinet.add_script("a", f"sh -c {shlex.quote(NAP)} & until [ -e pid ]; do sleep .1; done\n"
                            "kill -KILL $$")
    cabinet.start([*START, LONG])
    cabinet.says("a failed: Killed")
    assert not is_alive(cabinet.napper())


def test_a_program_that_cannot_run_is_reported(cabinet):
    (cabinet.folder / "text").write_text("touch a-shell-ran")
    (cabinet.folder / "text").chmod(0o755)
    cabinet.add("a", "./text")
    cabinet.start([*START, LONG])
    cabinet.says("text: Exec format error")


def test_a_failure_is_shown_in_the_games_own_words(cabinet):
    def failure(script):
        cabinet.add_script("a", script)
        picture = cabinet.picture([*START, "60"])
        return re.search("a failed: (.*)", cabinet.log)[1], picture

    bios, picture = failure(r"printf 'Hello\n\033[31mkmsvga: no bios.bin\r\n\n' >&2; exit 1")
    assert bios == "no bios.bin" and "Hello" in cabinet.log
    flood, other = failure("yes | head -c 300000 >&2; printf unended >&2; exit 1")
    assert flood == "unended" and other != picture
    assert failure("echo fine >&2; kill -KILL $$")[0] == 'Killed, after saying "fine"'
    assert "a.ini is no longer there. Was its stick pulled" in failure("rm a.ini; exit 1")[0]


def test_coins_buy_time_and_what_is_left_is_kept(cabinet):
    cabinet.add("a", "sleep", 1000)
    pictures = {cabinet.picture([*taps(*["select"] * coins), "60"], credit_seconds=3)
                for coins in range(3)}
    assert cabinet.picture([*START, "60"], credit_seconds=3) in pictures and len(pictures) == 3
    assert "starting" not in cabinet.log
    # A game's ticks are 50 ms. Of 8 seconds, it is left after 3, and then has the other 5.
    cabinet.picture([*taps("select"), *START, *taps("select"), "65 p1=start", "60", *START, "150",
                     *START], credit_seconds=4)
    assert cabinet.log.count("starting a") == 2 and "a was left" in cabinet.log
    assert "its time was up" in cabinet.log
    cabinet.picture(["200"], "--kiosk", game="a", credit_seconds=1)
    assert "starting" not in cabinet.log
    cabinet.picture([*taps("select"), "200"], "--kiosk", game="a", credit_seconds=1)
    assert cabinet.log.count("starting a") == 1 and "its time was up" in cabinet.log


def test_a_game_shows_the_time_that_is_left(cabinet):
    def picture(**settings):
        shot = cabinet.folder / ".game.png"
        cabinet.add_script("a", 'until grep -q TIME "${KMSVGA_CAPTION_FILE:-$0}"; do sleep .1\n'
                                f"done; export KMSVGA_FRAMES=2 KMSVGA_SCREENSHOT={shot}\n"
                                f"{shlex.quote(str(GAME))}")
        cabinet.start([*taps("select"), LONG], "--kiosk", game="a", **settings)
        cabinet.says("a finished")
        seen = shot.read_bytes()
        cabinet.stop()
        return seen

    assert picture(credit_seconds=29) != picture()


def test_titles_in_other_scripts_differ_and_the_menu_fills_any_screen(cabinet):
    def picture(title, **settings):
        cabinet.put("a.ini", f"title = {title}\ncommand = true")
        return cabinet.picture(["9"], **settings)

    if Path("/usr/share/unifont/unifont.hex").exists():
        assert picture("aゼルダ") != picture("aマリオ")
    assert struct.unpack(">2I", picture("a", mode="1920x1080")[16:24]) == (854, 480)
    assert struct.unpack(">2I", picture("a", rotation=90)[16:24]) == (480, 640)


def test_the_service_page_says_what_was_skipped(cabinet):
    reasons = taps("select", *["down"] * 5)
    cabinet.put("snes/a.7z")
    first = cabinet.picture(reasons)
    cabinet.put("snes/b.7z")
    assert cabinet.picture(reasons) != first


def test_the_service_page_switches_the_timing_overlay_for_every_game(cabinet):
    switch = taps("select", "up", "up", "up", "b1")
    stored = cabinet.folder / ".config/kmsvga/kmsvga.ini"
    plain = cabinet.picture(["30"])
    cabinet.run(switch)
    assert "show_timing = yes" in stored.read_text()
    assert cabinet.picture(["30"]) != plain
    cabinet.run(switch)
    assert "show_timing = no" in stored.read_text()
    assert cabinet.picture(["30"]) == plain


def test_a_stopped_game_is_ended(cabinet):
    cabinet.add_script("a", "kill -STOP $$")
    cabinet.start([*START, LONG])
    cabinet.says("a signal had stopped it")


def test_a_hung_game_is_ended(cabinet):
    cabinet.add("a", GAME, 1, "hang")
    cabinet.start([*START, LONG], hang_seconds=1)
    cabinet.says("it had hung")


def test_a_hung_game_in_a_group_of_its_own_is_ended(cabinet):
    cabinet.add_script("a", f"timeout 1000 {shlex.quote(str(GAME))} 1 hang; true")
    cabinet.start([*START, LONG], hang_seconds=1)
    cabinet.says("it had hung")


def test_a_game_with_no_pulse_is_not_taken_for_hung(cabinet):
    cabinet.add_script("a", f"KMSVGA_FRAMES=30 {shlex.quote(str(GAME))} && sleep 3")
    cabinet.start([*START, LONG], hang_seconds=2)
    cabinet.says("a finished")


def test_an_abandoned_game_is_ended(cabinet):
    cabinet.add("a", "sleep", 1000)
    cabinet.start([*START, LONG], idle_seconds=1)
    cabinet.says("nobody was playing")


def test_a_game_dies_with_the_launcher(cabinet):
    cabinet.add_script("a", f"sh -c {shlex.quote(NAP)} & wait")
    cabinet.start([LONG], "--game", "a")
    pid = cabinet.napper()
    cabinet.process.kill()
    wait_until(lambda: not is_alive(pid))


def test_a_single_game_restarts_and_yields_to_the_code(cabinet):
    cabinet.add("a", "false")
    cabinet.add("b", "sleep", 1000)
    assert cabinet.run(["1"], game="c") == 1
    assert "there are: a, b" in cabinet.log
    cabinet.start([LONG], game="a")
    cabinet.says("a failed: exit status 1", times=3)
    cabinet.stop()
    cabinet.start([*CODE, "200", *taps("b2"), LONG], "--kiosk", "--game", "b")
    cabinet.says("starting b", times=2)
    assert "b was left" in cabinet.log


def test_a_supervisor_hears_us_while_a_game_runs(cabinet):
    cabinet.add_script("a", NAP)
    with cabinet.supervisor() as listener:
        cabinet.start([LONG], game="a", supervisor=listener.getsockname())
        assert listener.recv(99) == b"READY=1"
        assert [listener.recv(99) for _ in range(5)] == [b"WATCHDOG=1"] * 5
        assert is_alive(cabinet.napper())


def test_power_off(cabinet):
    cabinet.add("a", "sleep", 1000)
    with cabinet.supervisor() as listener:
        supervised = {"supervisor": listener.getsockname()}
        assert cabinet.run([*START, POWER, LONG], **supervised) == 64
        assert cabinet.run([*CODE, *taps("up", "b1")], "--kiosk", **supervised) == 0
        assert cabinet.run([*CODE, *taps("up", "b1", "b1")], "--kiosk", **supervised) == 64
    assert cabinet.run([POWER, "1"]) == 0
    assert "Cannot power off" in cabinet.log


def test_a_kiosk_locks_the_service_page_and_cannot_be_quit(cabinet):
    quieter, stored = taps("down", "down", "left", "left"), cabinet.folder / ".config/kmsvga"
    cabinet.run([*taps("select"), *quieter], "--kiosk")
    assert not stored.exists()
    cabinet.run(["1 down=esc", *CODE, *quieter], "--kiosk")
    assert "volume = 90" in (stored / "kmsvga.ini").read_text()
    cabinet.run([*taps("select"), *quieter, *taps("up", "b1", "right", "b1")])
    assert "volume = 80" in (stored / "kmsvga.ini").read_text()
    assert "rotation = 90" in (stored / "kmsvga.ini").read_text()
    assert cabinet.run(["1 down=esc", LONG]) == 0
    assert cabinet.run([*taps("select", "up", "b1"), LONG]) == 0


def test_the_menu_attracts_and_blanks_and_waking_starts_nothing(cabinet):
    cabinet.add("a", "false")
    cabinet.add("b", "false")
    first, second = cabinet.picture(["60"]), cabinet.picture([*taps("right"), "60"])
    assert first != second
    assert cabinet.picture(["400", *taps("b4"), "30"], idle_seconds=1) == second
    assert len(cabinet.picture(["70"], blank_seconds=1)) < len(first) / 4
    assert cabinet.picture(["70", *START], blank_seconds=1) == first


def test_what_is_broken_is_named_and_the_rest_still_shows(cabinet):
    cabinet.add("a", "true")
    cabinet.add("b", "no-such-program")
    assert cabinet.run([], "--list") == 1
    assert "b.ini: command" in cabinet.log
    plain = cabinet.picture(["9"])
    (cabinet.folder / "a.png").write_bytes(plain[:len(plain) // 2])
    assert cabinet.picture(["9"]) == plain
    assert "a has no picture" in cabinet.log
    (cabinet.folder / "a.png").write_bytes(plain)
    assert cabinet.picture(["9"]) != plain


def test_a_volume_has_games_in_its_system_folders_and_clutter_is_none(cabinet):
    games = ["ROMS/top.ini", "ROMS/Ports/port.ini", "ROMS/Ports/One/game.ini", "ROMS/Two/GAME.INI"]
    for name in games:
        cabinet.put(f".stick/{name}", "command = true")
    for name in ["outside.ini", "ROMS/Ports/._port.ini", "ROMS/Ports/Desktop.ini",
                 "ROMS/Ports/README.txt", "ROMS/Ports/README.md", "ROMS/.Trashes/old.ini",
                 "ROMS/Ports/One/levels/1.ini", "ROMS/Thumbs.db"]:
        cabinet.put(f".stick/{name}", "[.ShellClassInfo]\nIconIndex=1")
    storage = cabinet.publish("games .stick", "games gone", "novelty .stick")
    assert cabinet.run([], "--list", storage=storage) == 0
    listed = [line.split("\t")[0] for line in cabinet.log.splitlines() if "\t" in line]
    assert listed == ["game", "GAME", "port", "top"]
    assert "README.md" not in cabinet.log


def test_volumes_come_and_go_in_mid_game_and_the_menu_keeps_its_place(cabinet):
    def end_game():
        pid = cabinet.napper()
        (cabinet.folder / "pid").unlink()
        os.kill(pid, signal.SIGTERM)

    cabinet.add("a", "false")
    cabinet.add("n", "true")
    cabinet.put(".one/roms/x/m.ini", "command = sh m.sh")
    cabinet.put(".one/roms/x/m.sh", f"cd; {NAP}")
    cabinet.put(".two/roms/x/b.ini", "command = false")
    cabinet.start([*taps("right"), *START * 5000], storage=cabinet.publish("games .one"))
    cabinet.napper()
    cabinet.publish("games .one", "games .two")
    cabinet.says("4 games are listed")
    end_game()
    cabinet.napper()
    cabinet.publish("games .two")
    cabinet.says("3 games are listed", times=2)
    end_game()
    cabinet.says("n finished")
    assert cabinet.log.count("m failed") == 2
    assert "starting a" not in cabinet.log and "starting b" not in cabinet.log


def test_games_appear_when_their_cores_arrive(cabinet):
    cabinet.put(".card/roms/new/quest.novel")
    cabinet.start([LONG], storage=cabinet.publish("games .card"), cores=cabinet.folder / "system")
    cabinet.says("0 games are listed")
    cabinet.put("system/new_libretro.info", 'supported_extensions = "novel"')
    (cabinet.folder / "system/new_libretro.so").symlink_to(GAME)
    cabinet.publish("games .card", "system system")
    cabinet.says("1 games are listed")


def test_a_game_gets_the_bios_of_its_own_volume_or_else_the_first(cabinet):
    cabinet.put(".stick/roms/a.ini", "command = env")
    cabinet.put("card/bios/README.txt")
    storage = cabinet.publish("games card", "games .stick")
    assert cabinet.game_sees(storage=storage)["KMSVGA_BIOS"] == f"{cabinet.folder}/card/bios"
    cabinet.put(".local/share/kmsvga/bios/own.bin")
    assert "KMSVGA_BIOS" not in cabinet.game_sees(storage=storage)
    cabinet.put(".stick/BIOS/README.txt")
    assert cabinet.game_sees(storage=storage)["KMSVGA_BIOS"] == f"{cabinet.folder}/.stick/BIOS"


def test_a_cards_settings_take_effect_when_they_arrive(cabinet):
    cabinet.put("card/roms/a.ini", f"command = {shlex.quote(str(GAME))}")
    cabinet.put("card/plain.ini", "; Nothing is set\n[launcher]\n")
    cabinet.put("card/kmsvga.ini", "[launcher]\ngame = a\n")
    storage = cabinet.publish("games card", "settings card/plain.ini")
    cabinet.start([LONG], "--kiosk", storage=storage)
    cabinet.says("1 games are listed")
    cabinet.publish("games card", "settings card/kmsvga.ini")
    cabinet.says("starting a")
    assert cabinet.log.count("the settings have changed") == 1
    assert "ignoring" not in cabinet.log


def test_the_later_of_an_edit_and_a_change_on_the_service_page_wins(cabinet):
    def turn_down(card_text):
        cabinet.put("card/kmsvga.ini", card_text)
        assert cabinet.run(taps("select", "down", "down", "left"),
                           storage=cabinet.publish("settings card/kmsvga.ini")) == 0
        return (cabinet.folder / ".config/kmsvga/kmsvga.ini").read_text()

    assert "volume = 75" in turn_down("[sound]\nvolume = 80\n")
    assert "volume = 70" in turn_down("[sound]\nvolume = 80\n")
    assert "volume = 65" in turn_down("[display]\nscanlines = yes\n[sound]\nvolume = 80\n")
    assert "volume = 35" in turn_down("[Sound]\r\nVolume = 40\r\n")


def test_a_mistake_stops_neither_a_kiosk_nor_its_game(cabinet):
    cabinet.add_script("a", f"KMSVGA_FRAMES=2 exec {shlex.quote(str(GAME))}")
    cabinet.put("bad.conf", "[sound]\nvolume = 50%\n[display\nwhat\n[launcher]\ngame = a\n")
    assert cabinet.run(["9"], config="bad.conf") == 1
    for mistake, message in ({}, "bad.conf:2: volume"), ({"record": "no/such"}, "no/such"):
        cabinet.start([LONG], "--kiosk", config=cabinet.folder / "bad.conf", rotation=45, **mistake)
        cabinet.says("a finished")
        assert re.search(f"ignoring a setting: .*{message}", cabinet.log)
        cabinet.stop()


def test_a_mistake_shows_on_screen_before_a_single_game_starts(cabinet):
    cabinet.add("a", "true")
    pictures = [cabinet.picture(["60"], "--kiosk", **mistake) for mistake in
                ({}, {"volume": "50%"}, {"volume": "60%"}, {"game": "b"})]
    assert len(set(pictures)) == len(pictures)
    assert 'ignoring a setting: there is no game "b"' in cabinet.log
    cabinet.picture(["400"], "--kiosk", game="a", volume="50%")
    assert "starting" not in cabinet.log


def requests(listener):
    """All but the pulse, from a launcher that has ended."""
    listener.setblocking(False)
    heard = []
    with contextlib.suppress(BlockingIOError):
        while True:
            heard.append(listener.recv(99).decode())
    return [text.removeprefix("X_KMSVGA_REQUEST=") for text in heard if text.startswith("X_")]


def test_saves_are_copied_only_by_an_init_and_back_only_when_confirmed(cabinet):
    with cabinet.supervisor() as listener:
        init = {"supervisor": listener.getsockname(), "storage": cabinet.publish("saves home")}
        to_import = taps("select", "up", "up")
        cabinet.run([*to_import, *taps("b1", "up", "b1", "down", "b1")], **init)
        assert requests(listener) == ["export-saves"]
        cabinet.run([*to_import, *taps("b1", "b1")], **init)
        assert requests(listener) == ["import-saves"]
        cabinet.run([*to_import, *taps("b1", "b1")], supervisor=listener.getsockname())
        assert requests(listener) == []


SELF_TEST = [*CODE, *taps("down", "down", "down", "down", "b1")]


def test_the_self_test_keeps_the_pulse_going_and_leaves_its_reports(cabinet):
    reports = cabinet.folder / ".local/state/kmsvga/reports"
    with cabinet.supervisor() as listener:
        cabinet.start([*SELF_TEST, LONG], "--kiosk", supervisor=listener.getsockname(),
                      storage=cabinet.publish("saves home"), volume="50%", idle_seconds=1,
                      bench_arguments="--seconds 60 scene256")
        beats = list(iter(lambda: listener.recv(99), b"X_KMSVGA_REQUEST=export-reports"))
    assert beats.count(b"WATCHDOG=1") > 1
    doctor = (reports / "doctor.txt").read_text()
    assert all(text in doctor for text in ("Displays", "the home", "! KMSVGA_VOLUME"))
    results = json.loads((reports / "bench.json").read_text())["results"]
    assert {result["name"] for result in results} == {"scene256"}


def test_the_self_test_can_be_cancelled(cabinet):
    earlier = cabinet.put(".local/state/kmsvga/reports/bench.json", "earlier")
    cabinet.add("a", "true")
    cabinet.start([*SELF_TEST, "20", *taps("b2") * 200, *START, LONG], "--kiosk",
                  bench_arguments="--seconds 86400 keyed8")
    cabinet.says("a finished")
    assert "the self-test was cancelled" in cabinet.log and earlier.read_text() == "earlier"


def attempt(test):
    with tempfile.TemporaryDirectory() as folder:
        cabinet = Cabinet(Path(folder))
        try:
            test(cabinet)
        except Exception:
            print(test.__name__, cabinet.log[-2000:], sep="\n")
            raise
        finally:
            cabinet.process.kill()
            cabinet.process.wait()


if __name__ == "__main__":
    tests = [test for name, test in globals().items() if name.startswith("test_")]
    with ThreadPoolExecutor(len(tests)) as pool:  # They spend their time waiting.
        list(pool.map(attempt, tests))
