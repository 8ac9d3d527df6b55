"""Compares swarlife with bgolly, cell for cell, on the patterns of Debian's golly package and on
generated rules and grids."""

import json
import random
import re
import shlex
import shutil
import subprocess
import sys
import unittest
import zipfile
from collections.abc import Iterator
from pathlib import Path

from program import PATIENCE, PROGRAM, ProgramTest, cells

GOLLY = Path("/usr/share/golly")
GENERATIONS = 11
MOST_LISTED_CELLS = 200_000  # Larger patterns are written only as macrocells.
NAMES_OF_FILES = ("Banks-I", "Banks-III")  # To Golly. To swarlife they are the same rules in a notation.
LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]


def algorithm_for(rule: str) -> str:
    name = rule.split(":")[0]
    if re.match(r"R\d+,", name):
        return "'Larger than Life'"
    if re.fullmatch(r"B0.*/S.*", name):
        return "QuickLife"
    if re.fullmatch(r"B.*/S.*|MAP.{6}|MAP.{22}|MAP.{86}|W\d+", name):
        return "HashLife"
    if name in ("JvN29", "Nobili32", "Hutton32"):
        return "JvN"
    return "Generations" if "/" in name else "RuleLoader"


def without_comments(rle: str) -> str:
    return re.sub(r"(?m)^#.*\n", "", rle.split("\n@RULE")[0].rstrip("\n") + "\n")


class Comparison(ProgramTest):
    rules = GOLLY / "Rules"

    def bgolly(self, line: str) -> subprocess.CompletedProcess:
        for old in self.folder.glob("golly.*"):
            old.unlink()
        return subprocess.run(["bgolly", "-q", "-q", "-s", f"{self.rules}/", *shlex.split(line)],
                              cwd=self.folder, capture_output=True, text=True, timeout=PATIENCE)

    def assert_golly_gives(self, ours: dict, source: str, algorithm: str = "HashLife") -> None:
        """Only a macrocell file from bgolly keeps the position."""
        done = self.bgolly(f"-a {algorithm} -m {ours['generation']} -o golly.mc {source}")
        self.assertEqual(done.returncode, 0, done.stdout)
        theirs = self.report(f"golly.mc -g 0 --rule-path {self.rules}")
        if theirs["rule"] in NAMES_OF_FILES:
            theirs["rule"] = self.report(f"block -g 0 --rule {theirs['rule']}")["rule"]
        self.assertEqual(cells(theirs), cells(ours), source)

    def assert_golly_writes_our_rle(self, source: str, start: int, generations: int,
                                    algorithm: str = "QuickLife") -> None:
        """For the algorithms that write no macrocells, and for marks, which no hash covers."""
        done = self.bgolly(f"-a {algorithm} -m {start + generations} -o golly.rle {source}")
        self.assertEqual(done.returncode, 0, done.stdout)
        ours = self.output(f"run {source} -g {generations} -o -")
        self.assertEqual(without_comments(ours), (self.folder / "golly.rle").read_text(), source)


