#pragma once

#include <xbyak/xbyak.h>

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

namespace swarlife {

/// Keeps the signals of a circuit in registers while its gates are emitted in order. When registers
/// run out it spills the signal that is needed latest (Belady's rule), which is easy in
/// straight-line code and far quicker than a general allocator.
class VectorRegisters {
 public:
  static constexpr int never = std::numeric_limits<int>::max();

  VectorRegisters(Xbyak::CodeGenerator& code, int count, int bytes, int signals)
      : code_(code), bytes_(bytes), holder_(count, none), signals_(signals) {
    reads_.reserve(std::size_t{3} * signals);
  }

  void set_home(int signal, const Xbyak::Reg64& base, int offset) {
    signals_[signal].home_base = base.getIdx();
    signals_[signal].home_offset = offset;
  }

  /// All reads are announced first, in order, and later finished in the same order.
  void expect_read(int signal, int reader) {
    Signal& read = signals_[signal];
    const auto index = static_cast<int>(reads_.size());
    (read.first_read == none ? read.first_read : reads_[read.last_read].next) = index;
    read.last_read = index;
    reads_.push_back({reader, none});
  }
  void finish_read(int signal) {
    signals_[signal].first_read = reads_[signals_[signal].first_read].next;
  }

  /// The first gate after `reader` that reads the signal, or `never`.
  [[nodiscard]] int read_after(int signal, int reader) const {
    for (int at = signals_[signal].first_read; at != none; at = reads_[at].next) {
      if (reads_[at].reader > reader) return reads_[at].reader;
    }
    return never;
  }

  [[nodiscard]] bool holds(int signal) const { return signals_[signal].held_in != none; }
  [[nodiscard]] int stack_slots() const { return static_cast<int>(spilled_.size()); }

  /// Calls `use` with the signal's register, or else its memory, as they are before the call.
  template <class Use>
  void with_place_of(int signal, Use use) const {
    if (holds(signal)) {
      use(vector(signals_[signal].held_in));
    } else {
      use(home_of(signal));
    }
  }

  Xbyak::Xmm load(int signal) {
    return holds(signal) ? vector(signals_[signal].held_in) : copy(signal, signal);
  }

  /// A register for `signal` that starts with the value of `from`.
  Xbyak::Xmm copy(int from, int signal) {
    with_place_of(
        from, [&](const Xbyak::Operand& source) { code_.vmovups(claim(signal, from), source); });
    return vector(signals_[signal].held_in);
  }

  /// Gives `signal` the register of `from`, which is not needed again.
  Xbyak::Xmm take_over(int from, int signal) {
    return assign(std::exchange(signals_[from].held_in, none), signal);
  }

  /// A register for `signal`. No spill overwrites `operand`, which its instruction has yet to read.
  Xbyak::Xmm claim(int signal, int operand) {
    int latest = 0;
    for (int index = 0, latest_read = none; index < std::ssize(holder_) && latest_read != never;
         ++index) {
      const int read = holder_[index] == none ? never : read_after(holder_[index], none);
      if (read > latest_read) latest = index;
      latest_read = std::max(latest_read, read);
    }
    if (const int evicted = holder_[latest]; evicted != none) {
      if (is_needed(evicted) && signals_[evicted].home_base == none) spill(evicted, operand);
      signals_[evicted].held_in = none;
    }
    return assign(latest, signal);
  }

 private:
  static constexpr int none = -1;

  struct Signal {
    int held_in = none;
    int home_base = none;  // The general register from which its place in memory is counted.
    int home_offset = 0;
    int first_read = none;  // Of those not yet finished.
    int last_read = none;
  };

  struct Read {
    int reader;
    int next;  // Of the same signal.
  };

  [[nodiscard]] bool is_needed(int signal) const { return signals_[signal].first_read != none; }

  [[nodiscard]] Xbyak::Xmm vector(int index) const {
    return Xbyak::Xmm(index, bytes_ == 64 ? Xbyak::Operand::ZMM : Xbyak::Operand::YMM, 8 * bytes_);
  }

  [[nodiscard]] Xbyak::Address home_of(int signal) const {
    return code_.ptr[Xbyak::Reg64(signals_[signal].home_base) + signals_[signal].home_offset];
  }

  Xbyak::Xmm assign(int index, int signal) {
    holder_[index] = signal;
    signals_[signal].held_in = index;
    return vector(index);
  }

  void spill(int signal, int spared) {
    auto slot = std::ranges::find_if(spilled_,
                                     [&](int held) { return !is_needed(held) && held != spared; });
    if (slot == spilled_.end()) slot = spilled_.insert(slot, signal);
    *slot = signal;
    set_home(signal, code_.rsp, static_cast<int>(slot - spilled_.begin()) * bytes_);
    code_.vmovups(home_of(signal), vector(signals_[signal].held_in));
  }

  Xbyak::CodeGenerator& code_;
  int bytes_;
  std::vector<int> holder_;  // The signal in each register.
  std::vector<Signal> signals_;
  std::vector<Read> reads_;
  std::vector<int> spilled_;  // The signal in each stack slot.
};

}  // namespace swarlife
