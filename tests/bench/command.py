#!/usr/bin/env python3
"""What `kmsvga bench` prints and writes. No test depends on a time. Usage: command.py KMSVGA"""

import json
import os
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

KMSVGA = sys.argv.pop()
SAVED = Path(__file__).with_name("version1.json")
RELEASED = Path(__file__).with_name("release-0.2.0.json")


class Bench(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.after, self.chart = Path(folder.name, "after.json"), Path(folder.name, "chart.svg")

    def bench(self, *arguments, status=0, **variables):
        result = subprocess.run([KMSVGA, "bench", "--seconds", "0.01", *arguments], text=True,
                                capture_output=True, env=os.environ | variables)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def chart_texts(self):
        return [node.text for node in ElementTree.parse(self.chart).iterfind("{*}text")]

    def test_a_job_of_each_kind_matches_its_plain_loop(self):
        names = self.bench("--list").stdout.split()
        self.assertEqual(len(names), len(set(names)))
        kinds = ["3x5", "16_", "32_mirrored", "scroll", "fill16", "scale13", "overlay", "key255",
                 "lens", "turned", "shrink", "rotate13", "text5", "line_short", "circle5",
                 "flood_open", "tiles8", "collide", "vga_scan", "reduced"]
        count = len(self.bench("--list", *kinds).stdout.split())
        self.assertRegex(self.bench("--check", *kinds).stdout, f"^Jobs that match .*: {count}\n")

    def test_json_figures_agree_with_each_other(self):
        result = self.bench("--json", "--chart", self.chart, "KEYED16_ALIGNED")
        plain, portable, *_ = json.loads(result.stdout)["results"]
        self.assertEqual((plain["tier"], portable["tier"]), ("plain", "portable"))
        for key, amount in ("gain", plain["ns"]), ("per_frame", 1e9 / 60), \
                ("pixels_per_second", 16 * 16 * 1e9):
            self.assertAlmostEqual(portable[key] * portable["ns"] / amount, 1, places=3)
        self.assertIn("[1/1] keyed16_aligned", result.stderr)
        self.assertIn("keyed16_aligned", self.chart_texts())

    def test_the_table_stops_at_the_chosen_tier(self):
        table = self.bench("page_fill", KMSVGA_CPU="portable").stdout
        self.assertRegex(table, r"\npage_fill +portable .* memset .*\n +plain C .*\n$")

    def test_a_saved_run_compares_with_one_from_another_machine(self):
        name = json.loads(SAVED.read_text())["results"][-1]
        results = [name | {"tier": "neon", "ns": name["ns"] * 4}, name | {"name": "new"}]
        text = json.dumps({"version": 1, "results": results}, indent=1).replace("\n", "\r\n")
        self.after.write_text("\ufeff" + text, encoding="utf-8")
        table = self.bench("--compare", SAVED, self.after, "--chart", self.chart).stdout
        self.assertRegex(table, r"keyed16_aligned +avx512 .* neon .* 0.25x slower\n\n.* 0.25x\n$")
        self.assertIn("0.25\u00d7", self.chart_texts())

    def test_jobs_that_drew_other_art_are_not_compared(self):
        self.after.write_text(self.bench("--json", "keyed16_aligned", "fill16").stdout)
        table = self.bench("--compare", RELEASED, self.after).stdout
        self.assertIn("\nfill16 ", table)
        self.assertNotIn("keyed16_aligned", table)
        self.assertIn("different art: 1\n", table)
        self.assertIn("keyed16_aligned", self.bench("--compare", self.after, self.after).stdout)

    def sheet(self, *rows):
        """A BMP with a pixel for each digit."""
        width = len(rows[0])
        pixels = b"".join(bytes(map(int, row)) + bytes(-width % 4) for row in reversed(rows))
        header = struct.pack("<2sI4xIIiiHH24x", b"BM", 1078 + len(pixels), 1078, 40, width,
                             len(rows), 1, 8)
        path = self.after.with_name("sheet.bmp")
        path.write_bytes(header + b"".join(bytes([i, i, i, 0]) for i in range(256)) + pixels)
        return path

    def test_a_sheet_is_cut_where_it_is_clear_or_by_a_grid(self):
        sheet = self.sheet("11002220", "10002020", "00002220", "33300000")
        for options, found in (
            ([], "3, of up to 3x3, and 88% opaque on colour 0"),
            (["--grid", "4x4"], "2, of up to 4x4, and 44% opaque on colour 0"),
        ):
            result = self.bench("--check", "--sprites", sheet, *options)
            self.assertIn(f"Sprites: {found}\n", result.stderr)
        sheet = self.sheet("7777", "7127", "7717")
        result = self.bench("--check", "--sprites", sheet)
        self.assertIn("Sprites: 1, of up to 2x2, and 75% opaque on colour 7\n", result.stderr)

    def test_own_sprites_are_timed_and_compared_only_with_themselves(self):
        own = ["--sprites", self.sheet("1100", "1020")]
        self.assertNotIn("fill16", self.bench("--list", *own).stdout)
        self.after.write_text(self.bench("--json", *own, "sprites_mirrored").stdout)
        ours = self.after.with_name("ours.json")
        ours.write_text(self.bench("--json", "sprites_mirrored").stdout)
        table = self.bench("--compare", ours, self.after, status=1).stdout
        self.assertIn("different art: 1", table)

    def test_own_font_is_timed(self):
        font = self.after.with_name("font.psf")
        font.write_bytes(b"\x36\x04\x00\x05" + bytes(range(256)) * 5)
        self.assertRegex(self.bench("--font", font).stdout, r"\ntext +\w+ +\d")

    def test_a_file_with_no_sprites_is_named(self):
        for option, file, cause in (("--sprites", self.sheet("55", "55"), "all one colour"),
                                    ("--font", self.sheet("55", "55"), "not a font"),
                                    ("--sprites", self.chart, "No such file")):
            self.assertRegex(self.bench(option, file, status=1).stderr, f"{file.name}.*{cause}")

    def test_names_stay_text_in_a_chart(self):
        self.after.write_text('{"results": [{"name": "<a>&", "tier": "neon", "ns": 1}]}')
        self.bench("--compare", self.after, self.after, "--chart", self.chart)
        self.assertIn("<a>&", self.chart_texts())

    def test_bad_runs_are_named(self):
        for text, cause in ("[1", "not the output"), ('{"results": [{}]}', "result 1 lacks"), \
                ('{"version": 3, "results": []}', "later"), ('{"results": []}', "in common"):
            self.after.write_text(text)
            errors = self.bench("--compare", SAVED, self.after, status=1).stderr
            self.assertRegex(errors, f"after.json.*{cause}")

    def test_bad_arguments_are_refused(self):
        for arguments in "fill nosuch", "--seconds 0", "--compare", "--json --list", "--grid 8x8":
            self.assertEqual(self.bench(*arguments.split(), status=2).stdout, "")


unittest.main()