class Package(Comparison):
    def call(self, line: str, **options) -> subprocess.CompletedProcess:
        """Some names have blanks."""
        return subprocess.run([PROGRAM, *shlex.split(line)], cwd=self.folder, capture_output=True, text=True,
                              timeout=PATIENCE, **options)

    def compare(self, path: str, start: dict) -> None:
        algorithm = algorithm_for(start["rule"])
        is_small = (int(start["population"]) <= MOST_LISTED_CELLS
                    and int(start["bbox"]["width"]) < 2**30)
        if is_small:
            self.output(f"convert {path} ours.rle")
        writes_macrocells = algorithm in ("HashLife", "Generations", "JvN", "RuleLoader")
        if not writes_macrocells or "History" in start["rule"]:
            for source in ("input", "ours.rle"):
                self.assert_golly_writes_our_rle(source, int(start["generation"]), GENERATIONS, algorithm)
        if writes_macrocells:
            ours = self.report(f"{path} -g {GENERATIONS}")
            for source in ("input", "ours.mc", *["ours.rle"] * is_small):
                is_named = source == "input" and b"rule = Banks-" in (self.folder / source).read_bytes()
                self.assert_golly_gives(ours, source, "RuleLoader" if is_named else algorithm)

    def sources(self, path: Path) -> Iterator[str]:
        """Puts each pattern of a file at `input` for bgolly, and yields what swarlife is to open."""
        if re.search(r"\.(rle|lif|mcl?)(\.gz)?$", path.name):
            shutil.copyfile(path, self.folder / "input")
            yield "input"
        if path.suffix != ".zip":
            return
        with zipfile.ZipFile(path) as bundle:
            names = [name for name in bundle.namelist() if not name.startswith("__MACOSX")]
            for name in names:
                if name.endswith(".rule"):
                    (self.folder / "rules" / name).write_bytes(bundle.read(name))
            patterns = [name for name in names if re.search(r"\.(rle|mc)$|(^|/)\w+$", name)]
            for name in patterns:
                # Golly heeds #CXRLE only in the first line.
                lines = sorted(bundle.read(name).splitlines(True), key=lambda line: not line.startswith(b"#CXRLE"))
                (self.folder / "input").write_bytes(b"".join(lines))
                yield str(path) if len(patterns) == 1 else shlex.quote(f"{path}/{name}")

    def test_names_mean_what_the_files_of_those_names_do(self):
        for name in ("Banks-I", "Banks-III", "BriansBrain", "Caterpillars", "Life", "StarWars"):
            soup = f"--soup 99 --rule {name} -g 3"
            by_name, by_file = self.report(soup), self.report(f"{soup} --rule-path {GOLLY}/Rules")
            self.assertEqual(cells(by_name), {**cells(by_file), "rule": by_name["rule"]}, name)

    def test_every_file_agrees_state_for_state(self):
        self.rules = shutil.copytree(GOLLY / "Rules", self.folder / "rules")
        compared = 0
        for path in sorted((GOLLY / "Patterns").rglob("*")):
            for source in self.sources(path):
                with self.subTest(path.name, source=source):
                    self.compare(source, self.report(f"{source} -g 0 -o ours.mc"))
                    compared += 1
        print(f"{compared} files agree with bgolly")
        self.assertGreater(compared, 340)


class Machines(ProgramTest):
    def identity(self, name: str, flags: str = "") -> dict:
        return json.loads(self.output(f"identify {GOLLY}/Patterns/Life/{name}.rle --json --time-limit 1h {flags}"))

    def test_a_rake_of_corderships_is_proven(self):
        rake = self.identity("Rakes/c2-Cordership-rake")
        self.assertEqual([rake[key] for key in ("kind", "period", "dx", "proven")], ["puffer", "240", "-120", True])
        [(code, count)] = rake["emits"].items()
        self.assertEqual((code[:5], count), ("xq96_", "1"))

    def test_a_gun_of_corderships_is_seen(self):
        gun = self.identity("Guns/Cordership-gun-p784", "--limit 11000")
        self.assertEqual(gun["kind"], "gun")
        self.assertEqual({code[:5] for code in gun["emits"]}, {"xq96_"})
        self.assertEqual(784 * sum(map(int, gun["emits"].values())), int(gun["period"]))

    def test_a_breeder_is_no_puffer(self):
        breeder = self.identity("Breeders/switch-engine-breeder", "--limit 9000")
        self.assertEqual((breeder["kind"], breeder["growth"]), ("unresolved", "quadratic"))


