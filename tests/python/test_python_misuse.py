"""No use of the package crashes or hangs the interpreter."""

import os
import signal
import subprocess
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor

import numpy
import swarlife as sl
from program import PATIENCE

GLIDER = sl.Pattern("glider")
BOILING = sl.Pattern.soup(1024, rule="B34/S34:T1024,1024")
ENDLESS = 10**15


class BadArguments(unittest.TestCase):
    def test_errors_carry_the_librarys_message(self):
        for words, call in {
            "line 2": lambda: sl.Pattern("x = 3, y = 1\n3o$?!"),
            "B9": lambda: GLIDER.with_rule("B9"),
            "no-such-file": lambda: sl.read("no-such-file"),
            "rewound": lambda: sl.Pattern("r-pentomino")[-1],
            "rot45": lambda: GLIDER.transform("rot45"),
            "2\\^24 bits": lambda: GLIDER.shift(1 << 2**25, 0),
            "2\\^4096": lambda: GLIDER | GLIDER.shift(2**5000, 0),
            "2\\^34": lambda: GLIDER.to_numpy((0, 0, 10**9, 10**9)),
            "2\\^61": lambda: sl.Pattern.from_cells([(0, 0), (2**64, 0)]),
            "with_rule": lambda: GLIDER | GLIDER.with_rule("HighLife"),
            "unknown engine": lambda: sl.Universe(GLIDER, engine="warp"),
            "threads": lambda: sl.Universe(GLIDER, threads=-1),
            "C7": lambda: sl.search(1, symmetry="C7"),
            "state": lambda: sl.Pattern.from_numpy([[0, 7]]),
            "0 to 255": lambda: sl.Pattern.from_numpy([[float("nan")]]),
            "whole": lambda: sl.Pattern.from_numpy([[0.5]]),
            "dimensions": lambda: sl.Pattern.from_numpy(numpy.ones((2, 2, 2))),
            "null": lambda: GLIDER.save("a\0.rle"),
        }.items():
            with self.subTest(words), self.assertRaisesRegex(sl.Error, words):
                call()
        with self.assertRaises(MemoryError):
            sl.Universe(sl.Pattern.soup(10**6, rule="B3/S23:T1000000,1000000"), memory=2**24)

    def test_any_argument_anywhere_works_or_raises(self):
        oddities = [None, -1, 0, 2**63, -2**200, 1.5, float("nan"), "", "\udc80", b"\xff\0", (), (1,), [[]], (1, 2, 3),
                    slice(1, 2), object(), GLIDER, numpy.array([["a"]]), numpy.ones((0, 3)), numpy.eye(2) * 1j]
        universe = sl.Universe(GLIDER)
        calls = [sl.Pattern, sl.Pattern.from_cells, sl.Pattern.from_numpy, sl.Pattern.soup, sl.Pattern.hashsoup,
                 sl.Universe, sl.Census, sl.identify_all, universe.load, universe.advance, GLIDER.__getitem__,
                 GLIDER.__contains__, GLIDER.cells, GLIDER.to_numpy, GLIDER.shift, GLIDER.at, GLIDER.transform,
                 GLIDER.with_rule, GLIDER.paint, GLIDER.find, GLIDER.replace, GLIDER.identify, GLIDER.to_text]
        refused = 0
        for call in calls:
            for arguments in [(a,) for a in oddities] + [(a, b) for a in oddities for b in oddities]:
                try:
                    call(*arguments)
                except (TypeError, ValueError, AttributeError):
                    refused += 1
        self.assertGreater(refused, 5000)

    def test_a_callback_that_raises_ends_the_run_whole(self):
        universe = sl.Universe(GLIDER, engine="quick")
        with self.assertRaises(ZeroDivisionError):
            universe.advance(ENDLESS, lambda now: 1 / 0)
        with self.assertRaisesRegex(RuntimeError, "in use"):
            universe.advance(ENDLESS, lambda now: universe.advance(1))
        self.assertEqual(universe.pattern, GLIDER[universe.generation])


class Concurrency(unittest.TestCase):
    def test_a_signal_stops_every_long_call(self):
        """The thread that sends it can run only if the call lets go of the interpreter's lock."""
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        for call in (lambda: BOILING[ENDLESS], lambda: sl.Universe(BOILING).advance(ENDLESS),
                     lambda: BOILING.identify(ENDLESS), lambda: BOILING.check_period(ENDLESS),
                     lambda: sl.identify_all([BOILING] * 3, limit=ENDLESS), lambda: sl.search(ENDLESS)):
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
                call()

    def test_threads_share_patterns(self):
        acorn = sl.Pattern("acorn")
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(acorn.__getitem__, range(300))), [acorn[n] for n in range(300)])

    def test_a_universe_refuses_a_second_thread(self):
        universe, running, done = sl.Universe(BOILING), threading.Event(), threading.Event()
        with ThreadPoolExecutor(1) as pool:
            run = pool.submit(universe.advance, ENDLESS, lambda now: running.set() or not done.is_set())
            self.assertTrue(running.wait(PATIENCE))
            with self.assertRaisesRegex(RuntimeError, "in use"):
                universe.population
            done.set()
            self.assertFalse(run.result())

    def test_a_fork_after_threads_have_run(self):
        universe = sl.Universe(BOILING, engine="dense")
        universe.advance(50)
        expected = BOILING[100]
        child = os.fork()
        if child == 0:
            agrees = False
            try:
                signal.alarm(PATIENCE)
                universe.advance(50)
                agrees = universe.pattern == expected == BOILING[100] and sl.search(9, "s").soups == 9
                del universe
            finally:
                os._exit(0 if agrees else 1)
        self.assertEqual(os.waitpid(child, 0)[1], 0)

    def test_exit_while_a_daemon_thread_runs(self):
        script = """if True:
            import threading, swarlife as sl
            running = threading.Event()
            universe = sl.Universe(sl.Pattern("glider"), engine="quick")
            threading.Thread(target=universe.advance, args=(10**15, lambda now: running.set()), daemon=True).start()
            running.wait()"""
        subprocess.run([sys.executable, "-c", script], check=True, timeout=PATIENCE)


class Stopping(unittest.TestCase):
    def test_ctrl_c_stops_calls_that_have_no_progress(self):
        self.addCleanup(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, signal.default_int_handler))
        marked = BOILING.with_rule("B34/S34History:T1024,1024")[5000]
        for call in (marked.state_counts, lambda: sl.Pattern.soup(10**5, density=0.3).population,
                     lambda: BOILING.gif(frames=10**5)):
            with self.assertRaises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 0.02)
                call()

    def test_a_soup_that_would_take_years_is_refused(self):
        with self.assertRaises(sl.OutOfMemory):
            sl.Pattern.soup(10**9).population

    def test_a_daemon_thread_does_not_abort_the_exit(self):
        script = """if True:
            import threading, swarlife
            pattern, large = swarlife.Pattern("glider"), [[i] for i in range(10**6)]
            def count():
                while pattern.population: pass
            threading.Thread(target=count, daemon=True).start()"""
        for _ in range(3):
            self.assertEqual(subprocess.run([sys.executable, "-c", script], timeout=PATIENCE).returncode, 0)


if __name__ == "__main__":
    unittest.main()
