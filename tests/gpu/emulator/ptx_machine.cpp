#include "ptx_machine.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstring>
#include <sstream>
#include <stdexcept>

namespace emulator {
namespace {

using Word = std::uint64_t;
using Operation = Word (*)(Word a, Word b, Word c, Word d);

constexpr std::size_t lanes = 32;

Word any_gate(Word a, Word b, Word c, Word truth) {
  Word result = 0;
  for (int i = 0; i < 8; ++i) {
    const Word matches =
        ((i & 4) != 0 ? a : ~a) & ((i & 2) != 0 ? b : ~b) & ((i & 1) != 0 ? c : ~c);
    result |= matches & -(truth >> i & 1);
  }
  return result;
}

Word signed_maximum(Word a, Word b, Word /*c*/, Word /*d*/) {
  return std::max(static_cast<std::int32_t>(a), static_cast<std::int32_t>(b));
}

#define OPERATION(result) \
  [](Word a, [[maybe_unused]] Word b, [[maybe_unused]] Word c, Word) -> Word { return result; }

const std::map<std::string, Operation>& operations() {
  static const std::map<std::string, Operation> all{
      {"mov", OPERATION(a)},
      {"ld.param", OPERATION(a)},
      {"add", OPERATION(a + b)},
      {"sub", OPERATION(a - b)},
      {"mul.lo", OPERATION(a * b)},
      {"mul.hi", OPERATION(static_cast<__uint128_t>(a) * b >> 64)},
      {"mad.lo", OPERATION(a * b + c)},
      {"mad.wide", OPERATION(a * b + c)},
      {"div", OPERATION(a / b)},
      {"rem", OPERATION(a % b)},
      {"min", OPERATION(std::min(a, b))},
      {"max", signed_maximum},
      {"and", OPERATION(a & b)},
      {"xor", OPERATION(a ^ b)},
      {"shl", OPERATION(b < 64 ? a << b : 0)},
      {"shr", OPERATION(b < 64 ? a >> b : 0)},
      {"shf.l.wrap", OPERATION((b << 32 | a) << c % 32 >> 32)},
      {"shf.r.wrap", OPERATION((b << 32 | a) >> c % 32)},
      {"popc", OPERATION(std::popcount(a))},
      {"lop3", any_gate},
      {"selp", OPERATION(c != 0 ? a : b)},
      {"setp.eq", OPERATION(a == b)},
      {"setp.ne", OPERATION(a != b)},
      {"setp.lt", OPERATION(a < b)},
  };
  return all;
}

std::vector<std::string> words_of(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return std::strchr(",;[]()", c) != nullptr; }, ' ');
  std::istringstream stream(text.substr(0, text.find("//")));
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

}  // namespace

PtxMachine::PtxMachine(const std::string& ptx) {
  std::istringstream lines(ptx);
  for (std::string line; std::getline(lines, line);) parse(line);
}

int PtxMachine::register_for(const std::string& name) {
  return registers_.try_emplace(name, registers_.size()).first->second;
}

void PtxMachine::parse(const std::string& line) {
  const std::vector<std::string> words = words_of(line);
  if (words.empty() || words[0] == "{" || words[0] == "}") return;
  if (words[0].front() == '.') {
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (words[i] == ".param")
        parameters_.emplace_back(words.at(i + 2), words[i + 1] == ".u64" ? 8 : 4);
    }
    if (words[0] == ".shared") shared_.resize(std::stoul(words.back()));
    return;
  }
  if (words[0].back() == ':') {
    labels_[words[0].substr(0, words[0].size() - 1)] = instructions_.size();
    return;
  }
  auto word = words.begin();
  Instruction& instruction = instructions_.emplace_back();
  if (word->front() == '@') {
    instruction.guard_holds_if = (*word)[1] != '!';
    instruction.guard = register_for(word->substr(word->find('%')));
    ++word;
  }
  instruction.name = word->substr(0, word->rfind('.'));
  instruction.is_wide = word->ends_with("64") || instruction.name == "mad.wide";
  instruction.label = words.back();
  while (++word != words.end()) {
    const std::size_t plus = word->find('+');
    if (plus != std::string::npos) instruction.offset = std::stoul(word->substr(plus + 1));
    instruction.operands.push_back(register_for(word->substr(0, plus)));
  }
  instruction.operands.resize(5, register_for("0"));
}

