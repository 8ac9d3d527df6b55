#include "kernel/machine_code.hpp"

#if !defined(SWARLIFE_ASMJIT) || !defined(__x86_64__)

swarlife::MachineCode swarlife::compile_strip(const Circuit& /*strip*/, CodeTarget /*target*/) {
  return {};
}

#else

#include <asmjit/x86.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "kernel/vector_registers.hpp"
#include "rule/circuit_merging.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

namespace x86 = asmjit::x86;

using Role = MergedGate::Role;

constexpr std::array row_pointers{x86::rdi, x86::rsi, x86::rdx};

/// How far east the code has to shift the vector that it reads for an input.
int shift_of(int input, int drift) { return drift == 0 ? 0 : drift + 1 - input / strip_row_inputs; }

class StripAssembler {
 public:
  StripAssembler(asmjit::CodeHolder& code, const Circuit& strip, CodeTarget target)
      : assembler_(&code),
        strip_(strip),
        has_avx512_(target.dialect == Dialect::avx512),
        bytes_(target.vector_bytes),
        drift_(target.drift),
        first_reader_(strip.inputs, VectorRegisters::never),
        merged_(has_avx512_ ? merged_gates(strip) : std::vector<MergedGate>(strip.gates.size())),
        registers_(assembler_, has_avx512_ ? 32 : 16, bytes_, strip.signals()) {
    for (int input = 0; input < strip.inputs; ++input) {
      if (is_shifted(input)) continue;
      const x86::Gp& row = row_pointers[drift_ == 0 ? input / strip_row_inputs : 0];
      registers_.set_home(input, x86::ptr(row, input % strip_row_inputs * bytes_));
    }
    for (int signal = 0; signal < strip.signals(); ++signal) {
      if (std::ranges::count(strip.outputs, signal) != 0) plan_shift(signal, signal);
      for (const int operand : operands_of(signal)) {
        plan_shift(operand, signal);
        registers_.expect_read(operand, signal);
      }
    }
  }

  /// Returns false if the spills outgrow their room. The System V convention passes the arguments
  /// in rdi, rsi, rdx, rcx, r8 and r9.
  bool emit_function() {
    assembler_.push(x86::rbp);
    assembler_.mov(x86::rbp, x86::rsp);
    assembler_.sub(x86::rsp, Program::most_slots * bytes_);
    assembler_.and_(x86::rsp, -bytes_);
    const asmjit::Label next_strip = assembler_.newLabel();
    assembler_.align(asmjit::AlignMode::kCode, 32);
    assembler_.bind(next_strip);
    for (int signal = 0; signal < strip_.signals(); ++signal) {
      emit_shifts_for(signal);
      if (signal >= strip_.inputs && merged(signal).role == Role::unchanged) emit_gate(signal);
      if (signal >= strip_.inputs && merged(signal).role == Role::three_inputs) emit_merged(signal);
      emit_outputs_of(signal);
    }
    for (const x86::Gp& row : row_pointers) assembler_.add(row, x86::r9);
    assembler_.add(x86::rcx, strip_outputs * bytes_);
    assembler_.dec(x86::r8);
    assembler_.jnz(next_strip);
    assembler_.leave();
    assembler_.ret();
    return registers_.stack_slots() <= Program::most_slots;
  }

 private:
  [[nodiscard]] const MergedGate& merged(int signal) const {
    return merged_[signal - strip_.inputs];
  }

