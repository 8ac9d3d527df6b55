"""--help, the man page, the completion and docs/ tell of the same options."""

import re
import subprocess
import unittest
from pathlib import Path

from program import PROGRAM, ProgramTest

DOCS = Path(__file__).resolve().parents[2] / "docs"


class Manual(ProgramTest):
    def commands(self):
        return re.findall(r"^  (\w+) ", self.output("--help").split("Commands:")[1].split("\n\n")[0], re.M)

    def options(self, command):
        return re.findall(r"^  (?:-\w,)?(--[\w-]+)", self.output(f"{command} --help"), re.M)

    def complete(self, *words):
        script = self.output("_manual --bash") + """
            COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _swarlife "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
        return subprocess.check_output(["bash", "-c", script, "bash", PROGRAM, *words], text=True).split()

    def test_every_option_is_in_the_man_page_and_the_docs(self):
        page = self.output("_manual").replace("\\-", "-")
        docs = "".join(path.read_text() for path in DOCS.glob("*.md"))
        self.assertIn("run", self.commands())
        for command in self.commands():
            section = page.split(f".SS {command}\n")[1].split("\n.S")[0]
            self.assertIn(f"swarlife {command}", section)
            for option in set(self.options(command)) - {"--help"}:
                self.assertTrue(option in section, f"the man page lacks {command} {option}")
                self.assertTrue(option in docs, f"docs/ lacks {command} {option}")

    def test_completion(self):
        self.assertEqual(self.complete("ru"), ["run"])
        self.assertEqual(self.complete("run", "--engine", "proto"),
                         ["proto-quicklife-1", "proto-quicklife-2"])
        self.assertEqual(self.complete("run", "-g", ""), [])
        self.assertIn(self.complete("run", "--instruction-set", "")[0], self.output("--version"))
        for command in self.commands():
            self.assertCountEqual(self.complete(command, "--"), self.options(command))


if __name__ == "__main__":
    unittest.main()
