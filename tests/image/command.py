#!/usr/bin/env python3
"""`kmsvga image` as it is typed, on a made-up system for ARM. Its argument is the program."""

import gzip
import lzma
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

KMSVGA = Path(sys.argv.pop(1)).resolve()
AARCH64, X86_64 = 183, 62
LOAD, DYNAMIC, INTERP, NOTE = 1, 2, 3, 4
NEEDED, STRTAB, RUNPATH = 1, 5, 29
STRINGS, TABLE, END = 512, 1024, 1536  # Offsets in the files made here.


def elf(needs=(), run_path=None, loader=None, info=(), machine=AARCH64, notes=()):
    strings = bytearray(b"\0.modinfo\0")

    def string(text):
        strings.extend(text.encode() + b"\0")
        return len(strings) - len(text) - 1

    entries = [(STRTAB, STRINGS), *((NEEDED, string(name)) for name in needs)]
    entries += [(RUNPATH, string(run_path))] if run_path else []
    segments = [(LOAD, 0, END), (DYNAMIC, TABLE, END - TABLE)]
    segments += [(INTERP, STRINGS + string(loader), len(loader) + 1)] if loader else []
    for owner, text in notes:
        strings.extend(bytes(-len(strings) % 4))
        note = struct.pack("<3I8s16s", len(owner) + 1, 16, 0, owner, text)
        segments.append((NOTE, STRINGS + len(strings), len(note)))
        strings.extend(note)
    modinfo = "\0".join([*info, "license=MIT\0"]).encode()
    sections = [(0, STRINGS, len(strings)), (1, END + 128, len(modinfo))]

    head = b"\x7fELF\2\1\1".ljust(16, b"\0")
    head += struct.pack("<HH12xQQ8x4H", 3, machine, 64, END, len(segments), 64, len(sections), 0)
    head += b"".join(struct.pack("<I4xQQ8xQ16x", kind, at, at, size) for kind, at, size in segments)
    return (head.ljust(STRINGS, b"\0") + strings.ljust(TABLE - STRINGS, b"\0")
            + b"".join(struct.pack("<QQ", *entry) for entry in entries).ljust(END - TABLE, b"\0")
            + b"".join(struct.pack("<I20xQQ24x", *section) for section in sections) + modinfo)


def unpack(archive):
    files, at = {}, 0
    while at < len(archive):
        size, name_size = (int(archive[at + field:][:8], 16) for field in (54, 94))
        name = archive[at + 110:][:name_size - 1].decode()
        at = (at + 110 + name_size + 3) & ~3
        files[name] = archive[at:at + size]
        at = (at + size + 3) & ~3
    return files


