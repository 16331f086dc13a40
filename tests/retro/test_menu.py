"""The in-game menu, worked with a stick and two buttons, and continuing a game that was left."""

import socket
import subprocess
import time
from pathlib import Path

import pytest

from test_probe import Lines, probe  # noqa: F401

UP, DOWN, LEFT, RIGHT, B1, B2 = (f"1 p1={name};1;" for name in "up down left right b1 b2".split())
OPEN = "1 p1=select+b4;1;"
POINT = B1
# The rows of the toy's menu, from the first and from the last.
SAVE, LOAD, RESET, VOLUME = (OPEN + DOWN * rows for rows in (1, 2, 3, 4))
LEAVE, CONTROLS, OPTIONS = (OPEN + UP * rows for rows in (1, 2, 3))
MINUTE = 3600


def key(name):
    return f"1 down={name} up={name};"


def files():
    return {path for path in Path().rglob("*") if path.is_file()} - {
        Path("game.toy"), Path("test.replay")}


@pytest.mark.parametrize("opens", [OPEN, "1 p2=home;1;", "1 p1=select+b2;1;", key("f1")])
@pytest.mark.parametrize("shuts", [OPEN, B1, B2, key("esc")])
def test_the_game_stands_still_and_gets_no_press_of_the_menus(console, opens, shuts):
    def report(ticks_open):
        return console.toy("plain", replay=f"5;{opens}{ticks_open};{shuts}5")

    brief = report(1)
    assert brief == report(50) and brief["score"] == "0" and 11 <= int(brief["frames"]) <= 12


@pytest.mark.parametrize("pause", ["p", "pause"])
def test_a_key_pauses(console, pause):
    assert console.toy("plain", replay=f"{key(pause)}50;{key(pause)}5")["frames"] == "6"
    assert console.toy("plain", replay=f"{key(pause)}50;{B1}5")["frames"] == "7"


def test_the_games_sound_fades_out_under_the_menu_and_comes_back(console):
    console.toy("plain", replay=f"60;{OPEN}60;{B2}60", wav="sound.wav")
    left, right = console.sound()
    tick = len(left) // 184
    game = [a - b for a, b in zip(left, right)]  # The menu's own blip is on both sides.
    assert max(game[40 * tick:60 * tick]) > 4000 < max(game[160 * tick:])
    assert not any(left[90 * tick:120 * tick])
    assert max(abs(a - b) for a, b in zip(game, game[1:])) < 600


def test_slots_hold_states_apart(console):
    saved = POINT + key("f2") + POINT + SAVE + B1 + DOWN * 8 + B1 + OPEN + POINT
    assert console.toy("plain", replay=saved)["score"] == "3"
    assert console.toy("plain", replay=saved + LOAD + B1 + B1)["score"] == "2"
    assert console.toy("plain", replay=saved + LOAD + B1 + UP * 8 + B1)["score"] == "1"
    assert console.toy("plain", replay=saved + LOAD + B1 + UP + B1)["score"] == "3"
    assert files() == set()


def test_a_load_and_a_save_are_undone(console):
    saved = POINT + key("f2") + POINT
    undo = B1 + UP + B1
    assert console.toy("plain", replay=saved + key("f4") + LOAD + undo)["score"] == "2"
    replay = saved + key("f2") + SAVE + undo + OPEN + key("f4")
    assert console.toy("plain", replay=replay)["score"] == "1"


def test_a_slot_shows_the_picture_that_was_saved(console):
    def white_in_picture(replay):
        """The toy draws the buttons that are held at its top left."""
        console.toy("plain", replay=replay, **console.screenshot())
        return len({colour for row in console.picture()[73:78] for colour in row[360:380]}) > 1

    saved = "1 p1=start down=f2 up=f2;2;"
    assert not white_in_picture(saved + LOAD)
    assert white_in_picture(saved + LOAD + B1)


def test_leave_ends_the_game(console):
    assert console.toy("plain", replay=f"{LEAVE}{B1}{B2}100")["frames"] == "1"


def test_an_option_is_turned_or_chosen_from_its_list(console):
    for presses, speed in (RIGHT, "very fast"), (LEFT, "slow"), (B1 + DOWN + B1, "very fast"):
        assert console.toy("options-v2", replay=OPTIONS + B1 + presses)["speed"] == speed
    assert files() == set()


