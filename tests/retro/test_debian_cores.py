"""Real cores, where they are installed."""

from pathlib import Path

import pytest

import roms

EFP = Path("/usr/share/nes/efp.nes")


def need_core(console, name):
    if name not in console.run("--list-cores").stdout.split():
        pytest.skip(f"{name} is not installed")
    # The cores' own leaks, and their ways of freeing, are not ours to mend.
    console.variables["ASAN_OPTIONS"] = "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0"
    console.variables["LSAN_OPTIONS"] = "detect_leaks=0"


def ball(rows):
    """The top of the only thing in the open field."""
    return next((row.index(colour, 40), y) for y, row in enumerate(rows[16:-32], 16)
                for colour in row[40:-24] if colour != rows[16][40])


def test_escape_from_pong_is_played_by_replay(console):
    need_core(console, "nestopia")
    if not EFP.exists():
        pytest.skip("efp is not installed")

    def ball_after(replay):
        console.run(EFP, replay=f"80; {replay}", **console.screenshot())
        return ball(console.picture())

    alone = ball_after("10")
    assert ball_after("10 p1=up")[1] > alone[1]  # The pad is a thruster.
    assert ball_after("1 down=f2; 10 p1=up; 1 down=f4; 9") == alone
    assert ball_after("1 down=f2; 1 down=f4; 9 p1=up; 1 down=f5; 8") == alone
    assert ball_after("1 down=f2; 10 p1=up; 1 down=f2; 1 down=f3; 1 down=f4; 9") == alone


@pytest.mark.parametrize("core, name, rom, is_right", [
    ("gambatte", "stripes.gb", roms.game_boy,
     lambda row: len(row) == 160 and row == ([row[0]] * 4 + [row[4]] * 4) * 20 != [row[0]] * 160),
    ("mgba", "green.gba", roms.game_boy_advance, lambda row: row == ["00fb00"] * 240),
    *((f"bsnes_mercury_{profile}", "red.sfc", roms.super_nes,
       lambda row: set(row[1:]) == {"ff0000"})
      for profile in ("performance", "balanced", "accuracy")),
])
def test_a_cartridge_draws_and_keeps_its_battery(console, core, name, rom, is_right):
    need_core(console, core)
    Path(name).write_bytes(rom())
    Path("old.srm").write_bytes(b"\x28")
    console.run("--import-srm", "old.srm", name)
    for _ in range(2):
        console.run(core, name, frames=8, **console.screenshot())
    assert is_right(console.picture()[10])
    assert (console.saves(name) / "battery.srm").read_bytes()[0] == 0x2A


@pytest.mark.parametrize("core, name, rom", [
    ("mednafen_pce_fast", "red.pce", roms.pc_engine),
    ("mednafen_wswan", "red.wsc", roms.wonderswan),
    ("mednafen_vb", "red.vb", roms.virtual_boy),
    ("mednafen_psx", "red.bin", roms.playstation),
    ("desmume", "r.nds", roms.nintendo_ds),
])
def test_a_program_turns_the_screen_red(console, core, name, rom):
    need_core(console, core)
    Path(name).write_bytes(rom())
    for region in range(3):
        Path(f"scph550{region}.bin").write_bytes(roms.playstation_bios())
    console.run("--bios", ".", core, name, frames=10, **console.screenshot())
    row = console.picture()[40]
    red, green, blue = bytes.fromhex(row[len(row) // 2])
    assert red > 200 and green == blue == 0


def test_rewind_finds_the_picture_that_was_there(console):
    need_core(console, "nestopia")
    if not EFP.exists():
        pytest.skip("efp is not installed")
    pictures = []
    for replay in "86", "100; 15 p1=up; 11 keys=f6":
        console.run("-o", "kmsvga_rewind=always", EFP, replay=replay, **console.screenshot())
        pictures.append(console.picture())
    assert pictures[0] == pictures[1]


def test_a_missing_bios_is_named(console):
    need_core(console, "nestopia")
    Path("disk.fds").write_bytes(b"\1*NINTENDO-HVC*".ljust(65500, b"\0"))
    assert "disksys.rom" in console.refusal("disk.fds")


def test_running_ahead_shows_the_future_of_a_real_game(console):
    need_core(console, "nestopia")
    if not EFP.exists():
        pytest.skip("efp is not installed")

    def picture_after(ticks, ahead):
        console.run(EFP, replay=f"80; {ticks} p1=up", run_ahead=ahead, **console.screenshot())
        return Path("shot.png").read_bytes()

    assert picture_after(10, 2) == picture_after(12, 0) != picture_after(10, 0)


@pytest.mark.parametrize("core", ["gambatte", "mgba"])
def test_running_ahead_leaves_a_real_cores_sound_alone(console, core):
    need_core(console, core)
    Path("tone.gb").write_bytes(roms.game_boy_with_a_tone())

    def outcome(ticks, ahead):
        console.run(core, "tone.gb", replay=f"20; {ticks} p1=right", run_ahead=ahead,
                    wav="sound.wav", **console.screenshot())
        return Path("shot.png").read_bytes(), console.sound()[0]

    (picture, sound), (early_picture, early_sound) = outcome(10, 0), outcome(10, 1)
    assert early_picture == outcome(11, 0)[0] != picture
    assert early_sound == sound and max(sound) - min(sound) > 2000
