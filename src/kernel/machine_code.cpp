#include "kernel/machine_code.hpp"

#if !defined(SWARLIFE_ASMJIT) || !defined(__x86_64__)

swarlife::MachineCode swarlife::compile_strip(const Circuit& /*strip*/, int /*vector_bytes*/) {
  return {};
}

#else

#include <asmjit/x86.h>

#include <algorithm>
#include <array>
#include <deque>
#include <limits>
#include <optional>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

namespace x86 = asmjit::x86;

/// Emits the gates in order. When registers run out it spills the signal that is needed latest
/// (Belady's rule), which is easy in straight-line code and far quicker than a general allocator.
class StripAssembler {
 public:
  StripAssembler(asmjit::CodeHolder& code, const Circuit& strip, int vector_bytes)
      : assembler_(&code),
        strip_(strip),
        bytes_(vector_bytes),
        holder_(vector_bytes == 64 ? 32 : 16, none),
        register_of_(strip.signals(), none),
        home_(strip.signals()),
        reads_(strip.signals()) {
    for (int signal = strip.inputs; signal < strip.signals(); ++signal) {
      reads_[strip.gate(signal).first].push_back(signal);
      reads_[strip.gate(signal).second].push_back(signal);
    }
    for (int input = 0; input < strip.inputs; ++input) {
      home_[input] = x86::ptr(rows_[input / strip_row_inputs], input % strip_row_inputs * bytes_);
    }
  }

  // The System V convention passes the arguments in rdi, rsi, rdx, rcx, r8 and r9.
  void emit_function() {
    assembler_.push(x86::rbp);
    assembler_.mov(x86::rbp, x86::rsp);
    assembler_.sub(x86::rsp, Program::most_slots * bytes_);
    assembler_.and_(x86::rsp, -bytes_);
    const asmjit::Label next_strip = assembler_.newLabel();
    assembler_.align(asmjit::AlignMode::kCode, 32);
    assembler_.bind(next_strip);
    for (int signal = 0; signal < strip_.signals(); ++signal) {
      if (signal >= strip_.inputs) emit_gate(signal);
      emit_outputs_of(signal);
    }
    for (const x86::Gp& row : rows_) assembler_.add(row, x86::r9);
    assembler_.add(x86::rcx, strip_outputs * bytes_);
    assembler_.dec(x86::r8);
    assembler_.jnz(next_strip);
    assembler_.leave();
    assembler_.ret();
  }

 private:
  static constexpr int none = -1;

  [[nodiscard]] x86::Vec vector(int index) const {
    return bytes_ == 64 ? x86::Vec(x86::zmm(index)) : x86::Vec(x86::ymm(index));
  }

  [[nodiscard]] asmjit::InstId instruction(GateKind kind) const {
    using x86::Inst::Id;
    constexpr std::array avx2{Id::kIdVpand, Id::kIdVpor, Id::kIdVpxor, Id::kIdVpandn};
    constexpr std::array avx512{Id::kIdVpandq, Id::kIdVporq, Id::kIdVpxorq, Id::kIdVpandnq};
    return (bytes_ == 64 ? avx512 : avx2)[static_cast<int>(kind)];
  }

  [[nodiscard]] int next_read(int signal) const {
    if (signal == none || reads_[signal].empty()) return std::numeric_limits<int>::max();
    return reads_[signal].front();
  }

  int claim_register(int signal) {
    const auto latest = std::max_element(holder_.begin(), holder_.end(),
                                         [&](int a, int b) { return next_read(a) < next_read(b); });
    const auto index = static_cast<int>(latest - holder_.begin());
    if (const int evicted = *latest; evicted != none) {
      if (!reads_[evicted].empty() && !home_[evicted]) spill(evicted);
      register_of_[evicted] = none;
    }
    *latest = signal;
    return register_of_[signal] = index;
  }

