#!/usr/bin/env python3
"""Times the `byteflip` command beside dd, objcopy, od and Python, and prints ratios beside the goals.

Every command reads a cached file and writes a new one. Needs hyperfine, binutils and GNU time.
"""

import argparse
import hashlib
import json
import os
import random
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MEMORY_GOAL_MIB = 32

# What a user would write in place of `pack`: argv is the struct format, the input and the output.
PYTHON_PACK = """
import json, struct, sys
pack = struct.Struct(sys.argv[1]).pack
with open(sys.argv[2]) as text, open(sys.argv[3], "wb") as out:
    for r in json.load(text):
        out.write(pack({arguments}))
"""

# A layout, its size, and the width at which objcopy does the same job.
SWAPS = [
    ("u16", 2, 2),
    ("u64", 8, 8),
    ("u24", 3, None),
    ("u16[7] u8 u8 u32", 20, None),
    ("i32[6] i16 pad[70] i16[29] pad[2]", 156, None),
    ("(u8 u64 (u16 u24)[3])[40] f32[30000]", 120_960, None),
]
# A layout, and od's name for its numbers.
DUMPS = [("u16[8]", "u2"), ("i32[4]", "d4"), ("u64[2]", "u8"), ("f32[4]", "f4"), ("u32", "u4")]
# A layout, its struct format, the arguments of `pack` in Python, and a maker of one record's values.
PACKS = [
    (
        "corners:u16[4] normal:i16[3] tile:u8 flags:u8 colour:u32",
        ">4H3hBBI",
        '*r["corners"], *r["normal"], r["tile"], r["flags"], r["colour"]',
        lambda rng: struct.unpack(">4H3hBBI", rng.randbytes(20)),
    ),
    (
        "position:f32[3] weight:f64 id:u32",
        ">3fdI",
        '*r["position"], r["weight"], r["id"]',
        lambda rng: [rng.uniform(-1000, 1000) for _ in range(4)] + [rng.getrandbits(20)],
    ),
    ("sample:i16", ">h", 'r["sample"]', lambda rng: [rng.randint(-32768, 32767)]),
]


