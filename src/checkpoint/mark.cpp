#include "checkpoint/mark.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "pattern/cell_hash.hpp"
#include "swarlife/error.hpp"
#include "swarlife/output.hpp"

namespace swarlife {
namespace {

constexpr std::string_view mark_name = "swarlife-checkpoint ";

std::string mark_up_to_start() { return fmt::format("{}1 start=", mark_name); }

std::string mark_up_to_state(std::uint64_t start_seal) {
  return fmt::format("{}{:016x} state=", mark_up_to_start(), start_seal);
}

std::string mark_of(std::uint64_t start_seal, std::uint64_t state_seal) {
  return fmt::format("{}{:016x}", mark_up_to_state(start_seal), state_seal);
}

std::string_view mark_in(const Document& document) {
  for (const std::string& comment : document.comments) {
    if (comment.starts_with(mark_name)) return comment;
  }
  return {};
}

}  // namespace

std::uint64_t seal_of(const BigInt& generation, std::uint64_t hash) {
  return cell_hash::moved(cell_hash::add(hash, cell_hash::y_base), generation, 0);
}

bool CheckpointMark::exists() const {
  std::error_code is_missing;
  return std::filesystem::file_size(path_, is_missing) > 0 && !is_missing;
}

std::vector<std::string> CheckpointMark::marked(std::vector<std::string> comments,
                                                std::uint64_t state_seal) const {
  remove_checkpoint_mark(comments);
  comments.insert(comments.begin(), mark_of(start_seal_, state_seal));
  return comments;
}

void CheckpointMark::refuse(const std::string& reason) const {
  throw Error(fmt::format("{} {}; remove it, or choose another checkpoint file", path_, reason));
}

void CheckpointMark::require_own(const Document& saved) const {
  const std::string_view mark = mark_in(saved);
  if (mark.empty()) refuse("is not a checkpoint");
  if (!mark.starts_with(mark_up_to_start())) refuse("is a checkpoint of a newer swarlife");
  if (saved.rule != rule_) refuse("is a checkpoint of another rule, " + saved.rule.text());
  if (!mark.starts_with(mark_up_to_state(start_seal_)))
    refuse("is a checkpoint of another pattern");
}

void CheckpointMark::require_whole(const Document& saved, std::uint64_t hash) const {
  if (mark_in(saved) != mark_of(start_seal_, seal_of(saved.generation, hash))) {
    refuse("is a damaged checkpoint: its checksum is wrong");
  }
}

void remove_checkpoint_mark(std::vector<std::string>& comments) {
  std::erase_if(comments, [](const std::string& line) { return line.starts_with(mark_name); });
}

std::optional<Format> checkpoint_format(const std::string& path) {
  try {
    return format_for(path);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<std::string> fault_in_checkpoint_name(const std::string& path) {
  const std::optional<Format> format = checkpoint_format(path);
  if (format != Format::plaintext && format != Format::life_106) return std::nullopt;
  return "the format of " + path + " keeps no generation; use .mc or .rle";
}

bool is_packed_checkpoint(const std::string& path) {
  std::string start(packed_checkpoint_magic.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == packed_checkpoint_magic;
}

}  // namespace swarlife