  void spill(int signal) {
    auto slot = std::find_if(spilled_.begin(), spilled_.end(),
                             [&](int held) { return reads_[held].empty() && held != in_use_; });
    if (slot == spilled_.end()) slot = spilled_.insert(slot, signal);
    *slot = signal;
    home_[signal] = x86::ptr(x86::rsp, static_cast<int>(slot - spilled_.begin()) * bytes_);
    assembler_.emit(x86::Inst::kIdVmovups, *home_[signal], vector(register_of_[signal]));
  }

  x86::Vec in_register(int signal) {
    if (register_of_[signal] == none) {
      assembler_.emit(x86::Inst::kIdVmovups, vector(claim_register(signal)), *home_[signal]);
    }
    return vector(register_of_[signal]);
  }

  void emit_gate(int signal) {
    const Gate& gate = strip_.gate(signal);
    // Only the right operand can be memory, and vpandn inverts the left one.
    int left = gate.second;
    int right = gate.first;
    if (gate.kind != GateKind::first_only && register_of_[left] == none) std::swap(left, right);
    const x86::Vec left_register = in_register(left);
    const bool read_again_soon = reads_[right].size() > 1 && reads_[right][1] < signal + 8;
    const asmjit::Operand right_operand = register_of_[right] != none || read_again_soon
                                              ? asmjit::Operand(in_register(right))
                                              : asmjit::Operand(*home_[right]);
    reads_[left].pop_front();
    reads_[right].pop_front();
    in_use_ = right;
    assembler_.emit(instruction(gate.kind), vector(claim_register(signal)), left_register,
                    right_operand);
  }

  void emit_outputs_of(int signal) {
    for (int output = 0; output < strip_outputs; ++output) {
      if (strip_.outputs[output] != signal) continue;
      assembler_.emit(x86::Inst::kIdVmovups, x86::ptr(x86::rcx, output * bytes_),
                      in_register(signal));
    }
  }

  x86::Assembler assembler_;
  const Circuit& strip_;
  int bytes_;
  std::array<x86::Gp, 3> rows_{x86::rdi, x86::rsi, x86::rdx};
  std::vector<int> holder_;                     // The signal in each register.
  std::vector<int> register_of_;                // For each signal.
  std::vector<std::optional<x86::Mem> > home_;  // Where a signal is in memory.
  std::vector<std::deque<int> > reads_;         // The gates that have yet to read each signal.
  std::vector<int> spilled_;                    // The signal in each stack slot.
  int in_use_ = none;                           // Its slot is read by the gate being emitted.
};

/// Runs the code once on random words. It costs microseconds, and a fault in code made at run
/// time then means a slower run rather than wrong cells.
bool agrees_with_circuit(StripFunction function, const Circuit& strip, int vector_bytes) {
  const std::size_t lanes = vector_bytes / sizeof(std::uint64_t);
  std::vector<std::uint64_t> inputs(strip.inputs * lanes);
  for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = mix_bits(i + 1);
  std::vector<std::uint64_t> outputs(strip_outputs * lanes);
  const std::size_t row = strip_row_inputs * lanes;
  function(inputs.data(), &inputs[row], &inputs[2 * row], outputs.data(), 1, 0);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::vector<std::uint64_t> values;
    values.reserve(strip.signals());
    for (int input = 0; input < strip.inputs; ++input)
      values.push_back(inputs[input * lanes + lane]);
    for (const Gate& gate : strip.gates) {
      values.push_back(apply_gate(gate.kind, values[gate.first], values[gate.second]));
    }
    for (int output = 0; output < strip_outputs; ++output) {
      if (outputs[output * lanes + lane] != values[strip.outputs[output]]) return false;
    }
  }
  return true;
}

}  // namespace

MachineCode compile_strip(const Circuit& strip, int vector_bytes) {
  const auto runtime = std::make_shared<asmjit::JitRuntime>();
  asmjit::CodeHolder code;
  code.init(runtime->environment());
  StripAssembler(code, strip, vector_bytes).emit_function();
  StripFunction function = nullptr;
  if (runtime->add(&function, &code) != asmjit::kErrorOk ||
      !agrees_with_circuit(function, strip, vector_bytes)) {
    return {};
  }
  return {function, runtime};
}

}  // namespace swarlife

#endif
