"""Input devices, requests, rewind and fast-forward, with the core in probe_core.c."""

from pathlib import Path

import pytest

BLUE, BLACK, WHITE = "0000ff", "000000", "ffffff"
ALWAYS = "-o", "kmsvga_rewind=always"


class Lines:
    """What the core printed."""

    def __init__(self, result):
        self.log = result.stderr
        self._lines = [line.split(" ", 2) for line in result.stdout.splitlines()]

    def timed(self, subject):
        return [(int(frame), rest) for frame, name, rest in self._lines if name == subject]

    def __getitem__(self, subject):
        return [rest for _, rest in self.timed(subject)]

    @property
    def end(self):
        """The frames that it ran, its age in frames, and its battery."""
        (frames, rest), = self.timed("end")
        return frames, *map(int, rest.split())


@pytest.fixture
def probe(console):
    def run(words, replay=None, *arguments, **settings):
        Path("game.probe").write_text(words)
        return Lines(console.run(*arguments, "probe", "game.probe", replay=replay, **settings))
    return run


def test_keys_come_by_callback_with_their_text_and_modifiers(probe):
    seen = probe("key-callback", "1 down=leftshift down=a:U+0041; 5 repeat=a:U+0041; "
                 "1 up=a up=leftshift; 1 down=capslock; 1 down=esc; 1 down=f2 down=ro:U+00E9")
    assert seen["key"][:10] == [
        "down 304 0 17", "down 97 65 17", *["down 0 65 17"] * 5, "up 97 0 17", "up 304 0 16",
        "down 301 0 48"]
    assert seen["key"][10:13] == ["down 27 0 48", "down 283 0 48", "down 0 233 48"]
    assert sorted(key.split()[1] for key in seen["key"][13:]) == ["27", "283", "301"]  # Let go.


def test_a_tap_lasts_long_enough_to_be_scanned(probe):
    seen = probe("key-state", "1; 1 down=x up=x down=x up=x; 12")
    assert seen.timed("keys1") == [(frame, "120=1") for frame in (2, 3, 4, 8, 9, 10)]


@pytest.mark.parametrize("words, options, frames", [
    ("plain", [], 2),
    ("key-callback", [], 13),
    ("key-state", [], 13),
    ("plain", ["-o", "kmsvga_port1=Keyboard"], 13),
    ("plain", ["-o", "kmsvga_keyboard=core"], 13),
    ("key-callback", ["-o", "kmsvga_keyboard=pads"], 2),
])
def test_esc_leaves_unless_the_core_has_the_keyboard(probe, words, options, frames):
    assert probe(words, "2; 1 down=esc up=esc; 10", *options).end[0] == frames


@pytest.mark.parametrize("held", ["keys=esc", "p2=start+select"])
def test_there_is_always_a_way_out(probe, held):
    assert probe("key-callback", f"59 {held}; 1; 200 {held}").end[0] == 119


def test_the_whole_pad(probe):
    seen = probe("analog", "1 p1=l2+r3 left1=-32767,5 triggers1=20000,300 p2=r2+l3+b1 right2=7,-9")
    assert (seen["pad1"], seen["pad2"]) == (["12=1 15=1"], ["0=1 13=1 14=1"])
    assert (seen["left1"], seen["right2"]) == (["0=-32767 1=5"], ["0=7 1=-9"])
    assert seen["pressure1"] == ["12=20000 13=300 15=32767"]
    assert seen["pressure2"] == ["0=32767 13=32767 14=32767"]


def test_buttons_can_be_moved(probe):
    seen = probe("analog", "1 p1=b1; 1 p1=b2; 1 p1=l2 triggers1=9000,0",
                 "-o", "kmsvga_b1=R2", "-o", "kmsvga_b2=none", "-o", "kmsvga_l2=a")
    assert seen.timed("pad1") == [(1, "13=1"), (3, "8=1")]
    assert seen["pressure1"] == ["13=32767", "8=9000"]


def test_the_mouse_is_on_one_port_and_moves_once_a_tick(probe):
    seen = probe("mouse", "1 motion=3,-99999 wheel=1 buttons=left; 1 wheel=-2 buttons=right+middle;"
                 "1 keys=f7 motion=5,0")
    assert seen["mouse1"] == ["0=3 1=-32768 2=1 4=1", "3=1 5=1 6=1", "0=5"]
    assert not seen["mouse2"]


