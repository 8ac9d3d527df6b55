#include "cli/simulation.hpp"

#include "checkpoint/mark.hpp"
#include "checkpoint/saving.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "engine/universe_access.hpp"
#include "formats/output.hpp"
#include "os/machine.hpp"
#include "support/warnings.hpp"
#include "swarlife/checkpoint.hpp"

namespace swarlife::cli {
namespace {

bool shows_marks(const Arguments& arguments) {
  if (arguments.has("--states") || arguments.has("--checkpoint")) return true;
  const std::optional<std::string> output = arguments.text("--output");
  const std::optional<Format> format = checkpoint_format(output.value_or(""));
  return output && format != Format::plaintext && format != Format::life_106;
}

class LocalSimulation final : public Simulation {
 public:
  explicit LocalSimulation(const Arguments& arguments) : counts_states_(arguments.has("--states")) {
    UniverseOptions options = universe_options(arguments);
    options.follow_marks = shows_marks(arguments);
    begin_at(load_pattern(arguments), options);
    first_generation_ = generation();
    const std::optional<std::string> path = arguments.text("--checkpoint");
    if (!path) return;
    checkpoint_.emplace(*path, *universe_);
    if (!checkpoint_->exists()) return;
    universe_.reset();  // Both at once might not fit.
    universe_.emplace(checkpoint_->resume(options));
  }

  [[nodiscard]] const BigInt& first_generation() const override { return first_generation_; }
  [[nodiscard]] const BigInt& generation() const override { return universe_->generation(); }

  void advance(const BigInt& generations, const ProgressHook& hook) override {
    universe_->advance(generations, hook);
  }

  Report report(bool with_hash) override {
    return {.generation = generation(),
            .population = universe_->population(),
            .bounding_box = universe_->bounding_box(),
            .rule = universe_->rule().text(),
            .engine = universe_->engine(),
            .engines = universe_->engines_used(),
            .hash = with_hash ? std::optional(universe_->hash()) : std::nullopt,
            .state_counts = state_counts()};
  }

  void save(const std::string& output) override {
    write_output(output, [&](const ByteSink& sink, Format format) {
      write_universe(sink, *universe_, comments_, format, warn_);
    });
  }

  void save_checkpoint() override { checkpoint_->save(*universe_, comments_, warn_); }

 private:
  [[nodiscard]] std::vector<BigInt> state_counts() const {
    if (!counts_states_) return {};
    if (universe_->rule().states() == 2) return {0, universe_->population()};
    std::vector<BigInt> counts = UniverseAccess::view(*universe_).state_counts();
    counts.resize(universe_->rule().states());
    return counts;
  }

  /// Takes the document by value, so that its cells are freed once the engine has them.
  void begin_at(Document document, const UniverseOptions& options) {
    universe_.emplace(document.pattern, document.rule, document.generation, options);
    comments_ = std::move(document.comments);
    remove_checkpoint_mark(comments_);
  }

  bool counts_states_;
  std::optional<Universe> universe_;
  std::vector<std::string> comments_;
  BigInt first_generation_;
  std::optional<Checkpoint> checkpoint_;
  WarningHandler warn_ = each_once(print_warning);  // Checkpoints and frames repeat theirs.
};

}  // namespace

std::unique_ptr<Simulation> open_local_simulation(const Arguments& arguments) {
  auto simulation = std::make_unique<LocalSimulation>(arguments);
  give_back_freed_memory();
  return simulation;
}

}  // namespace swarlife::cli
