#pragma once

// How the program meets signals. A signal that it inherits as ignored stays ignored, so that nohup
// and a script's `&` keep their meaning.

#include <csignal>

namespace swarlife {

/// Ctrl-C ends the process at once, and a write past the file size limit fails instead of killing.
void set_default_signals();

/// From now on Ctrl-C, SIGTERM, a hang-up, a closed pipe or the limit on CPU time only sets
/// stop_signal(), so that the caller can finish in good order. After that, a wait for a pipe's
/// reader is interrupted each second. Ctrl-C again, a second or more later, ends the process.
void defer_stop_signals();

/// The signal that asked the process to stop, or 0. Any thread may ask.
int stop_signal();

/// 130 for Ctrl-C, as shells count.
constexpr int exit_status_for(int signal) { return 128 + signal; }

/// For main(). If the stop came from the terminal, the process dies of that signal: a shell leaves
/// its loop only if the job did.
void die_if_stopped_by_terminal();

/// For a handler: dies of a signal from the terminal, and exits with its status for any other.
[[noreturn]] void end_for_signal(const siginfo_t& info);

bool is_ignored(int signal);

}  // namespace swarlife
