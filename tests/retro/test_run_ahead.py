"""Run-ahead, with the core in laggard_core.c."""

from pathlib import Path
from typing import NamedTuple

import pytest

PLAY = "5; 4 p1=b1; 3; 6 p1=b1"
LONG = 200  # Ticks, by which auto has made up its mind.


class Outcome(NamedTuple):
    frame: int
    score: int
    disc: int
    sound: bytes
    report: str
    log: str


@pytest.fixture
def play(console):
    def play(words, replay, **settings):
        Path("game.lag").write_text(words)
        result = console.run("laggard", "game.lag", replay=replay,
                             wav="sound.wav", verbose="yes", **console.screenshot(), **settings)
        numbers = (sum((colour != "000000") << x for x, colour in enumerate(row))
                   for row in console.picture())
        return Outcome(*numbers, Path("sound.wav").read_bytes(), result.stdout, result.stderr)

    return play


@pytest.mark.parametrize("ahead", [1, 2, 3])
def test_a_tick_shows_a_later_one_and_changes_nothing_else(play, ahead):
    plain, early = play("lag3", PLAY), play("lag3", PLAY, run_ahead=ahead)
    assert (plain.frame, plain.score) == (18, 7)
    assert (early.frame, early.score) == (18 + ahead, 7 + ahead)
    assert (early.sound, early.report) == (plain.sound, plain.report)


def test_a_press_shows_in_its_own_tick(play):
    assert play("lag1", "5; 1 p1=b1", run_ahead=1).score == 1
    assert play("lag1 types", "5; 1 keys=b down=b", run_ahead=1).score == 1


@pytest.mark.parametrize("ticks, shown", [(3, 1), (4, 5), (5, 5), (7, 5), (8, 9)])
def test_a_repeated_picture_is_that_of_the_right_frame(play, ticks, shown):
    early = play("dupes", str(ticks), run_ahead=1)
    assert early.frame == shown and "not exact" not in early.log


def test_the_future_reads_the_disc_without_moving_the_real_cores_place(play):
    words = "disc 0123456789"
    early = play(words, "8", run_ahead=2)
    assert chr(early.disc) == words[9] and "not exact" not in early.log


@pytest.mark.parametrize("words, name, content", [
    ("battery eager", "battery.srm", b"\x14\0\0\0"),
    ("files", "last", b"20"),
    ("maps", "mapped", b"\x14"),
])
def test_the_future_is_never_saved(console, play, words, name, content):
    play(words, None, frames=20, run_ahead=3)
    assert (console.saves("game.lag") / name).read_bytes() == content


@pytest.mark.parametrize("detour", [
    "1 down=f2; 5 p1=b1; 1 down=f4",
    "1 down=f2; 5 p1=b1; 1 down=f4; 2; 1 down=f5",
    "1 keys=f6; 12 p1=b1; 3 keys=f6",
    "4 keys=f7",
    "1 down=f1; 5; 1 down=f1",
    "1 down=pause; 5; 1 down=pause",
])
def test_it_goes_on_after(play, detour):
    replay = f"{PLAY}; {detour}; 3"
    plain, early = play("lag1", replay), play("lag1", replay, run_ahead=2)
    assert early.frame == plain.frame + 2 and "not exact" not in early.log
    assert (early.sound, early.report) == (plain.sound, plain.report)


@pytest.mark.parametrize("words, reason", [
    ("forgetful", "states are not exact"),
    ("brittle", "does not answer"),
    ("stateless", "cannot save its state"),
])
@pytest.mark.parametrize("ahead", [1, "auto"])
def test_a_core_with_bad_states_plays_as_it_would_have(play, words, reason, ahead):
    early = play(f"lag1 {words}", "400", run_ahead=ahead)
    assert early.frame == 400 and reason in early.log


def test_a_core_that_needs_its_threads_plays_on(play):
    early = play("threaded", "5", run_ahead=1)
    assert early.frame == 5 and "does not answer" in early.log


@pytest.mark.parametrize("words, ahead", [
    ("lag0", 0), ("lag1", 1), ("lag2", 2), ("lag3", 3), ("lag4", 0),
    ("lag2 slow", 0), ("lag2 incomplete", 0),
])
def test_auto_hides_the_games_own_lag_where_it_can(play, words, ahead):
    early = play(words, str(LONG), run_ahead="auto")
    assert (early.frame, early.score) == (LONG + ahead, 0)


def test_auto_measures_again_after_a_title_screen_with_no_lag(play):
    assert play("lag1 title", "250", run_ahead="auto").frame == 250
    assert play("lag1 title", "500", run_ahead="auto").frame == 501


def test_headless_it_is_off_unless_asked_for(console, play):
    assert play("lag2", str(LONG)).frame == LONG
    assert "0, 1, 2, 3, auto" in console.refusal("laggard", "game.lag", run_ahead=4)