  [[nodiscard]] std::vector<int> operands_of(int signal) const {
    if (signal < strip_.inputs) return {};
    const auto& [role, three] = merged(signal);
    if (role == Role::unused) return {};
    if (role == Role::three_inputs) return {three.begin(), three.end()};
    return {strip_.gate(signal).first, strip_.gate(signal).second};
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
      const x86::Vec source = registers_.load(unshifted(input));
      registers_.finish_read(unshifted(input));
      assembler_.emit(shift > 0 ? x86::Inst::kIdVpslld : x86::Inst::kIdVpsrld,
                      registers_.claim(input, unshifted(input)), source,
                      asmjit::Imm(std::abs(shift)));
    }
  }

  [[nodiscard]] asmjit::InstId instruction(GateKind kind) const {
    using x86::Inst::Id;
    constexpr std::array avx2{Id::kIdVpand, Id::kIdVpor, Id::kIdVpxor, Id::kIdVpandn};
    constexpr std::array avx512{Id::kIdVpandq, Id::kIdVporq, Id::kIdVpxorq, Id::kIdVpandnq};
    return (has_avx512_ ? avx512 : avx2)[static_cast<int>(kind)];
  }

  /// The one operand of an instruction that may stay in memory.
  asmjit::Operand last_operand(int operand, int reader) {
    if (registers_.read_after(operand, reader) < reader + 8) registers_.load(operand);
    return registers_.place_of(operand);
  }

  void emit_gate(int signal) {
    const Gate& gate = strip_.gate(signal);
    // vpandn inverts its left operand.
    int left = gate.second;
    int right = gate.first;
    if (gate.kind != GateKind::first_only && !registers_.holds(left)) std::swap(left, right);
    const x86::Vec left_register = registers_.load(left);
    const asmjit::Operand right_operand = last_operand(right, signal);
    registers_.finish_read(left);
    registers_.finish_read(right);
    assembler_.emit(instruction(gate.kind), registers_.claim(signal, right), left_register,
                    right_operand);
  }

  // vpternlog overwrites its first operand, which is best one that nothing else needs.
  void emit_merged(int signal) {
    const auto is_spent = [&](int operand) {
      return registers_.holds(operand) &&
             registers_.read_after(operand, signal) == VectorRegisters::never;
    };
    std::array<int, 3> operands = merged(signal).operands;
    auto& [first, second, third] = operands;
    std::stable_partition(operands.begin(), operands.end(),
                          [&](int each) { return !registers_.holds(each); });
    std::stable_partition(operands.begin(), operands.end(), is_spent);
    if (!registers_.holds(second)) std::swap(second, third);
    const x86::Vec second_register = registers_.load(second);
    const asmjit::Operand third_operand = last_operand(third, signal);
    const x86::Vec result =
        is_spent(first) ? registers_.take_over(first, signal) : registers_.copy(first, signal);
    for (const int operand : operands) registers_.finish_read(operand);
    assembler_.emit(x86::Inst::kIdVpternlogq, result, second_register, third_operand,
                    asmjit::Imm(truth_over(strip_, signal, operands)));
  }

  void emit_outputs_of(int signal) {
    for (int output = 0; output < strip_outputs; ++output) {
      if (strip_.outputs[output] != signal) continue;
      assembler_.emit(x86::Inst::kIdVmovups, x86::ptr(x86::rcx, output * bytes_),
                      registers_.load(signal));
    }
  }

  x86::Assembler assembler_;
  const Circuit& strip_;
  bool has_avx512_;
  int bytes_;
  int drift_;
  std::vector<int> first_reader_;  // For each shifted input: the signal for which it is made.
  std::vector<MergedGate> merged_;
  VectorRegisters registers_;
};

/// Runs the code once on random words. It costs microseconds, and a fault in code made at run
/// time then means a slower run rather than wrong cells.
bool agrees_with_circuit(StripFunction function, const Circuit& strip, CodeTarget target) {
  const std::size_t lanes = target.vector_bytes / sizeof(std::uint32_t);
  std::vector<std::uint32_t> inputs(strip.inputs * lanes);
  for (std::size_t i = 0; i < inputs.size(); ++i)
    inputs[i] = static_cast<std::uint32_t>(mix_bits(i + 1));
  std::vector<std::uint32_t> outputs(strip_outputs * lanes);
  const std::size_t row = strip_row_inputs * lanes;
  function(inputs.data(), &inputs[row], &inputs[2 * row], outputs.data(), 1, 0);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::vector<std::uint32_t> values;
    values.reserve(strip.signals());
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

MachineCode compile_strip(const Circuit& strip, CodeTarget target) {
  if (target.dialect == Dialect::none) return {};
  const auto runtime = std::make_shared<asmjit::JitRuntime>();
  asmjit::CodeHolder code;
  code.init(runtime->environment());
  StripFunction function = nullptr;
  if (!StripAssembler(code, strip, target).emit_function() ||
      runtime->add(&function, &code) != asmjit::kErrorOk ||
      !agrees_with_circuit(function, strip, target)) {
    return {};
  }
  return {function, runtime};
}

}  // namespace swarlife

#endif
