"""Pictures, pads, sound, options and refusals, with the core in toy_core.c."""

import shutil
from pathlib import Path

import pytest

RED, GREEN, BLUE, WHITE, BLACK = "ff0000", "00ff00", "0000ff", "ffffff", "000000"
RETROPAD = "b1 b3 select start up down left right b2 b4 l r".split()  # In libretro's order.


def corners(rows):
    """Clockwise from the top left."""
    return [rows[0][0], rows[0][-1], rows[-1][-1], rows[-1][0]]


def buttons(rows, player):
    return {name for name, colour in zip(RETROPAD, rows[1 + player]) if colour == WHITE}


def write_ini(text):
    Path(".config/kmsvga").mkdir(parents=True, exist_ok=True)
    Path(".config/kmsvga/retro.ini").write_text(text)


@pytest.mark.parametrize("words, turns", [
    ("0rgb1555", 0), ("rgb565", 0), ("xrgb8888", 0), ("dupe", 0),
    ("xrgb8888 turn1", 1), ("rgb565 turn2", 2), ("rgb565 turn3", 3),
])
def test_the_picture_is_whole_and_turned_anticlockwise(console, words, turns):
    console.toy(words, **console.screenshot())
    rows = console.picture()
    assert (len(rows[0]), len(rows)) == ((120, 160) if turns % 2 else (160, 120))
    upright = [RED, GREEN, BLUE, BLUE]
    assert corners(rows) == upright[turns:] + upright[:turns]
    assert sum(row.count(BLUE) for row in rows) == 160 * 120 - 2


@pytest.mark.parametrize("held", [
    ["b1+up+start", "b2+down+l", "b3+left+r", "b4+right+select"],
    ["b2+left+l", "b1+up+r", "b4+down+start", "b3+left+select+r"],
])
def test_four_pads_reach_the_core(console, held):
    fields = " ".join(f"p{player}={names}" for player, names in enumerate(held, 1))
    console.toy("plain", replay=f"2 {fields}", **console.screenshot())
    rows = console.picture()
    assert [buttons(rows, player) for player in (1, 2, 3, 4)] == [set(h.split("+")) for h in held]


def test_a_hotkey_is_kept_from_the_game(console):
    console.toy("plain", replay="1 p1=select; 3 p1=select+r+up", **console.screenshot())
    assert buttons(console.picture(), 1) == {"up"}


@pytest.mark.parametrize("ticks, shown", [(5, True), (130, False)])
def test_a_notice_comes_and_goes_over_a_repeated_picture(console, ticks, shown):
    console.toy("dupe", replay=f"1 down=f2; {ticks}", **console.screenshot())
    colours = {colour for row in console.picture()[60:] for colour in row}
    assert colours == ({BLUE, BLACK, WHITE} if shown else {BLUE})


def test_the_size_and_the_frame_rate_can_change(console):
    console.toy("change", frames=129, wav="sound.wav", **console.screenshot())
    rows = console.picture()
    assert (len(rows[0]), len(rows)) == (80, 30)
    assert len(console.sound()[0]) == pytest.approx(48000 * (29 / 60.0988 + 100 / 50), abs=2)


@pytest.mark.parametrize("words", ["plain", "singly", "change"])
def test_the_tone_keeps_its_pitch_and_has_no_gap(console, words):
    console.toy(words, frames=180, wav="sound.wav")
    left, right = (side[-48000:] for side in console.sound())
    assert sum(a < 0 <= b for a, b in zip(left, left[1:])) == pytest.approx(440, rel=0.01)
    assert max(abs(a - 2 * b + c) for a, b, c in zip(left, left[1:], left[2:])) < 50
    assert max(left) > 7000 and not any(right)


def test_the_core_can_end_the_run(console):
    assert console.toy("shutdown", frames=100)["frames"] == "30"


@pytest.mark.parametrize("interface", ["v0", "v1", "v1-intl", "v2", "v2-intl"])
def test_options(console, interface):
    words = f"options-{interface}"
    assert console.toy(words)["speed"] == "normal"
    assert console.toy(words, "-o", "toy_speed=Very Fast")["speed"] == "very fast"
    listing = console.run("--list-options", "toy", "game.toy").stdout
    assert listing.startswith("[toy]\n; Speed: ") and "\ntoy_speed = normal\n" in listing


def test_wrong_options_are_refused_with_the_choices(console):
    console.toy("options-v2")
    assert "slow, normal, very fast" in console.refusal("-o", "toy_speed=9", "toy", "game.toy")
    assert "it has: toy_speed" in console.refusal("-o", "speed=slow", "toy", "game.toy")
    assert "KEY=VALUE" in console.refusal("-o", "slow", "toy", "game.toy")


