#include "cli/simulation.hpp"

#include "cli/checkpoint.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "formats/output.hpp"

namespace swarlife::cli {
namespace {

class LocalSimulation final : public Simulation {
 public:
  explicit LocalSimulation(const Arguments& arguments) {
    check_destinations(arguments);
    const UniverseOptions options = universe_options(arguments);
    begin_at(load_pattern(arguments), options);
    first_generation_ = generation();
    const std::optional<std::string> path = arguments.text("--checkpoint");
    if (!path) return;
    checkpoint_.emplace(*path, universe_->rule(), seal_of(generation(), universe_->hash()));
    if (!checkpoint_->exists()) return;
    universe_.reset();  // Both at once might not fit.
    begin_at(checkpoint_->read(options.memory), options);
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
            .hash = with_hash ? std::optional(universe_->hash()) : std::nullopt};
  }

  void save(const std::string& output) override {
    if (output == "-") return write_stream(stdout, state(), Format::rle, print_warning);
    write_file(output, state(), print_warning);
  }

  void save_checkpoint() override { checkpoint_->write(state()); }

 private:
  /// Takes the document by value, so that its cells are freed once the engine has them.
  void begin_at(Document document, const UniverseOptions& options) {
    universe_.emplace(document.pattern, document.rule, document.generation, options);
    comments_ = std::move(document.comments);
    remove_checkpoint_mark(comments_);
  }

  [[nodiscard]] Document state() const {
    return {universe_->pattern(), universe_->rule(), generation(), comments_};
  }

  std::optional<Universe> universe_;
  std::vector<std::string> comments_;
  BigInt first_generation_;
  std::optional<Checkpoint> checkpoint_;
};

}  // namespace

void check_destinations(const Arguments& arguments) {
  if (const std::optional<std::string> output = arguments.text("--output");
      output && output != "-") {
    format_for(*output);
    check_writable(*output);
  }
  if (const std::optional<std::string> path = arguments.text("--checkpoint")) {
    Checkpoint::check_path(*path);
  }
}

std::unique_ptr<Simulation> open_local_simulation(const Arguments& arguments) {
  return std::make_unique<LocalSimulation>(arguments);
}

}  // namespace swarlife::cli
