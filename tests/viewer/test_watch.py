"""watch, on a pseudo-terminal."""

import os
import pty
import select
import signal
import subprocess
import termios
import unittest
from fcntl import ioctl
from struct import pack

from program import PATIENCE, ProgramTest

RESTORED = "\x1b[?25h\x1b[?1049l"


class Watch(ProgramTest):
    def open(self, line, locale="C.UTF-8", **options):
        self.screen, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        self.addCleanup(os.close, self.terminal)
        self.resize(24, 80)
        self.settings = termios.tcgetattr(self.terminal)
        self.unread = b""
        environment = {**os.environ, "TERM": "xterm", "LC_ALL": locale}
        options = {"stdin": self.terminal, "stdout": self.terminal, **options}
        return self.start(f"watch {line}", env=environment, start_new_session=True, **options)

    def resize(self, rows, columns):
        ioctl(self.screen, termios.TIOCSWINSZ, pack("HHHH", rows, columns, 0, 0))

    def expect(self, text, keys=""):
        os.write(self.screen, keys.encode())
        while text.encode() not in self.unread:
            self.assertTrue(select.select([self.screen], [], [], PATIENCE)[0], f"no {text!r}")
            self.unread += os.read(self.screen, 65536)
        self.unread = self.unread.split(text.encode(), 1)[1]

    def assert_restored(self):
        self.expect(RESTORED)
        self.wait_for(lambda: termios.tcgetattr(self.terminal) == self.settings)

    def test_keys(self):
        process = self.open("glider --paused")
        self.expect("gen 0  pop 5  paused")
        self.assertFalse(termios.tcgetattr(self.terminal)[3] & termios.ECHO)
        self.expect("gen 2 ", "..")
        self.expect("gen 1 ", ",")
        self.expect("step 2 ", "]]]")
        self.expect("zoom 2:1", "+")
        self.expect("██████", "r")
        self.expect("\x1b[K" + " " * 46 + "██████", "\x1b[D")
        self.expect("gen/s", " ")
        self.expect("paused", " ")
        os.write(self.screen, b"q")
        self.assert_restored()
        self.assertEqual(process.wait(PATIENCE), 0)

    def test_follows_a_resize(self):
        self.open("block --paused")
        self.expect("\x1b[23;1H\x1b[K\x1b[7m gen 0")
        self.resize(40, 100)
        self.expect("\x1b[39;1H\x1b[K\x1b[7m gen 0")
        self.resize(1, 1)
        self.expect("\x1b[2J")

    def test_signals_restore_the_terminal(self):
        for number, status in [(signal.SIGINT, 130), (signal.SIGTERM, -15), (signal.SIGHUP, -1)]:
            process = self.open("block")
            self.expect("pop 4")
            process.send_signal(number)
            self.assert_restored()
            self.assertEqual(process.wait(PATIENCE), status)

    def test_suspending_gives_the_terminal_back_for_a_while(self):
        process = self.open("block --paused")
        self.expect("pop 4")
        process.send_signal(signal.SIGTSTP)
        os.waitpid(process.pid, os.WUNTRACED)
        self.assert_restored()
        process.send_signal(signal.SIGCONT)
        self.expect("pop 4")

    def test_the_shell_can_kill_it_while_it_is_suspended(self):
        script = 'set -m; "$@"; echo suspended; kill %1; while kill -0 %1; do sleep 0.01; done; echo gone'
        shell = self.open("block --paused", launcher=["bash", "-c", script, "bash"], stderr=subprocess.STDOUT,
                          preexec_fn=lambda: ioctl(0, termios.TIOCSCTTY, 0))
        self.expect("pop 4")
        self.expect("suspended", "\x1a")
        self.expect("gone")
        self.assertEqual(shell.wait(PATIENCE), 0)
        self.assertEqual(termios.tcgetattr(self.terminal), self.settings)

    def test_a_pattern_on_standard_input_in_an_ascii_locale(self):
        process = self.open("- --paused", locale="C", stdin=subprocess.PIPE)
        process.stdin.write("9o$9o$9o!")
        process.stdin.close()
        self.expect("888888888")
        self.expect("gen 1 ", ".")

    def test_the_pdp7_board_fits_in_braille(self):
        self.open("--soup 72x72 --density 1 --rule B3/S23:P72,72 --engine pdp7 --paused")
        self.expect("·" + "⣿" * 36 + "·")

    def test_says_when_there_is_no_terminal(self):
        self.assertEqual(self.assert_fails("watch glider", 1, "needs a terminal").stdout, "")


if __name__ == "__main__":
    unittest.main()
