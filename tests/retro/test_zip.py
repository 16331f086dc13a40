"""Zipped content."""
import struct
import zipfile
from pathlib import Path

import pytest

GAME = "plain"


@pytest.fixture
def zipped(console):
    console.need("zip")
    scratch = Path("scratch").resolve()
    scratch.mkdir()
    console.variables["TMPDIR"] = str(scratch)
    yield console
    assert list(scratch.iterdir()) == []


def put_zip(members, name="game.zip", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(name, "w", method) as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return name


def patch_directory(offset, value):
    data = bytearray(Path("game.zip").read_bytes())
    struct.pack_into("<I", data, data.index(b"PK\1\2") + offset, value)
    Path("game.zip").write_bytes(data)


@pytest.mark.parametrize("members", [
    {"game.toy": GAME},
    {"README.md": "huge", "__MACOSX/Game/._game.toy": "huge", "Game/": "", "Game/GAME.TOY": GAME},
    {"a [b].toy": "huge", "a [!].toy": GAME, "a.bin": "huge"},
    {"Folder\\game.bin": GAME},
])
def test_the_game_is_found_in_its_zip(zipped, members):
    assert zipped.report("toy", put_zip(members)) == zipped.toy(GAME)


def test_a_game_keeps_its_save_when_it_is_zipped(zipped):
    assert zipped.toy("count")["starts"] == "1"
    put_zip({"Inner name.toy": "count"}, "Outer name.zip")
    assert [zipped.report("toy", "Outer name.zip")["starts"] for _ in range(2)] == ["2", "3"]
    zipped.run("--export-srm", "out.srm", "toy", "Outer name.zip")
    assert Path("out.srm").read_bytes()[0] == 3
    assert len(list(zipped.saves().parent.iterdir())) == 1


def test_what_a_core_writes_into_its_content_outlasts_the_scratch_folder(zipped):
    def disks():
        return [path.read_text() for path in Path().rglob("unzipped-*/*")]

    zipped.run("toy", put_zip({"game.toy": GAME}))
    assert disks() == []
    zipped.run("toy", put_zip({"game.toy": "scribble"}))
    Path("game.zip").rename("renamed.zip")
    zipped.run("toy", "renamed.zip")
    assert disks() == ["scribble again again"]


def test_a_zip_chooses_its_core_by_what_is_in_it(zipped):
    Path("toy_libretro.so").write_bytes(zipped.toy_core.read_bytes())
    Path("toy_libretro.info").write_text('supported_extensions = "toy"')
    assert zipped.report(put_zip({"game.toy": GAME}), cores=".") == zipped.toy(GAME)


@pytest.mark.parametrize("name", ["../../out.toy", "a\\..\\..\\..\\out.toy", "HERE/out.toy"])
def test_no_member_is_written_outside(zipped, name):
    put_zip({name.replace("HERE", str(Path.cwd())): GAME})
    assert "leads out of it" in zipped.refusal("toy", "game.zip")
    assert not list(Path().rglob("out.toy"))


def test_bad_zips_are_explained(zipped):
    def refusal():
        return zipped.refusal("toy", "game.zip")

    put_zip({"notes.txt": ""})
    assert "game.zip has no game in it that ends in toy" in refusal()
    put_zip({"game.toy": GAME}, method=zipfile.ZIP_BZIP2)
    assert "only Deflate is read" in refusal()
    put_zip({"game.toy": GAME})
    patch_directory(24, 3 << 30)
    assert "would unpack to more than 2048 MB" in refusal()
    put_zip({"game.toy": GAME}, method=zipfile.ZIP_STORED)
    Path("game.zip").write_bytes(Path("game.zip").read_bytes().replace(b"plain", b"plane"))
    assert "game.zip is damaged" in refusal()
    Path("game.zip").write_bytes(Path("game.zip").read_bytes()[:40])
    assert "game.zip is not a zip file" in refusal()


def test_a_member_is_never_larger_than_it_says(zipped):
    put_zip({"game.toy": GAME * 1_000_000})
    patch_directory(24, 5)
    assert "game.zip is damaged" in zipped.refusal("toy", "game.zip")


def test_what_a_killed_game_left_is_cleared_away(zipped):
    Path("scratch/kmsvga-123456/unpacked").mkdir(parents=True)
    zipped.run("toy", put_zip({"game.toy": GAME}))


def test_a_zipped_game_has_the_saves_of_the_same_game_unzipped(zipped):
    Path("game.toy").write_text(GAME)
    Path("in.srm").write_bytes(b"progress")
    zipped.run("--import-srm", "in.srm", "game.toy")
    Path("game.toy").unlink()
    zipped.run("--export-srm", "out.srm", "toy", put_zip({"Folder/game.toy": GAME}))
    assert Path("out.srm").read_bytes() == b"progress"
