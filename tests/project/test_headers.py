"""The public headers stand alone, in C and in C++, and take no name that a program may have."""

import re
import shutil

import pytest

from project import PUBLIC_HEADERS, ROOT, run

COMPILERS = {"c": ["cc", "-std=c11"], "c++": ["c++", "-std=c++11"]}
ALL = "#include <kmsvga/kmsvga.h>\n"


def compiles(language, source, *options):
    compiler = COMPILERS[language]
    if not shutil.which(compiler[0]):
        pytest.skip(f"there is no {compiler[0]}")
    run(*compiler, "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", *options,
        "-I", ROOT / "include", "-x", language, "-", input=source)


@pytest.mark.parametrize("language", COMPILERS)
@pytest.mark.parametrize("header", [header.name for header in PUBLIC_HEADERS])
def test_a_header_compiles_alone_and_twice(header, language):
    compiles(language, f"#include <kmsvga/{header}>\n" * 2 + "int main(void) { return 0; }\n")


def test_the_main_header_includes_all_the_others():
    included = run("cc", "-MM", "-I", ROOT / "include", ROOT / "include/kmsvga/kmsvga.h")
    assert [header.name for header in PUBLIC_HEADERS if f"/{header.name}" not in included] == []


def macros(source):
    listing = run("cc", "-dM", "-E", "-I", ROOT / "include", "-", input=source)
    return set(re.findall(r"#define (\w+)", listing))


def test_the_headers_define_only_prefixed_macros():
    standard = macros("".join(f"#include <std{name}.h>\n" for name in ("bool", "def", "int")))
    assert {name for name in macros(ALL) - standard
            if not name.startswith(("KVGA_", "KMSVGA_"))} == set()


@pytest.mark.parametrize("language", COMPILERS)
def test_a_port_keeps_its_own_names_for_keys(language):
    compiles(language, "#include <assert.h>\n#define KEY_ENTER 13\n" + ALL + """
        enum { KEY_UP, BTN_LEFT, SW_MAX };
        static_assert(KEY_ENTER == 13, "");
    """)


def test_key_codes_are_those_of_linux():
    names = set(re.findall(r"KVGA_KEYCODE_(\w+) =", (ROOT / "include/kmsvga/keys.h").read_text()))
    assert {"A", "UP"} < names
    pairs = [(f"KVGA_KEYCODE_{name}", f"KEY_{name}") for name in names - {"NONE"}]
    pairs += [("KVGA_KEYCODE_NONE", "KEY_RESERVED"), ("KVGA_KEYCODES", "KEY_CNT")]
    pairs += [(f"KVGA_MOUSE_{name}", f"1 << (BTN_{name} - BTN_MOUSE)")
              for name in ("LEFT", "RIGHT", "MIDDLE")]
    compiles("c", ALL + "#include <linux/input-event-codes.h>\n" + "".join(
        f'_Static_assert({ours} == {theirs}, "{ours}");\n' for ours, theirs in pairs))


@pytest.mark.parametrize("language", COMPILERS)
def test_initialisers_that_gave_every_field_of_the_first_release_raise_no_warning(language):
    compiles(language, ALL + """
        kvga_surface surface = { NULL, 8, 8, 8, { 0, 0, 4, 4 }, 0 };
        kvga_mode mode = { 320, 240, 0, 0, 0, false };
        kvga_play_desc play = { 100, 0, 0, true };
        kvga_pcm_format format = { 44100, 2 };
        kvga_pad pad = { 0, 0, 0, { 0, 0, 0 } };
        kvga_blit_flags facing(bool left) { return left ? KVGA_BLIT_MIRROR_X : KVGA_BLIT_COPY; }
        kvga_blit_flags both = KVGA_BLIT_MIRROR_X | KVGA_BLIT_XOR | KVGA_BLIT_MIRROR_Y;
    """)


@pytest.mark.parametrize("language, right, wrong", [
    ("c", "KVGA_BLIT(KEYED, 1, 0)", "KVGA_BLIT(KEYED | XOR, 1, 0)"),
    ("c++", "KVGA_BLIT_KEYED | KVGA_BLIT_MIRROR_X", "KVGA_BLIT_KEYED | KVGA_BLIT_XOR"),
])
def test_two_blit_operations_do_not_compile(language, right, wrong):
    compiles(language, ALL + f"kvga_blit_flags flags = {right};\n")
    with pytest.raises(AssertionError, match="undeclared|deleted"):
        compiles(language, ALL + f"kvga_blit_flags flags = {wrong};\n")


def test_the_manual_on_cpp_compiles():
    blocks = re.findall(r"```cpp\n(// (C\+\+\d+).*?)```", (ROOT / "docs/app.md").read_text(),
                        re.DOTALL)
    assert [standard for _, standard in blocks] == ["C++11", "C++20"]
    for code, standard in blocks:
        compiles("c++", code, f"-std={standard.lower()}")