class Bench:
    def __init__(self, binary, folder, runs):
        self.binary, self.runs = binary, runs
        self.input, self.output, self.times = (folder / name for name in ("in", "out", "times"))

    def seconds(self, command, stdout=None, runs=None):
        """The median wall time and the mean CPU time."""
        hyperfine = ["hyperfine", "--shell=none", "--style=none", f"--runs={runs or self.runs}"]
        hyperfine += [] if runs else ["--warmup=1"]
        hyperfine += ["--prepare", shlex.join(["rm", "-rf", str(self.output)])]
        hyperfine += ["--output", stdout or "null", "--export-json", self.times]
        ran = subprocess.run([*hyperfine, shlex.join(map(str, command))], capture_output=True, text=True)
        if ran.returncode:
            sys.exit(ran.stderr)
        result = json.loads(self.times.read_text())["results"][0]
        return result["median"], result["user"] + result["system"]

    def report(self, case, arguments, rivals):
        """Prints a row for each rival: its name, its times, and the least ratio that meets the goal."""
        command = [self.binary, *arguments, self.input, "-o", self.output]
        wall, cpu = self.seconds(command)
        self.output.unlink()
        peak = subprocess.run(["time", "-f", "%M", *command], check=True, capture_output=True)
        mebibytes = int(peak.stderr) / 1024
        for rival, (rival_wall, rival_cpu), goal in rivals:
            ratio = rival_wall / wall
            verdict = "met" if ratio >= goal and mebibytes < MEMORY_GOAL_MIB else "MISSED"
            print(
                f"| {case} | {rival} | {wall:.3f} | {ratio:.2f}x | {goal:.2f}x "
                f"| {rival_cpu / cpu:.2f}x | {mebibytes:.1f} | {verdict} |",
                flush=True,
            )

    def digest(self):
        with open(self.output, "rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    def fill(self, size):
        block = random.Random(1).randbytes(1 << 24)
        with open(self.input, "wb") as file:
            for start in range(0, size, len(block)):
                file.write(block[: size - start])
            # Or the kernel writes it back in the middle of a measurement.
            os.fsync(file.fileno())

    def swap(self, size):
        self.fill(size)
        dd = ["dd", f"if={self.input}", f"of={self.output}", "bs=1M"]
        for layout, record_size, width in SWAPS:
            rivals = [("dd bs=1M", self.seconds(dd), 1 / 1.15)]
            rivals.append(("dd conv=swab", self.seconds([*dd, "conv=swab"]), 1.5))
            if width:
                objcopy = ["objcopy", "-Ibinary", "-Obinary", f"--reverse-bytes={width}"]
                rivals.append(("objcopy", self.seconds([*objcopy, self.input, self.output]), 4))
                expected = self.digest()
            self.report(f"swap `{layout}`", ["swap", layout, f"--count={size // record_size}"], rivals)
            if width and self.digest() != expected:
                sys.exit("swap and objcopy disagree")

    def dump(self, size):
        self.fill(size)
        for layout, od_type in DUMPS:
            od = ["od", "-v", "--endian=big", "-t", od_type, self.input]
            rivals = [(f"od -t {od_type}", self.seconds(od, self.output, runs=1), 10)]
            for form in ("table", "json", "csv"):
                self.report(f"dump `{layout}`, {form}", ["dump", layout, "--from=big", f"--format={form}"], rivals)

    def pack(self, size):
        for layout, form, arguments, make_values in PACKS:
            rng = random.Random(1)
            records = b"".join(struct.pack(form, *make_values(rng)) for _ in range(20_000))
            dump = [self.binary, "dump", layout, "--from=big", "--format=json"]
            block = subprocess.run(dump, input=records, check=True, capture_output=True).stdout.strip(b"[]\n")
            repeats = max(1, size // len(block))
            self.input.write_bytes(b"[\n" + b",\n".join([block] * repeats) + b"\n]\n")
            python = [sys.executable, "-c", PYTHON_PACK.format(arguments=arguments), form, self.input, self.output]
            rivals = [("Python", self.seconds(python, runs=1), 10)]
            self.report(f"pack `{layout}`", ["pack", layout, "--to=big"], rivals)
            if self.output.read_bytes() != records * repeats:
                sys.exit("pack wrote the wrong bytes")

    def wipeout(self, copies):
        """No other program reads these files, so plain copying stands beside the commands."""
        games = self.input.with_name("games")
        for copy in range(copies):
            shutil.copytree(ROOT / "tests/fixtures/big", games / str(copy))
        os.sync()
        print(f"\n| Command | One sample folder, ms | {copies} of them, ms |\n|---|---|---|")
        wipeout = [self.binary, "wipeout"]
        for name, command in [
            ("cp -R", lambda path: ["cp", "-R", path, self.output]),
            ("wipeout check", lambda path: [*wipeout, "check", path]),
            ("wipeout convert", lambda path: [*wipeout, "convert", path, "--to=little", "-o", self.output]),
            ("wipeout export", lambda path: [*wipeout, "export", path, "-o", self.output]),
        ]:
            one, many = (1000 * self.seconds(command(path))[0] for path in (games / "0", games))
            print(f"| `{name}` | {one:.1f} | {many:.0f} |", flush=True)
        one, _ = self.seconds([*wipeout, "show", games / "0/TRACK01/SCENE.PRM"])
        print(f"| `wipeout show`, one model | {1000 * one:.1f} | |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mebibytes", type=int, nargs="?", default=1024, help="swap's input (default: 1024)")
    parser.add_argument("--text", type=int, metavar="MIB", help="dump's records and pack's JSON (default: a quarter of that)")
    parser.add_argument("--only", choices=["swap", "dump", "pack", "wipeout"])
    parser.add_argument("--runs", type=int, default=5, help="of each command; od and Python run once")
    options = parser.parse_args()

    build = ["cargo", "build", "--release", "--package=byteflip-cli", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    binary = next(filter(None, (json.loads(message).get("executable") for message in messages)))
    text_size = options.text << 20 if options.text else options.mebibytes << 18
    print(f"| Case | Rival | Seconds | Speed | Goal | By CPU time | Peak MiB (goal {MEMORY_GOAL_MIB}) | Verdict |")
    print("|---|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(binary, Path(folder), options.runs)
        for name, size in [("swap", options.mebibytes << 20), ("dump", text_size), ("pack", text_size), ("wipeout", 100)]:
            if options.only in (None, name):
                getattr(bench, name)(size)


if __name__ == "__main__":
    main()
