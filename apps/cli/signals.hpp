#pragma once

namespace swarlife::cli {

/// Ctrl-C exits with 130, and a write past the file size limit fails instead of killing.
void set_default_signals();

/// From now on Ctrl-C, SIGTERM, a hang-up or a closed pipe only sets stop_signal(), so that the
/// caller can finish in good order. Ctrl-C again, a second or more later, ends the process.
void defer_stop_signals();

/// The signal that asked the process to stop, or 0.
int stop_signal();

/// 130 for Ctrl-C, as shells count.
constexpr int exit_status_for(int signal) { return 128 + signal; }

}  // namespace swarlife::cli
