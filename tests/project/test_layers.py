"""Includes point one way, and each room is entered by its door."""

import graphlib
import re

import pytest

from project import ROOT, run

MAY_INCLUDE = {
    "include": set(),
    "base": set(),
    "os": {"base"},
    "runtime": {"base"},
    "backends": {"base", "os", "runtime"},
    "input": {"base", "os", "runtime"},
    "app": {"base", "os", "runtime", "backends", "input"},
    "init": {"base", "os"},
    "console": {"base", "os", "runtime", "backends", "input", "app", "init"},
    "sdl": {"base", "os", "runtime", "backends", "input", "app"},
    "tools": {"base", "os", "runtime", "backends", "input", "app", "init", "console", "sdl"},
    "examples": set(),
}
# What the image builder must know of the init that it packs.
INIT_DOORS = {"init/layout.h", "init/volume.h"}
SHARED_BY_COMMANDS = {"tools/command.h", "tools/source.h"}


def sources(*layers):
    found = [path.relative_to(ROOT) for layer in layers for path in (ROOT / layer).rglob("*.[ch]")]
    assert found
    return found


def includes(source):
    """Yields the files of ours that it includes."""
    text = (ROOT / source).read_text()
    for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', text, re.MULTILINE):
        for path in ROOT / source.parent / name, ROOT / name:
            if path.is_file():
                yield path.resolve().relative_to(ROOT)


def offenders(layers, is_forbidden):
    return [f"{source} includes {header}" for source in sources(*layers)
            for header in includes(source) if is_forbidden(source, header)]


@pytest.mark.parametrize("layer", MAY_INCLUDE)
def test_a_layer_includes_only_those_below_it(layer):
    allowed = {layer, "include", *MAY_INCLUDE[layer]}
    assert offenders([layer], lambda _, header: header.parts[0] not in allowed) == []


def test_the_insides_of_the_app_and_the_init_stay_inside():
    assert offenders(["console", "sdl", "tools"], lambda _, header: (
        str(header) == "app/internal.h"
        or (header.parts[0] == "init" and str(header) not in INIT_DOORS))) == []


def test_no_command_includes_another():
    def command(path):
        return path.with_suffix("").parts[1]

    assert offenders(["tools"], lambda source, header: (
        header.parts[0] == "tools" and str(header) not in SHARED_BY_COMMANDS
        and command(header) != command(source))) == []


def test_no_variable_passes_an_argument_within_a_process():
    """The init sets them for its children, as does the SDL layer, and `play` for its game."""
    setters = {str(source) for source in sources(*MAY_INCLUDE.keys() - {"init"})
               if re.search(r"\b(set|put)env\(", (ROOT / source).read_text())}
    assert setters == {"tools/play.c", "sdl/layer/session.c"}


def test_the_kernels_are_written_in_c():
    assert [source for source in sources("runtime")
            if re.search(r"\b(__)?asm(__)?\b", (ROOT / source).read_text())] == []


def test_no_files_call_each_other_in_a_circle(build):
    listing = run("nm", "--extern-only", "--print-file-name", "--portability",
                  build / "libkmsvga.a", build / "console/libconsole.a")
    symbols = re.findall(r"^(.*): (\S+) (\w)", listing, re.MULTILINE)
    homes = {name: file for file, name, kind in symbols if kind != "U"}
    calls = graphlib.TopologicalSorter()
    for file, name, kind in symbols:
        # The kernels are reached through tables, which they fill.
        if kind == "U" and name in homes and "_tmpl" not in file:
            calls.add(file, homes[name])
    assert len(list(calls.static_order())) > 100