void PtxMachine::launch(unsigned blocks, unsigned warps, const void* const* arguments,
                        const Memory& memory) {
  constexpr Word junk = 0x9e3779b9;
  std::map<std::string, Word> known{{"edges", 0}, {"%ntid.y", warps}};
  for (const auto& [name, bytes] : parameters_) std::memcpy(&known[name], *arguments++, bytes);
  memory_ = &memory;
  threads_ = warps * lanes;
  values_.resize(registers_.size() * threads_);
  for (unsigned block = 0; block < blocks; ++block) {
    known["%ctaid.x"] = block;
    for (const auto& [name, number] : registers_) {
      const Word value = std::isdigit(name[0]) != 0 ? std::stoull(name, nullptr, 0)
                         : known.contains(name)     ? known[name]
                                                    : junk;
      std::fill_n(values(number), threads_, value);
    }
    for (std::size_t thread = 0; thread < threads_; ++thread) {
      values(registers_.at("%tid.x"))[thread] = thread % lanes;
      values(registers_.at("%tid.y"))[thread] = thread / lanes;
    }
    run_block();
  }
}

void PtxMachine::run_block() {
  std::vector<std::size_t> resume_at(threads_);
  std::vector<std::size_t> threads;
  for (std::size_t place = 0; place < instructions_.size();) {
    const Instruction& instruction = instructions_[place];
    threads.clear();
    for (std::size_t thread = 0; thread < threads_; ++thread) {
      if (resume_at[thread] != place) continue;
      ++resume_at[thread];
      if (instruction.guard < 0 ||
          (values(instruction.guard)[thread] != 0) == instruction.guard_holds_if) {
        threads.push_back(thread);
      }
    }
    if (instruction.name == "bra") {
      for (const std::size_t thread : threads) resume_at[thread] = labels_.at(instruction.label);
      place = std::ranges::min(resume_at);
    } else {
      run(instruction, threads);
      ++place;
    }
  }
}

void PtxMachine::run(const Instruction& instruction, std::span<const std::size_t> threads) {
  const std::string& name = instruction.name;
  const auto operand = [&](int i) { return values(instruction.operands[i]); };
  if (name == "bar" || name.starts_with("shfl")) {
    if (threads.size() != threads_) throw std::logic_error(name + " without all threads");
    for (std::size_t thread = 0; name != "bar" && thread < threads_; ++thread) {
      const std::size_t other = name == "shfl.sync.up" ? thread - 1 : thread + 1;
      operand(0)[thread] = operand(1)[other / lanes == thread / lanes ? other : thread];
    }
  } else if (const auto found = operations().find(name); found != operations().end()) {
    const Word kept = instruction.is_wide ? ~Word{0} : 0xffffffff;
    for (const std::size_t i : threads) {
      operand(0)[i] =
          found->second(operand(1)[i], operand(2)[i], operand(3)[i], operand(4)[i]) & kept;
    }
  } else if (name != "ret") {
    access(instruction, threads);
  }
}

void PtxMachine::access(const Instruction& instruction, std::span<const std::size_t> threads) {
  const bool is_load = instruction.name.starts_with("ld.");
  const bool is_shared = instruction.name.ends_with(".shared");
  if (!is_load && !instruction.name.starts_with("st.")) throw std::logic_error(instruction.name);
  const std::size_t bytes = instruction.is_wide ? 8 : 4;
  for (const std::size_t thread : threads) {
    const Word address = values(instruction.operands[is_load ? 1 : 0])[thread] + instruction.offset;
    if (address % bytes != 0) throw std::logic_error("a misaligned address");
    std::byte* const place = is_shared ? &shared_.at(address) : (*memory_)(address, bytes);
    Word& value = values(instruction.operands[is_load ? 0 : 1])[thread];
    if (is_load) value = 0;
    is_load ? std::memcpy(&value, place, bytes) : std::memcpy(place, &value, bytes);
  }
}

}  // namespace emulator
