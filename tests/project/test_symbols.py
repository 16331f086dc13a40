"""What the libraries define, and what the runtime asks of the system."""

import re
from pathlib import Path

import pytest

from project import PUBLIC_HEADERS, ROOT, run

# What the runtime may call: computation, memory, and two questions for CPU detection.
COMPUTATION = re.compile(r"""
    (mem|str|stp)\w+ | bcmp | v?snprintf | v?asprintf | sscanf
    | (m|c|re)alloc | reallocarray | aligned_alloc | posix_memalign | free
    | qsort(_r)? | bsearch | l*abs | l*div | to(lower|upper) | ctype_\w+ | errno_location
    | (a?(sin|cos|tan)h?|atan2|sincos|sqrt|cbrt|hypot|pow|exp2?|log(2|10)?|ldexp|frexp)f?
    | (floor|ceil|trunc|l*round|l*rint|nearbyint|fmod|fabs|fmin|fmax)f?
    | (sig)?(set|long)jmp | assert_fail | abort | stack_chk_\w+
    | GLOBAL_OFFSET_TABLE_ | aeabi_\w+ | aarch64_\w+ | [a-z]+[sdt]i[234]
    | getenv | getauxval | cpu_(model|features2|indicator_init)
""", re.VERBOSE)
# The decoders that the runtime feeds from memory. Their calls that take a file are left out.
DECODERS = re.compile(r"""
    (?!png_init_io|\w*_(file|stdio)$|.Gif.*File(Name|Handle))
    (png_\w+ | [DE]?Gif\w+ | XML_\w+ | inflate\w* | uncompress2? | crc32\w* | zError
     | ini_parse_(string|stream))
""", re.VERBOSE)
# glibc's headers turn strtol into __isoc23_strtol, and memcpy into __memcpy_chk.
GLIBC_DECORATION = re.compile(r"^_+(isoc\d+_)?|_chk$")


def symbols(library, *options):
    return set(run("nm", "--extern-only", "--format=just-symbols", *options, library).split())


@pytest.fixture(scope="module")
def declared(tmp_path_factory):
    """The functions that the public headers declare, as the compiler sees them."""
    listing = tmp_path_factory.mktemp("headers") / "prototypes"
    run("gcc", "-fsyntax-only", "-aux-info", listing, "-I", ROOT / "include", "-xc", "-",
        input="".join(f"#include <kmsvga/{header.name}>\n" for header in PUBLIC_HEADERS))
    names = set(re.findall(r"\*/ extern .*?\b(kvga_\w+) \((?!\*)", listing.read_text()))
    assert "kvga_blit" in names
    return names


@pytest.fixture(scope="module")
def exported(build):
    return symbols(build / "libkmsvga.so", "--dynamic", "--defined-only")


def test_the_shared_library_exports_only_our_prefix(exported):
    assert {name for name in exported if not name.startswith("kvga_")} == set()


def test_the_shared_library_exports_all_that_the_headers_declare(declared, exported):
    assert declared - exported == set()


def test_the_static_library_defines_only_our_prefixes(build):
    defined = symbols(build / "libkmsvga.a", "--defined-only")
    assert "kvga_blit" in defined
    assert {name for name in defined if not name.startswith(("kvga_", "kv_"))} == set()


def test_the_runtime_makes_no_system_call(build):
    library = build / "libruntime.a"
    needed = symbols(library, "--undefined-only") - symbols(library, "--defined-only")
    names = {GLIBC_DECORATION.sub("", name) for name in needed}
    assert "free" in names
    assert {n for n in names if not COMPUTATION.fullmatch(n) and not DECODERS.fullmatch(n)} == set()


def test_every_export_is_pinned(exported):
    assert exported == set((ROOT / "tests/api/exports.txt").read_text().split())


def test_every_field_is_pinned():
    pinned = (ROOT / "tests/api/layout.inc").read_text()
    code = re.sub(r"/\*.*?\*/", "", "".join(map(Path.read_text, PUBLIC_HEADERS)), flags=re.DOTALL)
    structs = re.findall(r"typedef struct (\w+) \{(.*?)\n\}", code, re.DOTALL)
    assert structs
    for name, body in structs:
        fields = re.findall(r"(\w+)(?:\[.*\])?[,;]", re.sub(r"\(.*\)", "", body))
        assert [f for f in fields if not re.search(rf"FIELD\({name}, [\w.]*\b{f}\b", pinned)] == []


def noted_libraries(program):
    return re.findall(r"lib[\w.-]+\.so\.\d+", run("readelf", "--string-dump=.note.kmsvga", program))


@pytest.mark.parametrize("call, needs", [("kvga_app_pc", False), ("kvga_pc_add_opl", True)])
def test_only_a_program_that_can_load_libadplug_notes_it(build, tmp_path, call, needs):
    run("ld", "-r", "-u", call, build / "libkmsvga.a", "-o", tmp_path / "program.o")
    assert any("adplug" in name for name in noted_libraries(tmp_path / "program.o")) == needs


def test_heavy_libraries_are_noted_and_not_linked(build):
    library = build / "libkmsvga.so"
    noted = noted_libraries(library)
    names = {re.split(r"[.-]", name)[0] for name in noted}
    assert names == {"libadplug", "libasound", "libjpeg", "libsndfile", "libxmp", "libzstd"}
    assert [name for name in [*noted, "libSDL2"] if name in run("ldd", library)] == []
