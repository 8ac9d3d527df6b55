#include "os/program/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <ctime>

namespace swarlife {
namespace {

using SignalHandler = void (*)(int, siginfo_t*, void*);

// A signal handler can reach nothing but globals.
std::atomic<int> first_signal{0};              // NOLINT(*-avoid-non-const-global-variables)
std::atomic<int> terminal_signal{0};           // NOLINT(*-avoid-non-const-global-variables)
std::atomic<std::int64_t> first_signal_ms{0};  // NOLINT(*-avoid-non-const-global-variables)

void handle(int signal, SignalHandler handler, int flags = SA_RESTART) {
  struct sigaction action {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | flags;
  sigaction(signal, &action, nullptr);
}

bool is_from_terminal(const siginfo_t& info) {
  if (info.si_signo != SIGINT && info.si_signo != SIGHUP) return false;
#ifdef SI_KERNEL
  return info.si_code == SI_KERNEL;
#else
  return info.si_pid == 0;
#endif
}

[[noreturn]] void die_of(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  raise(signal);
  _exit(exit_status_for(signal));  // The first process of a container cannot kill itself.
}

void end_now(int /*signal*/, siginfo_t* info, void* /*context*/) { end_for_signal(*info); }

void ring_again(int /*signal*/, siginfo_t* /*info*/, void* /*context*/) { alarm(1); }

void note_signal(int signal, siginfo_t* info, void* /*context*/) {
  const int saved_errno = errno;
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t milliseconds = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  if (is_from_terminal(*info)) terminal_signal = signal;
  if (first_signal == 0) {
    first_signal_ms = milliseconds;
    first_signal = signal;
    handle(SIGALRM, ring_again, 0);
    alarm(1);
  } else if (signal == SIGINT && milliseconds - first_signal_ms >= 1000) {
    // A repeat that comes sooner is an echo: timeout(1) signals the process and then its group.
    end_for_signal(*info);
  }
  errno = saved_errno;
}

}  // namespace

void end_for_signal(const siginfo_t& info) {
  if (is_from_terminal(info)) die_of(info.si_signo);
  _exit(exit_status_for(info.si_signo));
}

bool is_ignored(int signal) {
  struct sigaction action {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

void set_default_signals() {
  if (!is_ignored(SIGINT)) handle(SIGINT, end_now);
  std::signal(SIGXFSZ, SIG_IGN);
}

void defer_stop_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXCPU}) {
    if (!is_ignored(signal)) handle(signal, note_signal);
  }
}

int stop_signal() { return first_signal; }

void die_if_stopped_by_terminal() {
  if (terminal_signal == 0) return;
  std::fflush(nullptr);
  die_of(terminal_signal);
}

}  // namespace swarlife
