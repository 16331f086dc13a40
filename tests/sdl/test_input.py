"""Keys, the mouse, pads and sound, as the program sees them."""

import pytest

GREEN, BLUE = "00ff00", "0000ff"


def presses(result):
    return [line.split(" state")[0][5:] for line in result.lines if line.startswith("down ")]


def test_keys_have_state_modifiers_and_text(run, probe2):
    replay = ("2;1 down=leftshift;1;1 down=a:U+00C4;1;1 repeat=a:U+20AC;1;1 up=a;3;"
              "1 up=leftshift;5")
    assert run(probe2, "surface", replay=replay).lines == [
        "down Left Shift state=1 mod=1", "down A state=1 mod=1", "text Ä",
        "repeat A state=1 mod=1", "text €", "up A state=0 mod=1", "up Left Shift state=0 mod=0",
        "quit"]


def test_a_tap_within_a_tick_counts_once(run, probe2):
    assert presses(run(probe2, "surface", replay="2;1 keys=a down=a up=a;3")) == ["A"]


def test_a_program_that_waits_gets_its_keys(run, probe2):
    assert presses(run(probe2, "waits", replay="9;1 down=a up=a;1 p1=start;9")) == ["A", "Return"]


def test_keys_that_a_replay_only_holds_are_pressed_too(run, probe2):
    assert presses(run(probe2, "surface", replay="1;2 keys=esc;1;1 keys=leftctrl+c;2")) == [
        "Escape", "Left Ctrl", "C"]


def test_sdl_1_gets_keys_clicks_and_joysticks(run, probe1):
    replay = "pad 1 Stick;8;2 keys=a down=a:U+0061;1 up=a;2 pointer=5,6 buttons=right;2 p1=l2+b3;2"
    assert set(run(probe1, "flips", "8", replay=replay).lines) == {
        "down a unicode=97 state=1", "click 3 at 5,6", "down space unicode=0 state=1",
        "joy button 2"}


@pytest.mark.parametrize("scene, expected", [
    ("surface", "50,60 state=1 at 50,60"),
    ("logical", "50,60 state=1 at 50,60"),
    ("streaming", "101,121 state=1 at 101,121"),
    ("target", "202,362 state=1 at 202,362"),
])
def test_a_click_lands_where_the_program_drew_that_pixel(run, probe2, scene, expected):
    result = run(probe2, scene, replay="2;1 pointer=50,60;1 buttons=left;1 wheel=-2;2")
    assert result.lines == [f"click 1 at {expected}", "wheel -2", "quit"]


def test_a_relative_mouse_has_no_bounds_and_no_cursor(run, probe2):
    result = run(probe2, "relative", replay="2;2 motion=500,-300;2")
    assert result.lines == ["moved by 500,-300"] * 2 + ["quit"]
    assert result.shot.share(BLUE, 0, 0, 10, 10) == 1


def test_a_program_can_place_the_pointer(run, probe2):
    assert run(probe2, "warps", replay="4;1 buttons=middle;2").lines[0].startswith(
        "click 2 at 50,60")


@pytest.mark.parametrize("scene, tip, covered", [("surface", "000000", None), ("cursor", GREEN, 6),
                                                 ("no_cursor", BLUE, 0)])
def test_the_cursor_is_drawn_and_leaves_no_trail(run, probe2, scene, tip, covered):
    shot = run(probe2, scene, replay="3;1 pointer=60,10;2 pointer=100,70").shot
    assert (shot.rows[70][100], shot.share(BLUE, 50, 0, 40, 40)) == (tip, 1)
    if covered is not None:
        assert [shot.rows[y][x] for y in (69, 70) for x in (99, 100, 101)].count(GREEN) == covered
        assert sum(row.count(GREEN) for row in shot.rows) == covered


def taps(*controls, player=1):
    return "1;" + "".join(f"1 p{player}={control};1;" for control in controls) + "1;"


def test_a_pad_presses_the_usual_keys(run, probe2):
    replay = taps("up", "down", "left", "right", "b1", "b2", "b3", "b4", "start", "select")
    assert presses(run(probe2, "surface", replay=replay + "1 left1=-30000,9000;2")) == [
        "Up", "Down", "Left", "Right", "Left Ctrl", "Left Alt", "Space", "Left Shift", "Return",
        "Escape", "Left"]


