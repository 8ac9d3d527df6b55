#include "swarlife/checkpoint.hpp"

#include "checkpoint/mark.hpp"
#include "checkpoint/saving.hpp"
#include "formats/file_lock.hpp"
#include "formats/output.hpp"
#include "formats/source.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

struct Checkpoint::State {
  FileLock lock;
  CheckpointMark mark;

  State(const std::string& path, const Universe& start)
      : lock(path), mark(path, start.rule(), seal_of(start.generation(), start.hash())) {}
};

Checkpoint::Checkpoint(const std::filesystem::path& path, const Universe& start) {
  if (const auto fault = fault_in_checkpoint_name(path.string())) throw Error(*fault);
  state_ = std::make_unique<State>(path.string(), start);
}

Checkpoint::Checkpoint(Checkpoint&& other) noexcept = default;
Checkpoint& Checkpoint::operator=(Checkpoint&& other) noexcept = default;
Checkpoint::~Checkpoint() = default;

bool Checkpoint::exists() const { return state_->mark.exists(); }

Universe Checkpoint::resume(const UniverseOptions& options) const {
  const CheckpointMark& mark = state_->mark;
  if (is_packed_checkpoint(mark.path())) {
    mark.refuse("is a checkpoint that only a run with --mpi resumes");
  }
  const Document saved = read_file_of_any_size(mark.path(), {.memory = options.memory});
  mark.require_own(saved);
  mark.require_whole(saved, saved.pattern.hash());
  return Universe(saved.pattern, saved.rule, saved.generation, options);
}

void Checkpoint::save(const Universe& universe, const std::vector<std::string>& comments,
                      const WarningHandler& warn) const {
  const CheckpointMark& mark = state_->mark;
  const std::vector<std::string> marked =
      mark.marked(comments, seal_of(universe.generation(), universe.hash()));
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

}  // namespace swarlife