class Image(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="kmsvga [image] "))
        self.addCleanup(shutil.rmtree, self.folder)
        program = elf(["libc.so.6"], loader="/lib/ld.so")
        self.write({
            "root/usr/bin/kmsvga": program,
            "root/usr/libexec/kmsvga/kmsvga-init": elf(),
            "root/usr/libexec/kmsvga/games/one": program,
            "root/usr/libexec/kmsvga/games/two": program,
            "root/usr/share/kmsvga/games/one.ini": b"command = kmsvga play one",
            "root/usr/share/kmsvga/games/two.ini": b"command = kmsvga play two",
            "root/usr/share/alsa/cards/vc4-hdmi.conf": b"card",
            "root/usr/local/lib/libc.so.6": elf(machine=X86_64),
            "root/usr/lib/aarch64-linux-gnu/libc.so.6": elf(),
            "root/usr/lib/aarch64-linux-gnu/libretro/nestopia_libretro.so": elf(["libz.so"]),
            "root/usr/lib/libz.so": elf(["libc.so.6"]),
            "root/opt/ld.so": elf(),
            "root/lib/firmware/big/chip.bin": b"firmware",
            "6.6-v8/modules.builtin": b"kernel/fs/ext4/ext4.ko\n",
            "6.6-v8/kernel/gpu/vc4.ko.xz": lzma.compress(elf(info=[
                "alias=of:N*T*Cbrcm,vc4", "depends=drm-core", "softdep=pre: a-b crc post: late"])),
            "6.6-v8/kernel/gpu/drm-core.ko": elf(),
            "6.6-v8/kernel/gpu/big.ko": elf(info=["alias=pci:big", "firmware=big/chip.bin"]),
            "6.6-v8/kernel/a_b.ko.gz": gzip.compress(elf()),
            "6.6-v8/kernel/late.ko": elf(),
            "6.6-v8/kernel/net.ko": elf(),
        })
        (self.folder / "root/lib/ld.so").symlink_to("/opt/ld.so")

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(0o755)

    def run_tool(self, *options, path="/usr/bin:/bin"):
        return subprocess.run([KMSVGA, "image", "--root", "root", "--modules", "6.6-v8", *options],
                              cwd=self.folder, env={"PATH": path}, capture_output=True, text=True)

    def make(self, *options):
        result = self.run_tool("-o", "out", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return unpack(gzip.decompress((self.folder / "out").read_bytes()))

    def assert_refused(self, text, *options, **settings):
        self.write({"out": b"old"})
        before = sorted(self.folder.iterdir())
        result = self.run_tool("-o", "out", *options, **settings)
        self.assertEqual(result.returncode, 1)
        self.assertIn(text, result.stderr)
        self.assertEqual((self.folder / "out").read_bytes(), b"old")
        self.assertEqual(sorted(self.folder.iterdir()), before)

    def test_libraries_are_the_targets_own(self):
        files = self.make()
        self.assertEqual(files["lib/libc.so.6"], elf())
        self.assertEqual(files["lib/ld.so"], elf())
        self.assertEqual(files["usr/share/alsa/cards/vc4-hdmi.conf"], b"card")
        self.assertEqual(len(files["usr/bin/kmsvga"]), END)
        self.assertNotIn("lib/libz.so", files)

    def test_libraries_that_a_program_loads_on_first_use(self):
        notes = [(b"others", b"libother.so"), (b"kmsvga", b"libtune.so"), (b"kmsvga", b"libz.so")]
        self.write({"root/usr/libexec/kmsvga/games/two": elf(notes=notes)})
        self.assert_refused("needs libtune.so")
        self.write({"root/usr/lib/libtune.so": elf(["libogg.so"]), "root/lib/libogg.so": elf()})
        self.assertLessEqual({"lib/libtune.so", "lib/libogg.so", "lib/libz.so"}, set(self.make()))

    def test_modules_bring_what_they_need(self):
        files = self.make()
        self.assertEqual([name for name in files if name.endswith(".ko")],
                         [f"lib/modules/{name}.ko" for name in ("a_b", "drm_core", "late", "vc4")])
        self.assertEqual(files["lib/modules/vc4.order"], b"drm_core\na-b\ncrc\nvc4\nlate\n")
        self.assertEqual(files["lib/modules/0.aliases"], b"of:N*T*Cbrcm,vc4 vc4\n")
        self.assertEqual(files["lib/modules/a_b.ko"], elf())

    def test_more_modules(self):
        files = self.make("--add-module", "big", "--add-module", "ext4", "--load-module", "net")
        self.assertIn(b"pci:big big\n", files["lib/modules/0.aliases"])
        self.assertEqual(files["lib/firmware/big/chip.bin"], b"firmware")
        self.assertIn(b"KMSVGA_LOAD_MODULES=net\n", files["etc/environment"])
        self.assert_refused('no module "nothing"', "--add-module", "nothing")

    @unittest.skipUnless(shutil.which("zstd"), "zstd is missing")
    def test_zstd(self):
        subprocess.run(["zstd", "-q", "--rm", self.folder / "6.6-v8/kernel/late.ko"], check=True)
        self.run_tool("-o", "out.zst")
        archive = subprocess.check_output(["zstd", "-dc", self.folder / "out.zst"])
        self.assertEqual(unpack(archive)["lib/modules/late.ko"], elf())

    def test_a_kernel_with_everything_built_in(self):
        shutil.rmtree(self.folder / "6.6-v8/kernel")
        self.assertEqual(self.make()["lib/modules/0.aliases"], b"")

    def test_the_same_files_make_the_same_image(self):
        self.make()
        first = (self.folder / "out").read_bytes()
        copy = self.folder / "copy"
        shutil.copytree(self.folder / "root", copy, symlinks=True, copy_function=shutil.copy)
        self.make("--root", "copy")
        self.assertEqual((self.folder / "out").read_bytes(), first)

    def test_choosing_games(self):
        files = self.make("--only", "TWO")
        self.assertIn("usr/libexec/kmsvga/games/two", files)
        self.assertFalse([name for name in files if "/one" in name])
        self.assertIn(b"KMSVGA_GAME=one\n", self.make("--game", "one")["etc/environment"])
        self.assert_refused("there are: one, two", "--game", "three")

    def test_a_games_folder(self):
        self.write({
            "more/own.ini": b"command = bin/own", "more/data/level 1": b"level",
            "more/bin/own": elf(["libown.so"], "/none:$ORIGIN/../.lib"),
            "more/.lib/libown.so": elf(), "more/cart.NES": b"NES",
            "more/packaged.ini": b"command = packaged", "root/usr/games/packaged": elf(),
        })
        files = self.make("--games", "more/", "--only", "one")
        for name in ("share/kmsvga/games/bin/own", "share/kmsvga/games/data/level 1",
                     "share/kmsvga/games/cart.NES", "lib/libretro/nestopia_libretro.so",
                     "bin/packaged", "libexec/kmsvga/games/one"):
            self.assertIn(f"usr/{name}", files)
        self.assertLessEqual({"lib/libown.so", "lib/libz.so"}, set(files))

    def test_a_collection_keeps_its_folders_and_brings_its_systems_cores(self):
        self.write({"more/NES/Deep/cart.nes": b"", "more/ports/own/own.ini": b"command = ./own a",
                    "more/ports/own/own": elf(), "more/ports/own/a": b"",
                    "root/usr/share/libretro/info/nestopia_libretro.info": b"promises too much"})
        files = self.make("--games", "more", "--only", "one")
        games = "usr/share/kmsvga/games/"
        self.assertEqual({name.removeprefix(games) for name in files
                          if name.endswith(("/cart.nes", "/own", "/a"))},
                         {"NES/Deep/cart.nes", "ports/own", "ports/own/own", "ports/own/a"})
        self.assertEqual([name for name in files if "_libretro" in name],
                         ["usr/lib/libretro/nestopia_libretro.so"])

    def pack(self, command, files=(), *options):
        self.write({"more/own.ini": b"command = " + command.encode(), **dict(files)})
        return self.make("--games", "more", *options)

    def test_a_program_that_another_runs(self):
        self.write({"root/usr/bin/env": elf(), "root/usr/bin/nice": elf(),
                    "root/usr/games/2048": elf(["libz.so"]), "more/cart.nes": b"NES",
                    "more/cart.ini": b"hidden = yes"})
        for command, wanted in (
                ("env -u OLD A=1 B=a/b 2048 --fast", {"usr/bin/2048", "lib/libz.so"}),
                ("nice -n 5 env A=1 /usr/games/2048", {"usr/bin/nice", "usr/games/2048"}),
                ("env A=1 kmsvga play two", {"usr/libexec/kmsvga/games/two"}),
                ("env A=1 kmsvga retro cart.nes", {"usr/lib/libretro/nestopia_libretro.so"})):
            self.assertLessEqual({"usr/bin/env", *wanted},
                                 set(self.pack(command, (), "--only", "one")))
        self.write({"more/script": b"#!/bin/sh", "more/own": elf()})
        for text, program in (("no shell", b"./script"), ("write ./NAME", b"own")):
            self.write({"more/own.ini": b"command = env A=1 " + program})
            self.assert_refused(text, "--games", "more")

    def test_the_files_and_folders_that_an_entry_names(self):
        wanted = {"root/usr/share/wads/a.wad": "usr/share/wads/a.wad",
                  "root/opt/data/maps/1": "opt/data/maps/1", "root/srv/font": "srv/font",
                  "shared/b.wad": "usr/share/kmsvga/shared/b.wad",
                  "more/.secret/c": "usr/share/kmsvga/games/.secret/c"}
        self.write({name: name.encode() for name in wanted})
        files = self.pack("./own /usr/share/wads/a.wad --data=/opt/data FONT=/srv/font "
                          "../shared/b.wad .secret /proc/version", {"more/own": elf()})
        for name, path in wanted.items():
            self.assertEqual(files[path], name.encode())
        self.assertNotIn("proc/version", files)

    def test_an_installed_entry_brings_its_data_and_no_more(self):
        games = "usr/share/kmsvga/games"
        self.write({f"root/{games}/one.ini": b"command = kmsvga retro nestopia disc.m3u",
                    f"root/{games}/disc.m3u": b"\xef\xbb\xbf.discs/A.cue\r\n",
                    f"root/{games}/.discs/A.cue": b'FILE "Track 1.bin" BINARY',
                    f"root/{games}/.discs/A.sbi": b"", f"root/{games}/.discs/Track 1.bin": b"",
                    f"root/{games}/.discs/Track 2.bin": b"", f"root/{games}/cue": b""})
        files = self.make("--only", "one")
        self.assertEqual([name[len(games):] for name in files if name.startswith(games + "/")],
                         ["/.discs", "/.discs/A.cue", "/.discs/A.sbi", "/.discs/Track 1.bin",
                          "/disc.m3u", "/one.ini"])

    def test_a_folder_that_may_be_private_is_left_out_and_named(self):
        self.write({"more/own.ini": b"command = ./own /srv/mine ..", "more/own": elf(),
                    "root/srv/mine/diary": b"", "diary": b""})
        warnings = self.run_tool("-o", "out", "--games", "more").stderr
        self.assertIn("/srv/mine is not packed", warnings)
        self.assertIn(".. is not packed", warnings)
        self.assertFalse([name for name in self.make("--games", "more") if "diary" in name])

    def test_what_the_image_would_lack_is_refused(self):
        self.write({"more/own": elf(), "root/home/me/level": b""})
        for text, command in (("would hide /home/me/level", b"./own /home/me/level"),
                              ("no file gone.nes", b"kmsvga retro gone.nes")):
            self.write({"more/own.ini": b"command = " + command})
            self.assert_refused(text, "--games", "more")
        self.pack("kmsvga retro /home/kmsvga/games/later.nes")
        (self.folder / "more/link").symlink_to("nowhere")
        self.assert_refused("nowhere", "--games", "more")

    def install(self, name, files, section="games", status="install ok installed", **fields):
        """Enters a package in dpkg's records."""
        fields = {"Package": name, "Status": status, "Section": section, "Architecture": "all",
                  **fields, "Description": "one\n Package: two"}
        listed = name if fields["Architecture"] == "all" else f"{name}:{fields['Architecture']}"
        self.write({f"root/{path}": content for path, content in files.items()})
        self.write({f"root/var/lib/dpkg/info/{listed}.list":
                    "".join(f"/{path}\n" for path in [".", "usr", *files]).encode()})
        with open(self.folder / "root/var/lib/dpkg/status", "a") as records:
            print(*(f"{field}: {value}" for field, value in fields.items()), "", sep="\n",
                  file=records)

    def test_a_package_brings_its_data_and_tools_but_no_drivers(self):
        self.write({"root/usr/bin/sh": elf(), "root/usr/bin/tr": elf(), "root/usr/bin/vi": elf()})
        self.install("mesa", {"usr/lib/dri/vc4_dri.so": elf()}, "libs", Architecture="arm64")
        self.install("gl-engine", {"usr/games/gl-engine": elf()}, Provides="engine")
        self.install("soft-engine", {"usr/games/soft": elf(["libz.so"]), "usr/share/doc/a": b""},
                     Architecture="arm64", Provides="other, engine (= 1)",
                     Depends="mesa (>= 22), gone | piano:any, quest")
        self.install("piano", {"usr/share/sounds/sf2/piano.sf2": b"piano"}, "sound")
        self.install("quest", {"usr/games/quest": b"#!/bin/sh\n# Not vi.\nsoft $(tr a b)",
                               "usr/share/games/quest/level": b"level"}, "non-free/games",
                     Depends="engine")
        self.install("gone", {"usr/share/games/gone": b""}, status="deinstall ok config-files")
        bare, files = self.make(), self.make("--package", "quest", "--package", "soft-engine")
        self.assertEqual({name for name in files if files[name] and name not in bare}, {
            "usr/games/quest", "usr/share/games/quest/level", "usr/games/soft", "lib/libz.so",
            "bin/sh", "usr/bin/tr", "usr/share/sounds/sf2/piano.sf2",
            "usr/share/sounds/sf3/default-GM.sf3", "usr/share/kmsvga/games/installed"})
        self.assertNotIn("usr/share/doc/a", files)
        self.assert_refused("the package gone is not installed", "--package", "gone")

    def test_a_core_brings_its_info(self):
        self.write({"cores/a_libretro.so": elf(), "cores/a_libretro.info": b"beside",
                    "cores/b_libretro.so": elf(), "cores/c.so": elf(),
                    "root/usr/share/libretro/info/b_libretro.info": b"packaged",
                    "root/usr/lib/libretro/d_libretro.so": elf(),
                    "root/usr/lib/libretro/d_libretro.info": b'supported_extensions = "d"'})
        files = self.make("--core", "cores/a_libretro.so", "--core", "cores/b_libretro.so",
                          "--core", "d")
        self.assertEqual([files[f"usr/lib/libretro/{name}_libretro.info"] for name in "abd"],
                         [b"beside", b"packaged", b'supported_extensions = "d"'])
        self.assert_refused("NAME_libretro.so", "--core", "cores/c.so")

    def test_the_core_is_the_one_that_retro_would_choose(self):
        self.write({"root/usr/lib/libretro/mgba_libretro.so": elf(), "more/roms/cart.nes": b"NES",
                    "more/own.so": elf()})
        for command, cores in (("--bios mgba -o a=b.gba roms/cart.nes", ["nestopia"]),
                               ("mgba roms/cart.nes", ["mgba"]), ("own.so roms/cart.nes", [])):
            self.assertEqual([Path(name).name.removesuffix("_libretro.so")
                              for name in self.pack(f"kmsvga retro {command}")
                              if name.endswith("_libretro.so")], cores)

    def test_cores_get_their_bios(self):
        bios = "usr/share/kmsvga/bios/disksys.rom"
        self.write({f"root/{bios}": b"installed", "mine/disksys.rom": b"mine"})
        self.assertNotIn(bios, self.make())
        self.assertEqual(self.make("--core", "nestopia")[bios], b"installed")
        self.assertEqual(self.make("--bios", "mine")[bios], b"mine")
        self.assert_refused("absent", "--bios", "absent")

    def test_the_configuration_brings_its_list_of_pads(self):
        self.write({"ini": b"[input]\ncontroller_db = /etc/os-release",
                    "root/etc/os-release": b"x"})
        self.assertEqual(self.make("--config", "ini")["etc/os-release"], b"x")
        self.write({"ini": b"[input]\ncontroller_db = ini"})
        self.assert_refused("whole path", "--config", "ini")

    def test_games_that_could_not_run_are_refused(self):
        for text, program in (("no shell", b"#!/bin/sh\n"), ("another CPU", elf(machine=X86_64)),
                              ("needs libgone.so", elf(["libgone.so"]))):
            self.write({"more/own.ini": b"command = ./own", "more/own": program})
            self.assert_refused(text, "--games", "more")
        self.write({"more/own.ini": b"comand = ./own"})
        self.assert_refused("own.ini", "--games", "more")

    def test_the_configuration_is_checked(self):
        self.write({"good": b"[display]\r\nrotation = 90\r\n", "bad": b"[display]\nrotation = 9"})
        self.assertIn(b"rotation = 90", self.make("--config", "good")["etc/kmsvga/kmsvga.ini"])
        self.assert_refused("rotation", "--config", "bad")
        self.assert_refused("absent", "--config", "absent")

    def test_bad_modules_and_missing_tools(self):
        self.assert_refused("not a kernel's lib/modules/VERSION", "--modules", "root")
        self.assert_refused("install the package xz-utils", path="/nonexistent")
        for text, content in (("not a kernel module", b"junk"), ("--root", elf(machine=X86_64)),
                              ("needs the module gone", elf(info=["depends=gone"]))):
            self.write({"6.6-v8/kernel/late.ko": content})
            self.assert_refused(text)

    def test_a_pi_boot_folder_keeps_its_owners_files(self):
        self.write({"boot/cmdline.txt": b"mine"})
        self.assertIn("no kernel8.img", self.run_tool("--pi-boot", "boot").stderr)
        self.write({"boot/kernel8.img": b"kernel", "boot/overlays/vc4-kms-v3d.dtbo": b""})
        self.assertIn("cmdline.txt is left as it is", self.run_tool("--pi-boot", "boot").stdout)
        boot = self.folder / "boot"
        self.assertEqual((boot / "cmdline.txt").read_text(), "mine")
        self.assertLessEqual({"arm_64bit=1", "kernel=kernel8.img", "dtoverlay=vc4-kms-v3d",
                              "initramfs kmsvga.img followkernel"},
                             set((boot / "config.txt").read_text().splitlines()))
        self.assertIn("init", unpack(gzip.decompress((boot / "kmsvga.img").read_bytes())))
        self.assertNotIn("config.txt", self.run_tool("--pi-boot", "boot").stdout)

        self.write({"boot/config.txt": b"dtoverlay=vc4-kms-v3d"})
        advice = self.run_tool("--pi-boot", "boot").stdout
        self.assertIn("initramfs kmsvga.img", advice)
        self.assertNotIn("vc4-kms-v3d", advice)
        self.assertEqual((boot / "config.txt").read_text(), "dtoverlay=vc4-kms-v3d")

    def config_for(self, version, kernel):
        shutil.copytree(self.folder / "6.6-v8", self.folder / version)
        self.write({f"{version}-boot/{name}": b""
                    for name in (kernel, "kernel8.img", "overlays/vc4-kms-v3d.dtbo")})
        result = self.run_tool("--modules", version, "--pi-boot", f"{version}-boot")
        self.assertEqual(result.returncode, 0, result.stderr)
        config = (self.folder / f"{version}-boot/config.txt").read_text()
        for line in (f"kernel={kernel}", "disable_fw_kms_setup=1", "disable_overscan=1",
                     "arm_boost=1"):
            self.assertIn(line, config.splitlines())
        return config

    def test_config_txt_for_raspberry_pis_kernels(self):
        for version, kernel in (("6.12.25+rpt-rpi-v8", "kernel8.img"),
                                ("6.12.25+rpt-rpi-v8-rt", "kernel8_rt.img"),
                                ("6.12.25+rpt-rpi-2712", "kernel_2712.img"),
                                ("6.8.0-1004-raspi", "vmlinuz-6.8.0-1004-raspi")):
            config = self.config_for(version, kernel)
            self.assertNotIn("upstream_kernel", config)
            self.assertTrue(config.endswith(
                "display_auto_detect=1\n[cm4]\notg_mode=1\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
                "[all]\ndtparam=audio=on\ndtoverlay=vc4-kms-v3d\n"), config)

    def test_config_txt_for_debians_kernel(self):
        config = self.config_for("6.1.0-40-arm64", "vmlinuz-6.1.0-40-arm64")
        self.assertIn("upstream_kernel=1\n", config)
        self.assertNotRegex(config, "dtoverlay|otg_mode")


unittest.main()
