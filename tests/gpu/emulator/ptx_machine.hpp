#pragma once

// Runs as much of PTX as the gpu engine writes, so that its code is tested where there is no GPU.
// Of a block's threads, those that are furthest behind always take the next instruction together.
// So it shows wrong arithmetic and stray addresses, but not a missing barrier.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace emulator {

/// The bytes at an address of global memory. Throws if they are not all allocated.
using Memory = std::function<std::byte*(std::uint64_t address, std::size_t bytes)>;

/// Throws std::exception on whatever it does not know.
class PtxMachine {
 public:
  explicit PtxMachine(const std::string& ptx);

  void launch(unsigned blocks, unsigned warps, const void* const* arguments, const Memory& memory);

 private:
  struct Instruction {
    std::string name;             // Without its last part.
    bool is_wide = false;         // Its result has 64 bits.
    std::vector<int> operands{};  // Registers, of which some hold constants.
    std::uint64_t offset = 0;     // Of an address.
    int guard = -1;
    bool guard_holds_if = true;
    std::string label{};
  };

  void parse(const std::string& line);
  int register_for(const std::string& name);
  void run_block();
  void run(const Instruction& instruction, std::span<const std::size_t> threads);
  void access(const Instruction& instruction, std::span<const std::size_t> threads);
  std::uint64_t* values(int number) { return &values_[number * threads_]; }

  std::vector<Instruction> instructions_;
  std::map<std::string, std::size_t> labels_;
  std::map<std::string, int> registers_;
  std::vector<std::pair<std::string, std::size_t>> parameters_;  // With their bytes.
  std::vector<std::byte> shared_;
  std::vector<std::uint64_t> values_;
  std::size_t threads_ = 0;
  const Memory* memory_ = nullptr;
};

}  // namespace emulator