def test_a_choice_that_keeps_the_game_from_starting_is_taken_back(console):
    def choose(speed):
        (console.saves() / "toy.ini").write_text(f"[choices]\ntoy_speed = {speed}\n")

    game = "options-v2 hasty"
    console.toy(game)
    for working in "normal", "very fast":
        choose("slow")
        console.refusal("toy", "game.toy")
        assert console.toy(game)["speed"] == working == console.toy(game)["speed"]
        assert "slow" in (console.saves() / "toy.ini.refused").read_text()

        choose("very fast")
        console.refusal("--option", "toy_sped=slow", "toy", "game.toy")
        assert console.toy(game)["speed"] == "very fast"


def test_a_button_is_given_another_meaning(console):
    swapped = CONTROLS + B1 + DOWN * 4 + RIGHT + OPEN
    assert console.toy("plain", replay=swapped + POINT)["score"] == "0"


def test_reset_takes_a_second_press(probe):  # noqa: F811
    assert probe("plain", f"20;{RESET}{B1}{B1}5").end[1] == 6
    assert probe("plain", f"20;{RESET}{B1}{DOWN}{UP}{B1}{B2}{B2}5").end[1] == 27


def test_another_disc_goes_in_and_the_game_goes_on(console):
    for name in "abc":
        Path(f"{name}.probe").write_text("drive")
    Path("set.m3u").write_text("a.probe\nb.probe\nc.probe\n")
    seen = Lines(console.run("probe", "set.m3u", replay=RESET + DOWN + B1 + UP + B1 + "9"))
    assert seen["chose"][-1] == "2" and seen.end[0] == 11


def test_the_keyboard_types_while_the_game_runs(probe):  # noqa: F811
    shift, letter_a = UP * 2 + B1, UP + RIGHT + B1
    presses = shift + letter_a + B1 + "1 p1=start;60;" + B2 + "1 p1=up;1"
    seen = probe("key-callback", RESET + DOWN + B1 + presses)
    assert [" ".join(event.split()[:3]) for event in seen["key"]] == [
        "down 304 0", "down 97 65", "up 97 0", "up 304 0", "down 97 97", "up 97 0",
        "down 13 0", "up 13 0"]
    assert len(seen["pad1"]) == 1


def test_a_recording_of_the_menu_plays_back_the_same(probe):  # noqa: F811
    presses = f"7;{SAVE}{B1}{B1}{OPEN}30;{LOAD}{B1}{B1}3"
    first = probe("plain", presses, record="recorded").end
    assert first[1] == 12
    assert probe("plain", Path("recorded").read_text().split("\n", 1)[1]).end == first


def loudness(console, replay, **settings):
    console.toy("plain", replay=replay + "60", wav="sound.wav", **settings)
    return max(console.sound()[0][-10000:])


def test_the_volume_follows_the_menu_and_the_keys(console):
    full, half = loudness(console, ""), loudness(console, "", volume=50)
    assert 0 < half < full
    assert loudness(console, VOLUME + LEFT * 10 + B2) == pytest.approx(half, rel=0.01)
    assert loudness(console, key("volumedown") * 11 + key("volumeup")) == \
        pytest.approx(half, rel=0.01)
    assert loudness(console, key("mute")) == 0
    assert loudness(console, key("mute") * 2) == pytest.approx(full, rel=0.01)
    assert files() == {Path("sound.wav")}


def test_a_visitor_cannot_turn_it_above_the_owners(console):
    owners = pytest.approx(loudness(console, "", volume=50), rel=0.01)
    kiosk = {"volume": 50, "in_kiosk": "yes"}
    assert loudness(console, key("volumeup") * 5, **kiosk) == owners
    assert loudness(console, key("mute"), visitor_items="leave", **kiosk) == owners
    assert loudness(console, key("volumeup") * 5, visitor_items="all", **kiosk) != owners


def test_visitors_get_states_only_if_the_owner_says_so(console):
    by_keys = POINT + key("f2") + POINT + key("f4")
    by_menu = POINT + SAVE + B1 + B1 + OPEN + POINT * 3 + LOAD + B1 + B1
    for replay in by_keys, by_menu:
        assert console.toy("plain", replay=replay, in_kiosk="yes")["score"] != "1"
        assert console.toy("plain", replay=replay, in_kiosk="yes",
                           visitor_items="Save, LOAD")["score"] == "1"
    assert console.toy("plain", replay=OPEN + "8", in_kiosk="yes",
                       visitor_items="none")["frames"] == "10"


def test_an_unknown_item_is_refused_with_the_known_ones(console):
    Path("game.toy").write_text("plain")
    Path("kmsvga.ini").write_text("[game menu]\nvisitor_items = save, lode\n")
    message = console.refusal("toy", "game.toy", config="kmsvga.ini")
    assert "kmsvga.ini:2" in message and "lode" in message and "keyboard, leave" in message


