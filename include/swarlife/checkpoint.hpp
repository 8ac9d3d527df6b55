#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "swarlife/io.hpp"
#include "swarlife/output.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {

/// A pattern file that keeps how far a run has got. The run is known by its rule and its start,
/// not by its target, so it can be extended. A refusal throws Error and leaves the file alone.
class Checkpoint {
 public:
  /// Reserves `path`, for as long as this object lives, for the run that starts as `start` is now.
  /// The file is RLE for .rle and .rle.gz while the pattern fits that, and otherwise macrocell.
  /// Refuses a path that another run has reserved or that cannot be written.
  Checkpoint(const std::filesystem::path& path, const Universe& start);
  Checkpoint(Checkpoint&& other) noexcept;
  Checkpoint& operator=(Checkpoint&& other) noexcept;
  ~Checkpoint();

  /// Whether there is something to resume. An empty file, as mktemp makes, is nothing.
  [[nodiscard]] bool exists() const;

  /// The saved generation. Refuses a file that is damaged or belongs to another run.
  /// A History or Super run also resumes a file that has only its live cells, as one of the rule
  /// underneath has. It then runs again from the start for the marks, and tells `warn` so.
  [[nodiscard]] Universe resume(const UniverseOptions& options = {},
                                const WarningHandler& warn = {}) const;

  /// Replaces the file in one step, so a failed write leaves the old one whole. Throws Error.
  void save(const Universe& universe, const std::vector<std::string>& comments = {},
            const WarningHandler& warn = {}) const;

 private:
  struct State;

  std::unique_ptr<const State> state_;
};

/// Why the format that the suffix names would lose part of the state, if it would.
std::optional<std::string> fault_in_checkpoint_name(const std::string& path);

/// Keeps a pattern that came from a checkpoint from passing on the comment that makes it one.
void remove_checkpoint_mark(std::vector<std::string>& comments);

/// As write_document(), but from the engine's own cells and within the universe's memory budget.
void write_universe(const ByteSink& sink, const Universe& universe,
                    const std::vector<std::string>& comments, Format format,
                    const WarningHandler& warn = {});

}  // namespace swarlife
