"""From a fresh checkout, in a system with no compiler, the scripts and the tutorial work."""

from shlex import quote

from system import USER, printed

GAME = """
project('game', 'c')
executable('game', 'hello.c', dependencies: dependency('kmsvga'))
"""
WRAP = f"""
[wrap-git]
url = file:///home/{USER}/kmsvga
revision = HEAD

[provide]
dependency_names = kmsvga
"""


def test_play_installs_builds_and_plays(workshop):
    assert "build/attract.png" in workshop.run("cd kmsvga; scripts/play")
    assert (workshop.home / "kmsvga/build/attract.png").read_bytes().startswith(b"\x89PNG")


def test_the_tutorial_works_as_printed(workshop):
    workshop.assert_plays("\n".join([
        "cd kmsvga",
        printed("tutorial.md", "Install kmsvga"),
        printed("tutorial.md", "Make a folder"),
        f"printf %s {quote(printed('tutorial.md', language='c'))} >gems.c",
        printed("tutorial.md", "Play it"),
    ]))
    assert (workshop.home / "gems/end.png").read_bytes().startswith(b"\x89PNG")
    workshop.assert_plays("kmsvga play")


def test_a_game_builds_with_kmsvga_as_its_subproject(workshop):
    workshop.assert_plays(f"""
        cd kmsvga
        . scripts/lib/packages.sh
        need_packages "${{BUILD_PACKAGES[@]}}"
        git init
        git add .
        git -c user.name=test -c user.email= commit --message=Test
        mkdir -p ~/game/subprojects
        cd ~/game
        cp ~/kmsvga/examples/hello.c .
        printf %s {quote(GAME)} >meson.build
        printf %s {quote(WRAP)} >subprojects/kmsvga.wrap
        meson setup build --force-fallback-for=kmsvga --buildtype=plain
        ninja -C build game
        build/game""")