class Generated(Comparison):
    def soup(self, rule: str, size: str = "24x20") -> str:
        """The rule goes into the file as it is spelled here."""
        runs = self.output(f"run --soup {size} --density 0.4 -g 0 -o -")
        (self.folder / "soup").write_text(without_comments(runs).replace("B3/S23", rule))
        return "soup"

    def test_random_rules_and_their_canonical_text(self):
        chance = random.Random(1)

        def condition(counts: range, letters: bool) -> str:
            text = ""
            for count in chance.sample(counts, len(counts) // 2):
                some = [letter for letter in LETTERS[count] if letters and chance.random() < 0.5]
                text += str(count) + chance.choice(["", "-"] if some else [""]) + "".join(some)
            return text

        for suffix, most, letters in [("", 8, False), ("h", 6, False), ("v", 4, False)] * 6 + [
                ("", 8, True)] * 25:
            counts = range(most + 1)
            rule = f"b{condition(counts, letters)}/s{condition(counts, letters)}{suffix}"
            with self.subTest(rule):
                self.assert_golly_writes_our_rle(self.soup(rule), 0, 5)

    def test_map_and_wolfram_rules(self):
        chance = random.Random(2)
        maps = ["MAPA" + "".join(chance.choices("AQgw+/9z", k=size - 2)) + "Q" for size in (6, 22, 86)]
        for rule in [*maps, "W30", "W110"]:
            with self.subTest(rule):
                self.assert_golly_gives(self.report(f"{self.soup(rule)} -g 5"), "soup")

    def test_grids(self):
        for grid in ("P25,22 T25,22 T0,21 T25,0 P0,20 T24+29,20 T24,20-3 K24*,21 K24*+3,20 K25*+1,20 "
                     "K24,20 K24,20*+1 C25,20 S24 T20,16").split():
            with self.subTest(grid):
                self.assert_golly_gives(self.report(f"{self.soup('B3/S23:' + grid)} -g 51"), "soup")
                self.assert_golly_writes_our_rle(self.soup("B03/S23:" + grid), 0, 9)

    def test_generations_and_history_on_every_grid(self):
        chance = random.Random(3)
        hexagonal_map = "MAPA" + "".join(chance.choices("AQgw+/9z", k=20)) + "Q"
        for rule, states in [("345/2/4", ".AABC"), ("12/2/4H", ".AAC"), ("1/1/5V", ".AD"),
                             ("23-a/2ce3/30", [".", "A", "A", "pE"]), (hexagonal_map + "/3", ".AB"),
                             ("LifeHistory", "....AAAAAABCDEF")]:
            for grid in ("", ":P25,22", ":T0,21", ":T24+5,20", ":K24*+1,20", ":C25,20", ":S24"):
                rows = "$\n".join("".join(chance.choices(states, k=24)) for _ in range(20))
                (self.folder / "soup").write_text(f"x = 24, y = 20, rule = {rule}{grid}\n{rows}!\n")
                with self.subTest(rule + grid):
                    self.assert_golly_writes_our_rle("soup", 0, 13, algorithm_for(rule))

    def test_golly_reads_our_lists_and_pictures_whatever_the_comments(self):
        comments = "#C " + "o" * 50_000 + "\n#C P 5 5\n#C R B2/S\n#C XRLE Pos=9,9\n"
        self.soup("B3/S23", "70x40")
        (self.folder / "soup").write_text(comments + (self.folder / "soup").read_text())
        ours = self.report("soup -g 7")
        for name in ("ours.lif", "ours.cells.gz", "ours.rle.gz", "ours.mc.gz"):
            self.output(f"convert soup {name}")
            self.assert_golly_gives(ours, name)

    def test_mcell_boards(self):
        for board in ("", "#BOARD 12x9\n", "#BOARD 11x10\n#WRAP 1\n"):
            for runs in (".AA$AA$.A", "$3.AA$..AA$3.4A"):
                (self.folder / "input").write_text(f"#MCell 4.20\n#RULE 23/36\n{board}#L {runs}\n")
                self.assert_golly_gives(self.report("input -g 7"), "input")

    def test_a_timeline_ends_at_its_generation(self):
        self.output("convert blinker blinker.rle")
        self.bgolly("-a HashLife -t -i 1 -m 4 -o golly.mc blinker.rle")
        self.assertIn("#FRAME ", (self.folder / "golly.mc").read_text())
        self.assertEqual(cells(self.report("golly.mc -g 0")), cells(self.report("blinker -g 4")))


if __name__ == "__main__":
    if shutil.which("bgolly") is None or not GOLLY.is_dir():
        print("skipped: the package golly is not installed")
        sys.exit(77)
    unittest.main()
