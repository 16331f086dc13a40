"""Each way in which SDL shows a picture, with exact pixels; and when it is shown."""

import json

import pytest

RED, GREEN, BLUE = "ff0000", "00ff00", "0000ff"
NEEDS_GL = "needs OpenGL, and kmsvga runs only programs that draw without it"


def box(ink=RED, scale=1, ground=BLUE):
    return [[ink if 10 <= x // scale < 40 and 20 <= y // scale < 60 else ground
             for x in range(160 * scale)] for y in range(100 * scale)]


@pytest.mark.parametrize("scene", ["surface", "rects", "plain", "logical", "streaming",
                                   "static_565", "target", "rewritten", "resized"])
def test_a_picture_arrives_at_its_own_size(run, probe2, scene):
    assert run(probe2, scene, frames=6).shot.rows == box()


@pytest.mark.parametrize("scene", ["show_once", "restarted", "gl_or_not", "faded_out"])
def test_the_last_picture_of_a_program_that_ends_is_shown(run, probe2, scene):
    result = run(probe2, scene)
    assert (result.shot.rows, result.errors) == (box(), "")


def test_what_is_drawn_over_a_stretched_screen_is_kept(run, probe2):
    expected = box(scale=2)
    expected[0][0] = GREEN
    assert run(probe2, "overdrawn", frames=3).shot.rows == expected


def test_a_program_that_measures_the_desktop_gets_all_of_it(run, probe2):
    assert [row[432:592] for row in run(probe2, "centred").shot.rows[334:434]] == box()


def test_a_window_does_not_shrink_without_end(run, probe2):
    assert run(probe2, "halving", frames=10).shot.rows == box(scale=2)


def test_a_blitted_screen_stays_indexed_and_each_frame_is_a_tick(run, probe2):
    shot = run(probe2, "indexed", frames=0x11).shot
    assert shot.rows == box("110000")
    assert (shot.indices[0][0], shot.indices[20][10]) == (7, 200)


@pytest.mark.parametrize("bits", ["8", "16", "24", "32"])
@pytest.mark.parametrize("scene", ["flips", "modes"])
def test_sdl_1_flips(run, probe1, scene, bits):
    shot = run(probe1, scene, bits, frames=12).shot
    assert (shot.rows, shot.is_indexed) == (box(), bits == "8")


@pytest.mark.parametrize("bits", ["8", "32"])
def test_sdl_1_shows_only_the_rectangles(run, probe1, bits):
    shot = run(probe1, "rects", bits, frames=1000).shot
    assert (shot.rows, shot.is_indexed) == (box(), bits == "8")


def test_sdl_1_shows_a_new_palette_with_no_flip(run, probe1):
    shot = run(probe1, "palette", "8").shot
    assert (shot.rows, shot.indices[20][10]) == (box(GREEN), 200)


@pytest.mark.parametrize("bits", ["8", "16", "32"])
def test_gamma_ramps_change_each_channel(run, probe1, bits):
    shot = run(probe1, "gamma", bits, frames=12).shot
    assert (shot.rows, shot.is_indexed) == (box(GREEN, ground="00ffff"), bits == "8")


def test_a_new_brightness_shows_with_no_drawing(run, probe2):
    """A brightness of one half squares each level."""
    result = run(probe2, "brightness")
    assert (result.lines[0], result.shot.share("401004", 0, 0, 160, 100)) == ("0.5 4000", 1)


def test_a_program_that_needs_gl_gets_one_sentence(run, probe2):
    assert run(probe2, "gl", status=1).errors == f"kmsvga: {probe2} {NEEDS_GL}\n"


def test_so_does_one_for_sdl_1(run, probe1):
    assert run(probe1, "gl", "0", status=1).errors == f"kmsvga: {probe1} {NEEDS_GL}\n"


@pytest.mark.parametrize("scene, updates", [("small_updates", 3000), ("letter_by_letter", 1000),
                                            ("self_paced", 300)])
def test_these_do_not_wait_for_a_tick_at_each_update(run, probe2, scene, updates):
    result = run(probe2, scene, stats="stats")
    assert result.lines == ["done"]
    assert json.loads((result.folder / "stats").read_text())["ticks"] < updates
