#pragma once

// A checkpoint is an ordinary pattern file with one more comment, its mark:
//
//   swarlife-checkpoint 1 start=<seal of the first generation> state=<seal of this one>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "swarlife/io.hpp"

namespace swarlife::cli {

/// A checksum of a generation's number and the hash of its cells.
std::uint64_t seal_of(const BigInt& generation, std::uint64_t hash);

/// The checkpoint of one run, which is known by its rule and its start. The target is no part of
/// that, so a run can be extended. All refusals throw Error and leave the file alone.
class Checkpoint {
 public:
  Checkpoint(std::string path, Rule rule, std::uint64_t start_seal)
      : path_(std::move(path)), rule_(std::move(rule)), start_seal_(start_seal) {}

  /// Throws if the path cannot be written, or names a format that would lose part of the state.
  static void check_path(const std::string& path);

  [[nodiscard]] const std::string& path() const { return path_; }

  /// Whether there is something to resume. An empty file, as mktemp makes, is nothing.
  [[nodiscard]] bool exists() const;

  /// The format that the suffix names, if it names one.
  [[nodiscard]] std::optional<Format> format() const;

  /// The comments with this run's mark in front.
  [[nodiscard]] std::vector<std::string> marked(std::vector<std::string> comments,
                                                std::uint64_t state_seal) const;

  /// Refuses a file that is not of this run.
  void require_own(const Document& saved) const;

  /// Refuses a file whose cells, which have this hash, are not those that were written.
  void require_whole(const Document& saved, std::uint64_t hash) const;

  [[noreturn]] void refuse(const std::string& reason) const;

  void write(Document state) const;
  [[nodiscard]] Document read(std::uint64_t memory) const;

 private:
  std::string path_;
  Rule rule_;
  std::uint64_t start_seal_;
};

/// Keeps a pattern that came from a checkpoint from passing the mark on.
void remove_checkpoint_mark(std::vector<std::string>& comments);

/// The first line of the packed checkpoints that --mpi writes, before the version.
constexpr std::string_view packed_checkpoint_magic = "swarlife-board ";

bool is_packed_checkpoint(const std::string& path);

}  // namespace swarlife::cli
