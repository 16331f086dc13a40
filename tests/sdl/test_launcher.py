"""The launcher's ways of ending a game, on SDL programs. They mostly wait, so all run at once."""

import pytest

START = "1 p1=start;"
LEAVE = "25 p1=start+select;"
# A busy machine may not have started the game in time, so some are tried again.
PLAYS = {
    "left": ("waits", (START + "60;" + LEAVE + "250;") * 50, {}),
    "idle": ("waits", (START + "400;") * 50, {"idle_seconds": 2}),
    "hung": ("stalls", START + "99999", {"hang_seconds": 1}),
    "pausing": ("sleeps", START + "99999", {"hang_seconds": 2}),
}


@pytest.fixture(scope="module")
def endings(start, probe2, tmp_path_factory):
    """endings(name) yields how each game ended, and the last line that it had printed."""
    launchers = {}
    for name, (scene, replay, settings) in PLAYS.items():
        folder = tmp_path_factory.mktemp(name)
        (folder / "probe.ini").write_text(f"command = '{probe2}' {scene}\n")
        launchers[name] = start(folder, ".", verb="launch", replay=replay, verbose=1, **settings,
                                wrapper=["sh", "-c", 'exec "$@" 2>&1', "sh"])

    def endings(name):
        printed = None
        for line in launchers[name].process.stdout:
            if line in ("quit\n", "done\n"):
                printed = line.strip()
            elif ": probe " in line:
                yield line.partition(": probe ")[2].strip(), printed
                printed = None
    yield endings
    for launcher in launchers.values():
        launcher.process.terminate()
        launcher.process.communicate()


def test_start_and_select_ask_the_game_to_quit(endings):
    assert ("was left", "quit") in endings("left")


def test_so_does_idle_time(endings):
    assert ("was ended, since nobody was playing", "quit") in endings("idle")


def test_a_game_that_only_sleeps_in_a_loop_has_hung(endings):
    assert next(endings("hung")) == ("was ended, since it had hung", None)


def test_one_long_pause_is_no_hang(endings):
    assert next(endings("pausing")) == ("finished", "done")
