#include "swarlife/checkpoint.hpp"

#include <optional>

#include "checkpoint/mark.hpp"
#include "os/file_lock.hpp"
#include "pattern/layers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/sources.hpp"
#include "swarlife/storage.hpp"

namespace swarlife {
namespace {

std::uint64_t hash_with_marks(const Pattern& pattern) { return stacked(layers_of(pattern)).hash(); }

std::uint64_t hash_with_marks(const Universe& universe) {
  return universe.rule().has_marks() ? hash_with_marks(view_of(universe)) : universe.hash();
}

}  // namespace

struct Checkpoint::State {
  FileLock lock;
  CheckpointMark mark;
  /// The first release saved a History or Super run as its live cells, and --mpi still does.
  std::optional<CheckpointMark> of_live_cells;
  /// Where the marks of such a file come from.
  Pattern first_cells;
  BigInt first_generation;

  State(const std::string& path, const Universe& start)
      : lock(path), mark(path, start.rule(), seal_of(start.generation(), hash_with_marks(start))) {
    if (mark.exists() && start.rule().has_marks() && view_of(start).in_state(wall_state).empty()) {
      of_live_cells.emplace(path, start.rule().base(), seal_of(start.generation(), start.hash()));
      first_cells = lasting_pattern(start);
      first_generation = start.generation();
    }
  }
};

Checkpoint::Checkpoint(const std::filesystem::path& path, const Universe& start) {
  if (const auto fault = fault_in_checkpoint_name(path.string())) throw Error(*fault);
  state_ = std::make_unique<State>(path.string(), start);
}

Checkpoint::Checkpoint(Checkpoint&& other) noexcept = default;
Checkpoint& Checkpoint::operator=(Checkpoint&& other) noexcept = default;
Checkpoint::~Checkpoint() = default;

bool Checkpoint::exists() const { return state_->mark.exists(); }

Universe Checkpoint::resume(const UniverseOptions& options, const WarningHandler& warn) const {
  const CheckpointMark& mark = state_->mark;
  if (is_packed_checkpoint(mark.path())) {
    mark.refuse("is a checkpoint that only a run with --mpi resumes");
  }
  Document saved = read_file_of_any_size(mark.path(), {.memory = options.memory});
  const bool is_live_cells = state_->of_live_cells && !saved.rule.has_marks();
  const CheckpointMark& expected = is_live_cells ? *state_->of_live_cells : mark;
  expected.require_own(saved);
  expected.require_whole(saved, hash_with_marks(saved.pattern));
  if (!is_live_cells) return Universe(saved.pattern, mark.rule(), saved.generation, options);
  saved.pattern = {};
  if (warn) warn(mark.path() + " has no marks, so they are worked out again from the start");
  Universe universe(state_->first_cells, mark.rule(), state_->first_generation, options);
  universe.advance(saved.generation - state_->first_generation);
  return universe;
}

void Checkpoint::save(const Universe& universe, const std::vector<std::string>& comments,
                      const WarningHandler& warn) const {
  const CheckpointMark& mark = state_->mark;
  const std::vector<std::string> marked =
      mark.marked(comments, seal_of(universe.generation(), hash_with_marks(universe)));
  replace_file(mark.path(), [&](const ByteSink& sink) {
    bool begun = false;
    const auto watched_sink = [&](std::string_view bytes) {
      begun = true;
      sink(bytes);
    };
    try {
      if (checkpoint_format(mark.path()) == Format::rle) {
        return write_universe(watched_sink, universe, marked, Format::rle, warn);
      }
    } catch (const Error&) {
      if (begun) throw;
      // The pattern has outgrown RLE. Readers go by content, so the name can stay.
    }
    write_universe(sink, universe, marked, Format::macrocell, warn);
  });
}

void write_universe(const ByteSink& sink, const Universe& universe,
                    const std::vector<std::string>& comments, Format format,
                    const WarningHandler& warn) {
  const Document state{view_of(universe), universe.rule(), universe.generation(), comments};
  write_document(sink, state, format, warn, spare_memory(universe));
}

}  // namespace swarlife