@pytest.mark.parametrize("pad_map, expected", [
    ("b1=Z, b2=none  P2.b1=key_f1", ["Z", "Space", "F1"]),
    ("none\N{NO-BREAK SPACE}b2=y", ["Y"]),
])
def test_the_map_can_be_changed(run, probe2, pad_map, expected):
    replay = taps("b1", "b2", "b3") + taps("b1", "b2", player=2)
    assert presses(run(probe2, "surface", replay=replay, pad_map=pad_map)) == expected


def test_the_files_give_a_map_too(run, probe2, tmp_path):
    (tmp_path / "ini").write_text("[pad keys]\nb1 = q\nb2 = q\n[sdl]\npad_map = b2=w b3=w\n")
    result = run(probe2, "surface", replay=taps("b1", "b2", "b3"), config="ini", pad_map="b3=e")
    assert presses(result) == ["Q", "W", "E"]


@pytest.mark.parametrize("pad_map, complaint", [
    ("b1 = z", "b1: write CONTROL=KEY"), ("b9=z", "b9=z: "), ("b1=zz", "b1=zz: "),
    ("p5.b1=z", "p5.b1=z: "), ("dpad=z", "mouse"), ("r=mouse_top", "middle")])
def test_a_wrong_map_is_refused_before_the_program_starts(run, pad_map, complaint):
    result = run("echo", "started", pad_map=pad_map, status=1)
    assert "KMSVGA_PAD_MAP" in result.errors and complaint in result.errors and not result.lines


@pytest.mark.parametrize("pad_map, push, place", [
    ("", "10 right1=32767,-32767", "70,40"),
    ("left_stick=mouse", "10 left1=32767,0", "70,60"),
    ("dpad=mouse", "30 p1=left", "10,60"),
])
def test_a_stick_moves_the_mouse(run, probe2, pad_map, push, place):
    result = run(probe2, "surface", replay=f"2 pointer=50,60;{push};1 p1=r;2", pad_map=pad_map)
    assert result.lines == [f"click 1 at {place} state=1 at {place}", "quit"]


def test_players_are_joysticks_that_come_and_go(run, probe2):
    replay = "pad 1 One;2;1 p1=b2;1;1 p1=left;1;pad 2 Two;2;1 left2=0,1234;1;pad 1;3"
    assert run(probe2, "joystick", replay=replay, pad_map="none").lines == [
        "1 joysticks", "added One", "joy button 1", "axis 0 -32767", "hat 8", "hat 0",
        "added Two", "axis 1 1234", "removed", "quit"]


def test_the_joysticks_can_be_hidden(run, probe2):
    result = run(probe2, "joystick", replay="pad 1 One;" + taps("b3"), joysticks="no")
    assert (result.lines[0], presses(result)) == ("0 joysticks", ["Space"])


def test_a_game_controller_presses_no_keys_unless_asked(run, probe2):
    replay = ("pad 1 X-Box pad, wired;3;" + taps("b1", "b4", "select", "up", "l")
              + "1 right1=0,-20000;1;1 triggers1=0,32767;2")
    result = run(probe2, "controller", replay=replay, pad_map="l=tab")
    assert [line for line in result.lines if "Tab" not in line] == [
        "added X-Box pad, wired", "pressed a", "pressed y", "pressed back", "pressed dpup",
        "pressed leftshoulder", "righty -20000", "righttrigger 32767", "quit"]
    assert presses(result) == ["Tab"]


def check_square_wave(result, level):
    assert len(result.left_channel) == 30 * 800
    samples = result.left_channel[-9600:]
    rises = sum(a < 0 <= b for a, b in zip(samples, samples[1:]))
    assert rises == pytest.approx(441 / 5, abs=2)
    assert sorted(map(abs, samples))[len(samples) // 2] == pytest.approx(level, rel=0.05)


@pytest.mark.parametrize("scene", ["called_sound", "queued_sound"])
def test_sound_goes_to_the_wav(run, probe2, scene):
    result = run(probe2, scene, frames=30, wav="sound.wav")
    check_square_wave(result, 8192)
    assert scene == "called_sound" or result.lines[0] == f"queued {4 * 22050}"


def test_sdl_1_has_sound_at_our_volume(run, probe1):
    check_square_wave(run(probe1, "sound", "8", frames=30, wav="sound.wav", volume=50), 4096)
