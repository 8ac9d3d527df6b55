#include "cli/checkpoint.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "cli/command.hpp"
#include "formats/output.hpp"
#include "pattern/cell_hash.hpp"
#include "swarlife/error.hpp"

namespace swarlife::cli {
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

std::optional<Format> format_named_by(const std::string& path) {
  try {
    return format_for(path);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace

std::uint64_t seal_of(const BigInt& generation, std::uint64_t hash) {
  return cell_hash::moved(cell_hash::add(hash, cell_hash::y_base), generation, 0);
}

void Checkpoint::check_path(const std::string& path) {
  const std::optional<Format> format = format_named_by(path);
  if (format == Format::plaintext || format == Format::life_106) {
    throw UsageError("--checkpoint: the format of " + path +
                     " keeps no generation; use .mc or .rle");
  }
  check_writable(path);
}

bool Checkpoint::exists() const {
  return std::filesystem::exists(path_) && std::filesystem::file_size(path_) > 0;
}

std::optional<Format> Checkpoint::format() const { return format_named_by(path_); }

std::vector<std::string> Checkpoint::marked(std::vector<std::string> comments,
                                            std::uint64_t state_seal) const {
  comments.insert(comments.begin(), mark_of(start_seal_, state_seal));
  return comments;
}

void Checkpoint::refuse(const std::string& reason) const {
  throw Error(fmt::format("{} {}; remove it, or give --checkpoint another file", path_, reason));
}

void Checkpoint::require_own(const Document& saved) const {
  const std::string_view mark = mark_in(saved);
  if (mark.empty()) refuse("is not a checkpoint");
  if (!mark.starts_with(mark_up_to_start())) refuse("is a checkpoint of a newer swarlife");
  if (saved.rule != rule_) refuse("is a checkpoint of another rule, " + saved.rule.text());
  if (!mark.starts_with(mark_up_to_state(start_seal_)))
    refuse("is a checkpoint of another pattern");
}

void Checkpoint::require_whole(const Document& saved, std::uint64_t hash) const {
  if (mark_in(saved) != mark_of(start_seal_, seal_of(saved.generation, hash))) {
    refuse("is a damaged checkpoint: its checksum is wrong");
  }
}

void Checkpoint::write(Document state) const {
  state.comments =
      marked(std::move(state.comments), seal_of(state.generation, state.pattern.hash()));
  replace_file(path_, [&](const ByteSink& sink) {
    bool begun = false;
    const auto watched_sink = [&](std::string_view bytes) {
      begun = true;
      sink(bytes);
    };
    try {
      if (format() == Format::rle) return write_document(watched_sink, state, Format::rle);
    } catch (const Error&) {
      if (begun) throw;
      // The pattern has outgrown RLE. Readers go by content, so the name can stay.
    }
    write_document(sink, state, Format::macrocell);
  });
}

Document Checkpoint::read(std::uint64_t memory) const {
  if (is_packed_checkpoint(path_)) refuse("is a checkpoint that only a run with --mpi resumes");
  Document saved = read_file(path_, {.memory = memory});
  require_own(saved);
  require_whole(saved, saved.pattern.hash());
  return saved;
}

void remove_checkpoint_mark(std::vector<std::string>& comments) {
  std::erase_if(comments, [](const std::string& line) { return line.starts_with(mark_name); });
}

bool is_packed_checkpoint(const std::string& path) {
  std::string start(packed_checkpoint_magic.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == packed_checkpoint_magic;
}

}  // namespace swarlife::cli
