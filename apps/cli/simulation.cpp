#include "cli/simulation.hpp"

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "os/machine.hpp"
#include "support/stopwatch.hpp"
#include "support/warnings.hpp"
#include "swarlife/checkpoint.hpp"
#include "swarlife/storage.hpp"

namespace swarlife::cli {
namespace {

bool holds_marks(Format format) { return format == Format::rle || format == Format::macrocell; }

bool shows_marks(const Arguments& arguments) {
  if (arguments.has("--states") || arguments.has("--checkpoint")) return true;
  const std::optional<std::string> output = arguments.text("--output");
  return output && (output == "-" || holds_marks(format_for(*output)));
}

class LocalSimulation final : public Simulation {
 public:
  explicit LocalSimulation(const Arguments& arguments)
      : counts_states_(arguments.has("--states")), follows_marks_(shows_marks(arguments)) {
    UniverseOptions options = universe_options(arguments);
    options.follow_marks = follows_marks_;
    begin_at(load_pattern(arguments), options);
    if (universe_->rule().has_marks() && options.engine != "auto" &&
        options.engine != universe_->engine()) {
      print_note("the " + options.engine + " engine has no marks or walls, so auto chooses one");
    }
    first_generation_ = generation();
    const std::optional<std::string> path = arguments.text("--checkpoint");
    if (!path) return;
    checkpoint_.emplace(*path, *universe_);
    if (!checkpoint_->exists()) return;
    universe_.reset();  // Both at once might not fit.
    universe_.emplace(checkpoint_->resume(options, print_note));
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
      if (follows_marks_ || !universe_->rule().has_marks() || !holds_marks(format)) {
        return write_universe(sink, *universe_, comments_, format, warn_);
      }
      // This is the rescue of an output without marks, and a second run for them might not fit.
      const Document live{view_of(*universe_).live(), universe_->rule(), generation(), comments_};
      write_document(sink, live, format, warn_, spare_memory(*universe_));
    });
  }

  void save_checkpoint() override { checkpoint_->save(*universe_, comments_, warn_); }

 private:
  [[nodiscard]] std::vector<BigInt> state_counts() const {
    if (!counts_states_) return {};
    if (universe_->rule().states() == 2) return {0, universe_->population()};
    std::vector<BigInt> counts = view_of(*universe_).state_counts();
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
  bool follows_marks_;
  std::optional<Universe> universe_;
  std::vector<std::string> comments_;
  BigInt first_generation_;
  std::optional<Checkpoint> checkpoint_;
  WarningHandler warn_ = each_once(print_warning);  // Checkpoints and frames repeat theirs.
};

}  // namespace

std::unique_ptr<Simulation> open_local_simulation(const Arguments& arguments) {
  constexpr double too_short_to_free_much = 0.003;
  const Stopwatch watch;
  auto simulation = std::make_unique<LocalSimulation>(arguments);
  if (watch.seconds() > too_short_to_free_much) give_back_freed_memory();
  return simulation;
}

}  // namespace swarlife::cli
