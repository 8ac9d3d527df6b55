#include "kernel/machine_code.hpp"

#if !__has_include(<xbyak/xbyak.h>) || !defined(__x86_64__)

bool swarlife::can_make_machine_code() { return false; }

swarlife::MachineCode swarlife::compile_strip(const Circuit& /*strip*/,
                                              std::span<const MergedGate> /*merged*/,
                                              CodeTarget /*target*/) {
  return {};
}

#else

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <vector>

#include "kernel/vector_registers.hpp"
#include "os/pages.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

using Role = MergedGate::Role;

/// How far east the code has to shift the vector that it reads for an input.
int shift_of(int input, int drift) { return drift == 0 ? 0 : drift + 1 - input / strip_row_inputs; }

class StripAssembler {
 public:
  StripAssembler(const Pages& code, const Circuit& strip, std::span<const MergedGate> gates,
                 CodeTarget target)
      : assembler_(code.bytes(), code.as<void>()),
        row_pointers_{assembler_.rdi, assembler_.rsi, assembler_.rdx},
        strip_(strip),
        has_avx512_(target.dialect == Dialect::avx512),
        bytes_(target.bytes()),
        pitch_(target.pitch()),
        drift_(target.drift),
        first_reader_(strip.inputs, VectorRegisters::never),
        merged_(gates),
        registers_(assembler_, has_avx512_ ? 32 : 16, bytes_, strip.signals()) {
    for (int input = 0; input < strip.inputs; ++input) {
      if (is_shifted(input)) continue;
      const Xbyak::Reg64& row = row_pointers_[drift_ == 0 ? input / strip_row_inputs : 0];
      registers_.set_home(input, row, input % strip_row_inputs * pitch_);
    }
    for (int signal = 0; signal < strip.signals(); ++signal) {
      if (std::ranges::count(strip.outputs, signal) != 0) plan_shift(signal, signal);
      if (signal < strip.inputs) continue;
      const std::array two{strip.gate(signal).first, strip.gate(signal).second};
      if (merged(signal).role == Role::unchanged) plan_reads(two, signal);
      if (merged(signal).role == Role::three_inputs) plan_reads(merged(signal).operands, signal);
    }
  }

  /// Returns false if the spills outgrow their room. The System V convention passes the arguments
  /// in rdi, rsi, rdx, rcx, r8 and r9.
  bool emit_function() {
    Xbyak::CodeGenerator& code = assembler_;
    code.push(code.rbp);
    code.mov(code.rbp, code.rsp);
    code.sub(code.rsp, Program::most_slots * bytes_);
    code.and_(code.rsp, -bytes_);
    code.align(32);
    const void* const next_strip = code.getCurr();
    for (int signal = 0; signal < strip_.signals(); ++signal) {
      emit_shifts_for(signal);
      if (signal >= strip_.inputs && merged(signal).role == Role::unchanged) emit_gate(signal);
      if (signal >= strip_.inputs && merged(signal).role == Role::three_inputs) emit_merged(signal);
      emit_outputs_of(signal);
    }
    for (const Xbyak::Reg64& row : row_pointers_) code.add(row, code.r9);
    drift_ == 0 ? code.add(code.rcx, strip_outputs * pitch_) : code.add(code.rcx, code.r9);
    code.dec(code.r8);
    code.jnz(next_strip);
    code.leave();
    code.ret();
    return registers_.stack_slots() <= Program::most_slots;
  }

 private:
  [[nodiscard]] const MergedGate& merged(int signal) const {
    return merged_[signal - strip_.inputs];
  }

  void plan_reads(std::span<const int> operands, int reader) {
    for (const int operand : operands) {
      plan_shift(operand, reader);
      registers_.expect_read(operand, reader);
    }
  }

  [[nodiscard]] bool is_shifted(int signal) const {
    return signal < strip_.inputs && shift_of(signal, drift_) != 0;
  }

  [[nodiscard]] int unshifted(int input) const {
    return (drift_ + 1) * strip_row_inputs + input % strip_row_inputs;
  }

  void plan_shift(int signal, int reader) {
    if (!is_shifted(signal) || first_reader_[signal] != VectorRegisters::never) return;
    first_reader_[signal] = reader;
    registers_.expect_read(unshifted(signal), reader);
  }

  void emit_shifts_for(int reader) {
    for (int input = 0; input < strip_.inputs; ++input) {
      if (first_reader_[input] != reader) continue;
      const int shift = shift_of(input, drift_);
      const Xbyak::Xmm source = registers_.load(unshifted(input));
      registers_.finish_read(unshifted(input));
      const Xbyak::Xmm result = registers_.claim(input, unshifted(input));
      const auto distance = static_cast<std::uint8_t>(std::abs(shift));
      if (shift > 0) {
        assembler_.vpslld(result, source, distance);
      } else {
        assembler_.vpsrld(result, source, distance);
      }
    }
  }

  using Instruction = void (Xbyak::CodeGenerator::*)(const Xbyak::Xmm&, const Xbyak::Xmm&,
                                                     const Xbyak::Operand&);