def test_the_pulse_goes_on_under_the_menu(console):
    Path("game.toy").write_text("plain")
    Path("test.replay").write_text("kmsvga replay 1\n1 down=f1\n")
    variables = {"NOTIFY_SOCKET": str(Path("pulse").absolute()), "KMSVGA_REPLAY": "test.replay",
                 "KMSVGA_FRAMES": str(2 ** 31 - 1)}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("pulse")
        listener.settimeout(60)
        with subprocess.Popen([console.kmsvga, "retro", "toy", "game.toy"], text=True,
                              env=console.variables | variables, stdout=subprocess.PIPE) as game:
            try:
                assert [listener.recv(256).strip() for _ in range(3)][1:] == [b"WATCHDOG=1"] * 2
            finally:
                game.terminate()
            assert "frames=1," in game.stdout.read()


# The toy counts a start in its first frame. The state that it continues from takes that back.

@pytest.fixture
def left(console):
    """A game that has run for long enough to count as played."""
    assert console.toy("count dupe", frames=MINUTE + 5)["starts"] == "1"
    return console.saves() / "toy.resume"


def answering(console, presses, **settings):
    """Replays the presses from the saves on the disk, which a recording collects."""
    kept = {path: path.read_bytes() for path in console.saves().iterdir()}
    console.toy("count dupe", resume="always", record="recorded")
    for path, content in kept.items():
        path.write_bytes(content)
    saves = [line for line in Path("recorded").read_text().splitlines() if line.startswith("save ")]
    return console.toy("count dupe", replay=";".join([*saves, presses]), **settings)


def test_a_game_that_was_left_is_continued(console, left):
    assert console.toy("count dupe", resume="always")["starts"] == "1"
    assert console.toy("count dupe", resume="never")["starts"] == "2"


def test_the_offer_is_taken_declined_or_left(console, left):
    assert answering(console, "700")["frames"] == "0"
    assert answering(console, B1 + "5")["starts"] == "1"
    assert answering(console, DOWN + B1 + "5")["starts"] == "2"
    assert answering(console, B2 + B1 + "5")["frames"] == "0"
    assert answering(console, "700", in_kiosk="yes")["starts"] == "2"


def test_newer_progress_in_the_battery_is_never_taken_back(console, left):
    assert console.toy("count dupe", resume="never")["starts"] == "2"
    assert console.toy("count dupe", resume="always")["starts"] == "3"


def test_a_run_that_nobody_plays_leaves_the_state_alone(console):
    console.toy("dupe", frames=MINUTE + 5)
    state = console.saves() / "toy.resume"
    before = state.stat().st_mtime_ns
    console.toy("dupe", frames=MINUTE + 5)
    assert state.stat().st_mtime_ns == before


def test_a_state_that_kills_its_core_is_not_tried_again_unasked(console):
    console.toy("brittle dupe", frames=MINUTE + 5)
    state, trial = console.saves() / "toy.resume", console.saves() / "toy.resume.trial"
    console.toy("brittle dupe", resume="always")
    assert not trial.exists()

    state.write_bytes(b"?")
    console.run("toy", "game.toy", resume="always", status=9)
    assert console.toy("brittle dupe", resume="always")["frames"] == "3"
    assert console.toy("brittle dupe", resume="always", record="offered")["frames"] == "0"
    assert state.read_bytes() == b"?"


def test_a_file_of_the_cores_own_outdates_the_state(console):
    console.toy("announce dupe", frames=MINUTE + 5)
    state = console.saves() / "toy.resume"
    assert state.stat().st_size > 0
    with subprocess.Popen([console.kmsvga, "retro", "toy", "game.toy"], env=console.variables,
                          stdout=subprocess.PIPE) as game:
        try:
            game.stdout.readline()
            (console.saves() / "card.mcr").write_text("progress")
        finally:
            game.terminate()
    assert not state.exists() or state.stat().st_size == 0


def test_a_state_is_kept_during_play_for_a_power_cut(console):
    Path("game.toy").write_text("dupe")
    with subprocess.Popen([console.kmsvga, "retro", "toy", "game.toy"],
                          env=console.variables) as game:
        try:
            deadline = time.monotonic() + 60
            while not (console.saves() / "toy.resume.battery").exists():
                assert time.monotonic() < deadline
                time.sleep(0.005)
        finally:
            game.kill()
    assert (console.saves() / "toy.resume").stat().st_size > 0
