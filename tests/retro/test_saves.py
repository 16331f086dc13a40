"""Battery saves and states, with the core in toy_core.c."""

import contextlib
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

import roms

STARTS, SCORE, CHURN, BATTERY_SIZE = 0, 1, 2, 32
POINT = "1 p1=b1; 1"


def store(console, name, data):
    console.saves().mkdir(parents=True, exist_ok=True)
    (console.saves() / name).write_bytes(data)
    return console.saves() / name


@contextlib.contextmanager
def running(console, words):
    Path("game.toy").write_text(f"announce {words}")
    with subprocess.Popen([console.kmsvga, "retro", "toy", "game.toy"], env=console.variables,
                          stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "running\n"
            yield process
        finally:
            process.kill()


def test_the_battery_and_the_clock_last_from_run_to_run(console):
    assert [console.toy("count clock")["starts"] for _ in range(2)] == ["1", "2"]
    assert (console.saves() / "battery.srm").read_bytes() == b"\2".ljust(BATTERY_SIZE, b"\0")
    assert (console.saves() / "toy.rtc").read_bytes() == b"\2\0\0\0"


def test_only_a_clock_is_written_without_a_change(console):
    console.toy("plain", frames=100)
    assert {path.name for path in console.saves().iterdir()} == {"origin"}
    console.run("toy", put("clock.toy", "clock"))
    assert {path.name for path in console.saves("clock.toy").iterdir()} == {"origin", "toy.rtc"}


def put(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(path)


def starts_at(console, path, words):
    return int(console.report("toy", put(path, words))["starts"])


def starts_of(console, folder, words):
    return str(starts_at(console, f"{folder}/game.toy", words))


def exported(console, game):
    Path("out.srm").unlink(missing_ok=True)
    console.run("--export-srm", "out.srm", game)
    return Path("out.srm").read_bytes()


def test_saves_follow_a_game_that_is_moved_renamed_or_updated(console):
    steps = [("a/game.toy", "count"), ("b/game.toy", "count"), ("b/Renamed.toy", "count"),
             ("b/Renamed.toy", "count v2"), ("c/again.toy", "count v2"),
             ("c/again.toy", "count v3"), ("d/again.toy", "count v3")]
    assert [starts_at(console, *step) for step in steps] == [1, 2, 3, 4, 5, 6, 7]


def test_a_game_that_is_patched_and_moved_at_once_starts_from_a_copy(console):
    assert starts_at(console, "a/game.toy", "count") == 1
    shutil.rmtree("a")
    assert starts_at(console, "b/game.toy", "count v2") == 2


@pytest.mark.parametrize("padding", [0, 1 << 20])
def test_another_game_in_the_same_place_leaves_the_first_ones_save_whole(console, padding):
    first, second = (f"count {' ' * padding}{end}" for end in "12")
    steps = [first, second, second, second, first, second]
    assert [starts_at(console, "game.toy", words) for words in steps] == [1, 2, 3, 4, 2, 5]


@pytest.mark.parametrize("starts_on_drive", [0, 3])
def test_a_folder_begun_without_the_drive_never_hides_the_drives(console, starts_on_drive):
    root = console.saves().parent
    root.mkdir(parents=True)
    for _ in range(starts_on_drive):
        starts_at(console, "old name.toy", "count")
    drive = root.rename("drive")
    console.variables["KMSVGA_STORAGE"] = str(put("storage", "saves\t-\tOnly in RAM\n"))
    assert [starts_at(console, "game.toy", "count") for _ in range(2)] == [1, 2]
    shutil.copytree(drive, root, dirs_exist_ok=True)
    put("storage", "saves\t/home\tOn the drive\n")
    assert starts_at(console, "game.toy", "count") == (starts_on_drive or 2) + 1


def test_a_cores_own_files_take_the_games_new_name(console):
    starts_at(console, "toy.toy", "count clock")
    put(console.saves("toy.toy") / "toy.1.mcr", "card")
    starts_at(console, "new name.toy", "count clock")
    assert {path.name for path in console.saves("toy.toy").iterdir()} == {
        "origin", "battery.srm", "toy.rtc", "new name.1.mcr"}


def test_a_new_folder_has_a_name_that_fat_can_hold(console):
    assert [starts_at(console, "Quest: Why?.toy", "count") for _ in range(2)] == [1, 2]
    assert console.saves("Quest_ Why_.toy").is_dir()


def disc(folder, name, data):
    put(f"{folder}/{name} 1.bin", "a warning that every disc has")
    put(f"{folder}/{name} 2.bin", data)
    return put(f"{folder}/{name}.cue", "".join(
        f'FILE "{name} {track}.bin" BINARY\r\n  TRACK 0{track} AUDIO\r\n    INDEX 01 00:00:00\r\n'
        for track in "12"))


def test_a_disc_is_known_by_its_tracks_and_a_folder_by_its_files(console):
    put("dos/GAME.EXE", "program")
    for game, save in (disc("a", "Quest", "quest"), "1"), (disc("b", "Quest", "race"), "2"), \
            ("dos/", "3"):
        console.run("--import-srm", put("in.srm", save), game)
    assert exported(console, disc("c", "Renamed", "quest")) == b"1"
    assert exported(console, put("Set.m3u", "\ufeff#EXTM3U\r\nb/Quest.cue\r\na/Quest.cue")) == b"2"
    assert exported(console, Path("dos").rename("moved.pc")) == b"3"


def test_games_that_start_with_the_same_script_keep_their_saves_apart(console):
    for game in "quest", "race":
        console.run("--import-srm", put("in.srm", game), put(f"{game}/PLAY.BAT", "game"))
    assert exported(console, "quest/PLAY.BAT") == b"quest"


def test_folders_that_one_content_had_under_two_names_both_stay_in_use(console):
    for name, starts in ("game.toy", b"\5"), ("copy.toy", b"\11"):
        put(console.saves(name) / "origin", f"b1e5e28e4479a279 /elsewhere/{name}")
        put(console.saves(name) / "battery.srm", starts)
    assert [starts_at(console, name, "count") for name in ("game.toy", "copy.toy") * 2] == [
        6, 10, 7, 11]


@pytest.mark.parametrize("place", ["big.toy", "moved/renamed.toy"])
def test_a_folder_marked_by_the_first_megabyte_is_still_found(console, place):
    put(console.saves("big.toy") / "origin", f"4a106150eb0d07dc {Path.cwd()}/big.toy")
    put(console.saves("big.toy") / "battery.srm", b"\5")
    assert [starts_at(console, place, "count".ljust(3 << 19)) for _ in range(2)] == [6, 7]


@pytest.mark.parametrize("place", [
    "stick/roms/toys/game.srm", "stick/roms/toys/game.SAV", "stick/saves/toys/game.srm",
    ".config/retroarch/saves/game.srm", ".config/retroarch/saves/Toy/game.srm", "chosen/game.srm",
    ".var/app/org.libretro.RetroArch/config/retroarch/saves/toys/game.srm"])
def test_another_emulators_save_is_taken_up_once_and_left_as_it_was(console, place):
    put(".config/retroarch/retroarch.cfg", 'a = "b"\r\nsavefile_directory = "~/chosen"\r\n')
    theirs, game = put(place, b"\5"), "stick/roms/toys/game.toy"
    put(".config/retroarch/saves/Another core/game.srm", b"\77")
    assert [starts_at(console, game, words) for words in ("count", "count", "count v2")] == [
        6, 7, 8]
    assert theirs.read_bytes() == b"\5"


def test_a_save_beside_a_game_replaces_only_one_that_is_another_games(console):
    assert starts_at(console, "game.toy", "count") == 1
    put("game.srm", b"\5")
    assert starts_at(console, "game.toy", "count") == 2
    put("game.srm", b"\11")
    assert starts_at(console, "game.toy", "count, from another stick") == 10


def test_a_packed_save_is_not_taken_for_a_plain_one(console):
    put("game.srm", b"#RZIPv\1#....")
    result = console.run("toy", put("game.toy", "count"))
    assert "starts=1," in result.stdout and "game.srm is packed by RetroArch" in result.stderr


def test_a_real_cartridges_save_is_taken_up_and_follows_it(console):
    if "gambatte" not in console.run("--list-cores").stdout:
        pytest.skip("needs libretro-gambatte")
    console.variables["LSAN_OPTIONS"] = "detect_leaks=0"  # The core's own.
    put("Stripes.sav", b"\5" * 8192)
    console.run(put("Stripes.gb", roms.game_boy()), frames=20)
    console.run(Path("Stripes.gb").rename("Renamed.gbc"), frames=20)
    assert exported(console, "Renamed.gbc") == b"\7" + b"\5" * 8191


def test_a_game_that_is_running_is_neither_run_again_nor_given_a_save(console):
    with running(console, "count"):
        shutil.copy("game.toy", "copy.toy")
        assert "already running" in console.refusal("toy", "copy.toy")
        assert "already running" in console.refusal("--import-srm", put("in.srm", "1"), "game.toy")
        assert starts_at(console, "other.toy", "count") == 1
    console.run("toy", "copy.toy")


def test_a_stored_fingerprint_is_still_recognised(console):
    store(console, "origin", b"b1e5e28e4479a279 /elsewhere/game.toy")
    store(console, "battery.srm", b"\5")
    assert console.toy("count")["starts"] == "6"


def test_games_of_one_name_keep_their_saves_apart(console):
    first, second = "count plain", "plain count"
    steps = [("a", first), ("a", first), ("b", second), ("a", first), ("a", second), ("b", first)]
    assert [starts_of(console, *step) for step in steps] == ["1", "2", "1", "3", "2", "4"]
    console.run("--export-srm", "out.srm", "a/game.toy")
    assert Path("out.srm").read_bytes()[STARTS] == 2


@pytest.mark.parametrize("words", ["count", "count churn"])
def test_a_save_is_written_while_the_game_runs(console, words):
    battery = console.saves() / "battery.srm"
    with running(console, words):
        deadline = time.monotonic() + 60
        while not battery.exists():
            assert time.monotonic() < deadline
            time.sleep(0.005)
    assert battery.read_bytes()[STARTS] == 1


def test_sigterm_saves_the_very_last_frame(console):
    with running(console, "churn count") as process:
        process.send_signal(signal.SIGTERM)
        frames = int(process.stdout.readline().split(",")[0].removeprefix("frames="))
        assert process.wait() == 0
    assert (console.saves() / "battery.srm").read_bytes()[CHURN] == frames % 256


def test_a_save_that_cannot_be_read_is_left_alone(console):
    console.saves().mkdir(parents=True)
    battery = console.saves() / "battery.srm"
    battery.symlink_to(battery.name)  # Not even root can read this.
    Path("game.toy").write_text("count")
    assert "cannot read the saved game" in console.refusal("toy", "game.toy")
    assert battery.is_symlink()


def test_a_save_that_cannot_be_written_is_an_error(console):
    battery = store(console, "battery.srm", b"\5")
    (console.saves() / "battery.srm.kmsvga-draft").mkdir()
    Path("game.toy").write_text("count")
    assert "cannot write" in console.refusal("toy", "game.toy", frames=100)
    assert battery.read_bytes() == b"\5"


@pytest.mark.parametrize("size", [1, 100])
def test_a_save_of_another_size_loses_nothing(console, size):
    battery = store(console, "battery.srm", b"\7" * size)
    assert console.toy("count")["starts"] == "8"
    assert battery.read_bytes() == (b"\x08" + b"\7" * (size - 1)).ljust(BATTERY_SIZE, b"\0")


def test_import_and_export(console):
    Path("game.toy").write_text("count")
    assert "has no battery save" in console.refusal("--export-srm", "out.srm", "game.toy")
    for starts in 10, 20:
        Path("in.srm").write_bytes(bytes([starts]))
        console.run("--import-srm", "in.srm", "game.toy")
        console.toy("count")
    console.run("--export-srm", "out.srm", "game.toy")
    assert Path("out.srm").read_bytes()[STARTS] == 21
    assert (console.saves() / "battery.srm.1").read_bytes()[STARTS] == 11


@pytest.mark.parametrize("save, game, reason", [
    ("in.srm", "absent.toy", "absent.toy: No such file"), ("in.srm", "absent", "absent"),
    ("empty.srm", "game.toy", "is empty"), ("game.toy", "game.toy", "is the game itself"),
    ("other.gb", "game.toy", "is a game"), ("disguised.srm", "game.toy", "is a game"),
    ("game.toy", "in.srm", "name the save first")])
def test_an_import_that_makes_no_sense_is_refused(console, save, game, reason):
    for name, content in {"game.toy": "count", "in.srm": "1", "empty.srm": "", "other.gb": "rom",
                          "disguised.srm": "NES\x1a..."}.items():
        put(name, content)
    assert reason in console.refusal("--import-srm", save, game)
    assert not Path(".local").exists()


def test_an_export_destroys_nothing(console):
    console.toy("count")
    Path("link.srm").symlink_to("game.toy")
    os.link("game.toy", "hard.srm")
    for target in "game.toy", "link.srm", "hard.srm", put("other.gb", "count"):
        console.refusal("--export-srm", target, "game.toy")
        assert Path(target).read_text() == "count"
    console.run("--export-srm", put("old.srm", "dear"), "game.toy")
    assert Path("old.srm.1").read_text() == "dear"


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_what_root_imports_for_a_user_is_the_users(console):
    os.chown(".", 1234, 5678)
    for save in "12":
        console.run("--import-srm", put("in.srm", save), put("game.toy", "count"))
    made = [Path(".local"), *Path(".local").rglob("*")]
    assert {(path.stat().st_uid, path.stat().st_gid) for path in made} == {(1234, 5678)}


def test_a_replay_neither_reads_nor_changes_the_saves(console):
    battery = store(console, "battery.srm", b"\5")
    result = console.toy("count clock own-file", replay=f"{POINT}; 1 down=f2; 200")
    assert result["starts"] == "1"
    assert list(console.saves().iterdir()) == [battery] and battery.read_bytes() == b"\5"


def test_a_recording_carries_the_save_that_it_began_with(console):
    store(console, "battery.srm", b"\5")
    assert console.toy("count own-file", record="run.replay")["starts"] == "6"
    assert (console.saves() / "own").exists()
    recording = Path("run.replay").read_text().partition("\n")[2]
    assert console.toy("count", replay=recording)["starts"] == "6"


@pytest.mark.parametrize("save, load", [("p1=select+r", "p1=select+l"), ("down=f2", "down=f4")])
def test_a_state_brings_the_game_back(console, save, load):
    replay = f"1 {load}; {POINT}; 1 {save}; {POINT}; {POINT}; 1 {load}; {POINT}"
    assert console.toy("plain", replay=replay)["score"] == "2"


def test_a_save_and_a_load_can_be_undone(console):
    saved_twice = f"{POINT}; 1 down=f2; {POINT}; 1 p1=select+r; {POINT}"
    assert console.toy("plain", replay=f"{saved_twice}; 1 down=f3; 1 down=f4; 1")["score"] == "1"
    assert console.toy("plain", replay=f"{saved_twice}; 1 down=f4; 1 down=f5; 1")["score"] == "3"


def test_in_a_kiosk_the_chords_do_nothing(console):
    replay = f"1 down=f2; {POINT}; 1 p1=select+l; 1"
    assert console.toy("plain", replay=replay)["score"] == "0"
    assert console.toy("plain", replay=replay, in_kiosk="yes")["score"] == "1"


def test_a_damaged_state_changes_nothing(console):
    Path("game.toy").write_text("plain")
    result = console.run("toy", "game.toy", replay=f"save state 0909; {POINT}; 1 down=f4; 1")
    assert "score=1" in result.stdout and "damaged" in result.stderr