@pytest.mark.parametrize("words, pointer, place", [
    ("touch", "0,0", "0=-32603 1=-32439"),
    ("touch", "150,25", "0=16547 1=-16055"),
    ("touch turn", "0,0", "0=32603 1=-32439"),  # The core's top right is shown at the top left.
])
def test_a_touch_is_placed_on_the_cores_own_picture(probe, words, pointer, place):
    seen = probe(words, f"1; 1 pointer={pointer} buttons=left aim=absolute")
    assert seen["touch1"][-1] == f"{place} 2=1 3=1"
    assert not seen["second-touch1"] and not seen["touch2"]


def test_the_pointer_rests_in_the_middle_until_it_is_used(probe):
    assert not probe("touch", "5")["touch1"]


def test_a_gun_follows_its_port(probe):
    seen = probe("gun", "1; 1 pointer=199,99 buttons=left p2=start+b2; "
                 "1 buttons=left aim=absolute+outside; 1 buttons=right+middle",
                 "-o", "kmsvga_port2=gun")
    assert seen["gun2"][-3:] == ["2=1 4=1 5=1 6=1 13=32603 14=32439",
                                 "2=1 13=-32768 14=-32768 15=1", "3=1 13=32603 14=32439 16=1"]
    assert set(seen["gun1"]) == {"13=-32768 14=-32768 15=1"}


@pytest.mark.parametrize("fields, colour", [("motion=1,0", WHITE), ("aim=absolute", BLUE)])
def test_a_mouse_shows_where_it_points(console, probe, fields, colour):
    probe("touch", f"1; 1 pointer=30,40 {fields}; 1", **console.screenshot())
    assert console.picture()[40][30] == colour


def test_each_port_has_the_device_that_was_chosen(console, probe):
    assert probe("plain")["port"] == ["1 0x1", "2 0x1"]
    chosen = probe("plain", None, "-o", "kmsvga_port1=none", "-o", "kmsvga_port2=Multitap")
    assert chosen["port"] == ["1 0", "2 0x101"]
    refusal = console.refusal("-o", "kmsvga_port2=Keyboard", "probe", "game.probe")
    assert "Gun, Joypad, Multitap, None" in refusal


def test_what_the_menu_kept_is_used_and_recorded(console, probe):
    probe("plain")
    kept = console.saves("game.probe") / "probe.ini"
    kept.write_text("[choices]\nkmsvga_port2 = Multitap\nprobe_from_another_version = on\n")
    assert probe("plain", None, "-o", "kmsvga_port2=Gun")["port"][1] == "2 0x104"
    assert probe("plain", record="run.replay")["port"][1] == "2 0x101"
    kept.write_text("damaged\n")
    assert "probe.ini:1" in probe("plain").log
    console.variables["KMSVGA_REPLAY"] = "run.replay"
    assert probe("plain")["port"][1] == "2 0x101"


def test_the_audio_callback_is_asked_for_just_enough(console, probe):
    assert probe("sound", frames=150, wav="sound.wav")["sound"] == ["on", "off"]
    left = console.sound()[0][-48000:]
    assert sum(a < 0 <= b for a, b in zip(left, left[1:])) == pytest.approx(480, rel=0.01)
    assert probe("sound mute").end[0] == 3


def test_facts(console, probe):
    seen = probe("facts time", None, "--bios", "bios")
    assert dict(fact.split() for fact in seen["fact"]) == {
        "GET_OVERSCAN": "0", "GET_CAN_DUPE": "1", "GET_INPUT_BITMASKS": "1",
        "GET_VARIABLE_UPDATE": "0", "GET_LANGUAGE": "0", "GET_CORE_OPTIONS_VERSION": "2",
        "GET_DISK_CONTROL_INTERFACE_VERSION": "1", "GET_MESSAGE_INTERFACE_VERSION": "1",
        "GET_INPUT_MAX_USERS": "4", "GET_PREFERRED_HW_RENDER": "0", "GET_SAVESTATE_CONTEXT": "0",
        "GET_INPUT_DEVICE_CAPABILITIES": "0x7e", "GET_TARGET_REFRESH_RATE": "50",
        "GET_LIBRETRO_PATH": str(console.toy_core.resolve().with_name("probe_libretro.so")),
        "GET_SYSTEM_DIRECTORY": "bios", "GET_CORE_ASSETS_DIRECTORY": "bios",
        "GET_SAVE_DIRECTORY": str(console.saves("game.probe").absolute()),
        "quirks": "0xc", "perf": "1",
    }
    assert seen["time"] == ["20000"] * 3


def test_files(probe):
    seen = probe("files")
    calls = "vfs mkdir write seek truncate read stat refused".split()
    assert [seen[call][0] for call in calls] == [
        "0 3", "0 -2 -1", "made/a 6 6", "0 3", "0 0", "4 bCde 0", "0 1 5 3 0", "1 1"]
    assert sorted(seen["entry"]) == ["b 0", "inner 1"]
    assert seen["remove"] == ["0"] and not Path("made/b").exists()


