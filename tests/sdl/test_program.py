"""Starting, watching and ending the program."""

import os
import signal
import socket

import pytest


@pytest.fixture
def supervisor():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("")
        listener.settimeout(60)
        yield listener


def pulse_to(supervisor):
    return {"NOTIFY_SOCKET": "@" + supervisor.getsockname()[1:].decode()}


def test_one_that_waits_ends_at_its_last_frame(run, probe2):
    result = run(probe2, "waits", frames=10)
    assert (result.lines, result.shot.size) == (["quit"], (160, 100))


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_one_that_waits_has_a_pulse_and_is_asked_to_quit(start, tmp_path, probe2, supervisor,
                                                         ending):
    game = start(tmp_path, probe2, "waits", variables=pulse_to(supervisor))
    heard = [supervisor.recv(99) for _ in range(5 if ending == signal.SIGTERM else 1)]
    game.process.send_signal(ending)
    assert heard[0] == b"READY=1" and set(heard[1:]) <= {b"WATCHDOG=1"}
    assert (game.finish().lines, game.shot.size) == (["quit"], (160, 100))


def test_one_that_hangs_loses_its_pulse_and_is_killed(start, tmp_path, probe2, supervisor):
    game = start(tmp_path, probe2, "hangs", replay="10;1 down=a;99999",
                 variables=pulse_to(supervisor))
    assert supervisor.recv(99) == b"READY=1"
    assert game.process.stdout.readline() == "hung\n"
    supervisor.settimeout(1)
    with pytest.raises(TimeoutError):
        for _ in range(100):
            supervisor.recv(99)
    game.process.terminate()
    assert "had hung, and was killed" in game.finish(status=1).errors


def test_one_that_ignores_quit_still_runs_its_exit_handlers(run, probe2):
    assert run(probe2, "deaf", frames=3).lines == ["saved"]


def test_the_program_ends_if_kmsvga_is_killed(start, tmp_path, probe2, supervisor):
    game = start(tmp_path, probe2, "waits", variables=pulse_to(supervisor))
    supervisor.recv(99)
    game.process.kill()
    assert game.finish(status=-signal.SIGKILL).lines == ["quit"]


def test_a_crash_is_reported_and_its_picture_kept(run, probe2):
    result = run(probe2, "crashes", status=128 + signal.SIGKILL)
    assert (result.errors, result.shot.size) == (f"kmsvga: {probe2}: Killed\n", (160, 100))


def test_a_child_of_the_program_knows_nothing_of_the_layer(run, probe2):
    names = {line.partition("=")[0] for line in run(probe2, "parent").lines}
    assert "HOME" in names
    assert not {name for name in names if name.startswith(("SDL_", "LD_PRE", "KMSVGA_RUN"))}


def test_a_script_can_run_one_program_after_another(run, probe2):
    script = 'cd /; ls >/dev/null; "$0" crashes; "$0" show_once; "$0" waits; echo after'
    result = run("sh", "-c", script, probe2, frames=60)
    assert (result.lines, result.shot.size) == (["done", "quit", "after"], (160, 100))


def test_any_other_program_just_runs_with_its_arguments_and_status(run):
    result = run("sh", "-c", 'echo "$@"; exit 7', "sh", "--help", "-h", "a  b", status=7)
    assert result.lines == ["--help -h a  b"]
    assert not (result.folder / "shot.png").exists()


def test_a_read_only_folder_is_played_in_a_copy_that_lasts(run, tmp_path):
    game, copy = tmp_path / "dos/Keen 4", tmp_path / ".local/state/kmsvga/folders/dos/Keen 4"
    (game / "saves").mkdir(parents=True)
    (game / "score").write_text("0\n")
    (game / "play").write_text("#!/bin/sh\necho 1 >>score; touch saves/one; pwd; cat score\n")
    (game / "play").chmod(0o755)

    def play():
        no_privilege = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        return run("--in", "dos/Keen 4/", "./play", wrapper=no_privilege).lines

    assert play() == [str(game), "0", "1"]
    (game / "saves/one").unlink()
    game.chmod(0o555)
    assert play() == [str(copy), "0", "1", "1"]
    assert play() == [str(copy), "0", "1", "1", "1"]
    assert (game / "score").read_text() == "0\n1\n" and not (game / "saves/one").exists()

    (game / "score").write_text("the owner's\n")
    (game / "play").write_text("#!/bin/sh\necho mended; cat score\n")
    assert play() == ["mended", "0", "1", "1", "1"]


def test_a_missing_program_is_named(run):
    assert "cannot run no-such-game: No such file" in run("no-such-game", status=1).errors


def test_a_failure_to_open_is_all_that_is_said(run, probe2):
    result = run(probe2, "surface", gif="no/folder.gif", status=1)
    assert result.errors.count("\n") == 1 and "no/folder.gif" in result.errors