  [[nodiscard]] Instruction instruction(GateKind kind) const {
    using Code = Xbyak::CodeGenerator;
    constexpr std::array<Instruction, 4> avx2{&Code::vpand, &Code::vpor, &Code::vpxor,
                                              &Code::vpandn};
    constexpr std::array<Instruction, 4> avx512{&Code::vpandq, &Code::vporq, &Code::vpxorq,
                                                &Code::vpandnq};
    return (has_avx512_ ? avx512 : avx2)[static_cast<int>(kind)];
  }

  /// For the one operand of an instruction that may stay in memory.
  template <class Use>
  void with_last_operand(int operand, int reader, Use use) {
    if (registers_.read_after(operand, reader) < reader + 8) registers_.load(operand);
    registers_.with_place_of(operand, use);
  }

  void emit_gate(int signal) {
    const Gate& gate = strip_.gate(signal);
    // vpandn inverts its left operand.
    int left = gate.second;
    int right = gate.first;
    if (gate.kind != GateKind::first_only && !registers_.holds(left)) std::swap(left, right);
    const Xbyak::Xmm left_register = registers_.load(left);
    with_last_operand(right, signal, [&](const Xbyak::Operand& right_operand) {
      registers_.finish_read(left);
      registers_.finish_read(right);
      (assembler_.*instruction(gate.kind))(registers_.claim(signal, right), left_register,
                                           right_operand);
    });
  }

  // vpternlog overwrites its first operand, which is best one that nothing else needs.
  void emit_merged(int signal) {
    const auto is_spent = [&](int operand) {
      return registers_.holds(operand) &&
             registers_.read_after(operand, signal) == VectorRegisters::never;
    };
    std::array<int, 3> operands = merged(signal).operands;
    int& first = operands[0];
    int& second = operands[1];
    int& third = operands[2];
    std::stable_partition(operands.begin(), operands.end(),
                          [&](int each) { return !registers_.holds(each); });
    std::stable_partition(operands.begin(), operands.end(), is_spent);
    if (!registers_.holds(second)) std::swap(second, third);
    const Xbyak::Xmm second_register = registers_.load(second);
    with_last_operand(third, signal, [&](const Xbyak::Operand& third_operand) {
      const Xbyak::Xmm result =
          is_spent(first) ? registers_.take_over(first, signal) : registers_.copy(first, signal);
      for (const int operand : operands) registers_.finish_read(operand);
      assembler_.vpternlogq(result, second_register, third_operand,
                            truth_over(strip_, signal, operands));
    });
  }

  void emit_outputs_of(int signal) {
    for (int output = 0; output < strip_outputs; ++output) {
      if (strip_.outputs[output] != signal) continue;
      assembler_.vmovups(assembler_.ptr[assembler_.rcx + output * pitch_], registers_.load(signal));
    }
  }

  Xbyak::CodeGenerator assembler_;
  std::array<Xbyak::Reg64, 3> row_pointers_;
  const Circuit& strip_;
  bool has_avx512_;
  int bytes_;
  int pitch_;
  int drift_;
  std::vector<int> first_reader_;  // For each shifted input: the signal for which it is made.
  std::span<const MergedGate> merged_;
  VectorRegisters registers_;
};

/// Runs the code once on random words. It costs microseconds, and a fault in code made at run
/// time then means a slower run rather than wrong cells.
bool agrees_with_circuit(StripFunction function, const Circuit& strip, CodeTarget target) {
  const std::size_t lanes = target.pitch() / sizeof(std::uint32_t);
  std::vector<std::uint32_t> inputs(strip.inputs * lanes);
  for (std::size_t i = 0; i < inputs.size(); ++i)
    inputs[i] = static_cast<std::uint32_t>(mix_bits(i + 1));
  std::vector<std::uint32_t> outputs(strip_outputs * lanes);
  const std::size_t row = strip_row_inputs * lanes;
  function(inputs.data(), &inputs[row], &inputs[2 * row], outputs.data(), 1, 0);
  std::vector<std::uint32_t> values;
  values.reserve(strip.signals());
  for (std::size_t lane = 0; lane < target.bytes() / sizeof(std::uint32_t); ++lane) {
    values.clear();
    for (int input = 0; input < strip.inputs; ++input) {
      const std::uint32_t read =
          inputs[(target.drift == 0 ? input : input % strip_row_inputs) * lanes + lane];
      const int shift = shift_of(input, target.drift);
      values.push_back(shift > 0 ? read << shift : read >> -shift);
    }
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

bool can_make_machine_code() { return Pages(1).make_executable(); }

MachineCode compile_strip(const Circuit& strip, std::span<const MergedGate> merged,
                          CodeTarget target) {
  if (target.dialect == Dialect::none) return {};
  // Three loads, each after a spill, and the gate. Pages that are not written cost nothing.
  constexpr std::size_t most_bytes_for_a_signal = std::size_t{7} * 12;
  try {
    const auto code = std::make_shared<Pages>(most_bytes_for_a_signal * strip.signals() + 256);
    const auto function = reinterpret_cast<StripFunction>(code->as<void>());
    if (StripAssembler(*code, strip, merged, target).emit_function() && code->make_executable() &&
        agrees_with_circuit(function, strip, target)) {
      return {function, code};
    }
  } catch (const Xbyak::Error&) {  // NOLINT(bugprone-empty-catch): the interpreter steps in.
  }
  return {};
}

}  // namespace swarlife

#endif