def test_each_unanswered_request_is_logged_once(probe):
    assert [line for line in probe("strange", verbose=1).log.splitlines() if "request" in line] == [
        "kmsvga: probe: request 46 (GET_LED_INTERFACE) is not answered",
        "kmsvga: probe: request 999 (unknown) is not answered"]


@pytest.mark.parametrize("words, frames, lines", [
    ("old-message", 10, 1), ("old-message", 11, 0), ("log-message", 3, 0),
    ("screen-message minor-message", 10, 2), ("screen-message minor-message", 11, 0),
])
def test_a_message_shows_for_its_time(console, probe, words, frames, lines):
    log = probe(words, frames=frames, **console.screenshot()).log
    assert sum(row[8] == BLACK for row in console.picture()) == 12 * lines
    assert ("For the log" in log) == (words == "log-message") and "too long" not in log


def test_content_can_be_a_folder_or_absent(console):
    Path("Some Game").mkdir()
    assert Lines(console.run("probe", "Some Game/"))["content"] == ["./Some Game"]
    assert console.saves("Some Game").is_dir()
    assert Lines(console.run("probe"))["content"] == ["none"]
    assert "is not a file" in console.refusal("toy", "Some Game")


def test_a_playlist_is_read_for_a_core_that_reads_none(console):
    Path("discs").mkdir()
    for name in "a", "b b", "c":
        Path(f"discs/{name}.probe").write_text("drive" if name == "a" else "plain")
    Path("set.m3u").write_text("\ufeff#EXTM3U\r\ndiscs\\a.probe\r\n\r\ndiscs/b b.probe\r\n")
    seen = Lines(console.run("probe", "set.m3u"))
    assert seen["content"][0].endswith("discs/a.probe")
    assert len(seen["disc"]) == 1 and seen["disc"][0].endswith("discs/b b.probe")
    for text, message in [("discs/a.probe\nlost.probe", "set.m3u:2: "), ("#", "names no disc"),
                          ("discs/c.probe\ndiscs/a.probe", "cannot take another disc")]:
        Path("set.m3u").write_text(text)
        assert message in console.refusal("probe", "set.m3u")


@pytest.mark.parametrize("words, replay, options, frames", [
    ("plain", "10 keys=f7; 1", [], 41),
    ("plain", "1 p1=select; 10 p1=select+right; 1 p1=right", ["-o", "kmsvga_fast_forward=2"], 22),
    ("hurry", "10", [], 30),
    ("forbid", "10 keys=f7", [], 10),
])
def test_fast_forward(probe, words, replay, options, frames):
    seen = probe(words, replay, *options)
    assert seen.end[0] == frames
    assert "7=1" not in "".join(seen["pad1"])


def test_the_core_is_told_its_pace(probe):
    assert probe("pace", "1; 1 keys=f7; 1 keys=f6", *ALWAYS)["pace"] == [
        "0 50 0 3", *["2 200 1 1"] * 3, "2 200 1 3", "4 50 0 1"]


@pytest.mark.parametrize("replay, options, age", [
    ("100; 10 keys=f6; 5", ALWAYS, 79),  # The tenth state back is of frame 73.
    ("100; 1 p1=select; 10 p1=select+left", ALWAYS, 74),
    ("100; 500 keys=f6", ALWAYS, 2),
    ("100; 1 keys=f6; 50; 500 keys=f6", [], 102),
    ("100; 10 keys=f6", ["-o", "kmsvga_rewind=never"], 110),
])
def test_rewind(probe, replay, options, age):
    assert probe("plain", replay, *options).end[1] == age


def test_rewind_stays_within_its_memory(probe):
    small = *ALWAYS, "-o", "kmsvga_rewind_mb=1"
    assert probe("restless", "100; 500 keys=f6", *small).end[1] == 77  # A megabyte holds nine.
    assert probe("huge", "100; 10 keys=f6", *small).end[1] == 100


@pytest.mark.parametrize("after, battery", [
    ("", 1), ("5; 300 keys=f6", 0), ("200; 300 keys=f6", 1),
])
def test_rewind_passes_a_save_only_at_a_second_press(probe, after, battery):
    _, age, saved = probe("plain", f"30; 1 p1=b1; 30; 300 keys=f6; {after}", *ALWAYS).end
    assert saved == battery
    assert age in (range(31, 35) if battery else [2])


def test_rewind_never_passes_a_save_in_the_cores_own_file(probe):
    assert probe("card", "100; 300 keys=f6; 1; 300 keys=f6", *ALWAYS).end[1] in range(51, 56)