def test_a_game_overrides_its_core_and_the_command_line_both(console):
    write_ini('\ufeff[Toy]\r\n  toy_speed = "slow" \r\n\r\n[other]\r\nx = y\r\n')
    assert console.toy("options-v2")["speed"] == "slow"
    write_ini("[game.toy]\ntoy_speed = very fast\n[toy]\ntoy_speed = slow\n")
    assert console.toy("options-v2")["speed"] == "very fast"
    assert console.toy("options-v2", "--option", "toy_speed=normal")["speed"] == "normal"
    write_ini("[toy]\ntoy_speed = warp\n")
    assert 'retro.ini: toy_speed: "warp" is not one of' in console.refusal("toy", "game.toy")
    assert '"warp" is not' in console.run("--list-options", "toy", "game.toy").stderr
    write_ini("toy_speed = slow\n")
    assert "needs a heading" in console.refusal("toy", "game.toy")


def test_a_section_can_have_a_long_name_with_brackets(console):
    name = "A Game With a Long Name, The - Part II; Return (USA, Europe) (Rev 1) [!].toy"
    Path(name).write_text("options-v2")
    write_ini(f"[{name}]\ntoy_speed = slow\n")
    assert "speed=slow" in console.run("toy", name).stdout


def test_a_heading_with_brackets_matches_only_its_game(console):
    for name in "G (U) [b1] v1.toy", "G (U) [b1] v2.toy":
        Path(name).write_text("options-v2")
    write_ini("[G (U) [b1] v1.toy]\ntoy_speed = slow\n")
    assert "speed=slow" in console.run("toy", "G (U) [b1] v1.toy").stdout
    other = console.run("toy", "G (U) [b1] v2.toy")
    assert "speed=slow" not in other.stdout
    assert "retro.ini" not in other.stderr


@pytest.mark.parametrize("heading, nearest", [
    ("tyo", "toy"), ("nestopai", "nestopia"), ("game.tyo", "game.toy"),
])
def test_a_mistyped_heading_is_a_warning(console, heading, nearest):
    Path("game.toy").write_text("options-v2")
    write_ini(f"[{heading}]\ntoy_speed = slow\n[gambatte]\nx = y\n[other.gb]\nx = y\n")
    warnings = [line for line in console.run("toy", "game.toy").stderr.splitlines()
                if "retro.ini" in line]
    assert len(warnings) == 1
    assert f"retro.ini:1: [{heading}] names no core" in warnings[0]
    assert f"the nearest is [{nearest}]" in warnings[0]


def test_warnings_are_limited_and_the_rest_is_for_verbose_runs(console):
    Path("game.toy").write_text("nag")
    assert console.run("toy", "game.toy", frames=50).stderr.count("toy: nag\n") == 20
    assert "loaded" not in console.run("toy", "game.toy").stderr
    assert "toy: loaded 3 bytes\n" in console.run("toy", "game.toy", verbose=1).stderr


def test_the_ending_chooses_the_core(console):
    cores = Path(".local/share/kmsvga/cores")
    cores.mkdir(parents=True)
    shutil.copy(console.toy_core, cores / "copy_libretro.so")
    (cores / "copy_libretro.info").write_text('supported_extensions = "toy"\n')
    Path("GAME.TOY").write_text("plain")
    assert "frames=3" in console.run("GAME.TOY").stdout
    assert "copy_libretro.so" in console.run("--list-cores").stdout


@pytest.mark.parametrize("name, words, message", [
    ("game.toy", "opengl", "toy needs OpenGL or Vulkan"),
    ("game.toy", "bios", 'cannot load game.toy: "toy.rom is missing"'),
    ("game.toy", "abort", "needs a BIOS in elsewhere"),
    ("game.toy", "huge", "5000x120"),
    ("game.toy", "", "game.toy is empty"),
    ("game.nes", "plain", "toy runs files that end in toy"),
    ("game.7z", "plain", "unpack it first: kmsvga does not read 7z"),
])
def test_bad_content_is_explained(console, name, words, message):
    Path(name).write_text(words)
    assert message in console.refusal("--bios", "elsewhere", "toy", name)


def test_bad_cores_are_explained(console):
    Path("game.toy").write_text("plain")
    core = console.toy_core.read_bytes()
    Path("foreign.so").write_bytes(core[:18] + b"\x08\0" + core[20:])
    Path("library.so").write_bytes(core.replace(b"retro_run\0", b"retro_nur\0"))
    assert "built for another CPU" in console.refusal("foreign.so", "game.toy")
    assert "it has no retro_run" in console.refusal("library.so", "game.toy")
    assert "game.toy is not a libretro core" in console.refusal("game.toy", "library.so")
    assert 'no core called "tyo"' in console.refusal("tyo", "game.toy")
    assert "toy needs a game" in console.refusal("toy")
    assert "absent.toy: No such file" in console.refusal("toy", "absent.toy")
