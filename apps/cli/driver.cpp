#include "cli/driver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <utility>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/progress_bar.hpp"
#include "os/atomic_file.hpp"
#include "os/pages.hpp"
#include "os/program/signals.hpp"
#include "os/program/terminal.hpp"
#include "support/numbers.hpp"
#include "support/stopwatch.hpp"
#include "swarlife/checkpoint.hpp"
#include "swarlife/error.hpp"

namespace swarlife::cli {
namespace {

namespace fs = std::filesystem;

/// A shorter run is easier to repeat than a stray file is to tidy away.
constexpr double seconds_worth_rescuing = 1;

/// A macrocell file named after `output` that does not exist yet.
std::string unused_name(const fs::path& folder, const fs::path& output) {
  const std::string name = output == "-" ? "swarlife" : output.filename().string();
  const std::string stem = name.substr(0, name.find('.', 1));
  fs::path path = folder / (stem + ".rescued.mc");
  for (int number = 2; fs::exists(path); ++number) {
    path = folder / fmt::format("{}.rescued-{}.mc", stem, number);
  }
  return path.string();
}

class Driver {
 public:
  Driver(Simulation& simulation, const Plan& plan)
      : simulation_(simulation),
        plan_(plan),
        start_(simulation.generation()),
        target_(simulation.first_generation() + plan.generations),
        checkpointed_(start_),
        checkpoint_tried_(start_),
        reports_(plan.output == "-" ? stderr : stdout),
        bar_(target_ - start_) {}

  int run() {
    if (start_ > target_) {
      throw Error(fmt::format("the checkpoint is at generation {}, past the target of {}",
                              with_commas(start_), with_commas(target_)));
    }
    if (start_ != simulation_.first_generation()) {
      print_note("resuming from the checkpoint at generation " + with_commas(start_));
    }
    defer_stop_signals();
    const bool stepped = attempt([&] {
      // Never touched. If the system runs out of memory, this much is left for saving.
      const Pages reserve(plan_.output || plan_.frames || plan_.checkpoint ? 8 << 20 : 0);
      step_to_target();
    });
    const bool finished = stepped && generation() == target_;
    if (stepped) attempt([&] { report(); });
    if (!finished && stop_signal() != SIGPIPE) {
      print_note("stopped at generation " + with_commas(generation()));
    }
    // The checkpoint goes first, since the output may be a pipe that keeps us waiting.
    if (has_news_for_checkpoint()) attempt([&] { save_checkpoint(); });
    if (plan_.output) save_output(*plan_.output, finished);
    if (plan_.frames && framed_ != generation()) {
      save_output(plan_.frames->of(generation()), finished);
    }
    if (failed_) return exit_failed;
    return stop_signal() != 0 ? exit_status_for(stop_signal()) : exit_done;
  }

 private:
  [[nodiscard]] const BigInt& generation() const { return simulation_.generation(); }

  /// Reports a failure and carries on, so that whatever can still be saved is saved.
  template <typename Work>
  bool attempt(const Work& work) {
    try {
      work();
      bar_.hide();
      return true;
    } catch (const std::exception& error) {
      bar_.hide();
      const std::string cause = cause_of(error);
      if (std::exchange(last_cause_, cause) != cause) print_error(cause);
      // To give up on a pipe is part of stopping.
      const bool is_stall = dynamic_cast<const StalledPipe*>(&error) != nullptr;
      failed_ = failed_ || !is_stall || stop_signal() == 0;
      return false;
    }
  }

  void step_to_target() {
    while (generation() < target_ && stop_signal() == 0) {
      if (plan_.report_every && since_report() == 0) {
        report();
        save_frame();
      }
      if (checkpoint_is_due(generation())) save_checkpoint_or_warn();
      const BigInt left = target_ - generation();
      advance(plan_.report_every ? std::min<BigInt>(left, *plan_.report_every - since_report())
                                 : left);
    }
  }

  [[nodiscard]] BigInt since_report() const {
    return (generation() - simulation_.first_generation()) % plan_.report_every.value_or(1);
  }

  void advance(const BigInt& generations) {
    const double done = ratio(generation() - start_, target_ - start_);
    const double share = ratio(generations, target_ - start_);
    const Stopwatch clock;
    simulation_.advance(generations, [&](Progress progress) {
      progress.fraction = done + share * progress.fraction;
      show(progress);
      return stop_signal() == 0 && !checkpoint_is_due(progress.generation);
    });
    stepping_seconds_ += clock.seconds();
  }

  void show(const Progress& progress) {
    std::fflush(stdout);
    since_shown_.restart();
    bar_.update(progress);
  }

  void report() {
    if (reported_ == generation()) return;
    Report report = simulation_.report(plan_.with_hash);
    report.seconds = stepping_seconds_;
    if (reports_share_terminal_) bar_.hide();
    std::fputs(report_text(report, plan_.style, reported_ < 0).c_str(), reports_);
    reported_ = generation();
    // Steps between frequent reports are too short for the hook ever to be called.
    if (generation() < target_ && since_shown_.seconds() > 0.05) {
      show({generation(), ratio(generation() - start_, target_ - start_), report.engine, 0});
      if (stop_signal() == 0) flush_output();
    }
  }

  /// A failure ends the run, whose last save is then a second try, with a rescue behind it.
  void save_frame() {
    if (!plan_.frames || framed_ == generation()) return;
    simulation_.save(plan_.frames->of(generation()));
    framed_ = generation();
  }

  [[nodiscard]] bool has_news_for_checkpoint() const {
    return plan_.checkpoint && generation() > checkpointed_;
  }

  /// Never before a step has ended, or a step longer than the interval would never end.
  [[nodiscard]] bool checkpoint_is_due(const BigInt& reached) const {
    return plan_.seconds_between_checkpoints && reached > checkpoint_tried_ &&
           since_checkpoint_.seconds() >= *plan_.seconds_between_checkpoints;
  }

  void save_checkpoint() {
    std::fflush(stdout);  // A resumed run does not repeat the reports before its checkpoint.
    bar_.hide();
    simulation_.save_checkpoint();
    checkpointed_ = generation();
  }

  /// To stop for a full disk would lose the very work that a checkpoint is meant to keep.
  void save_checkpoint_or_warn() {
    try {
      save_checkpoint();
    } catch (const std::exception& error) {
      print_warning(cause_of(error) + "; going on without this checkpoint");
    }
    checkpoint_tried_ = generation();
    since_checkpoint_.restart();
  }

  void save_output(const std::string& output, bool finished) {
    const bool worth_rescuing = since_start_.seconds() >= seconds_worth_rescuing;
    if (attempt([&] { simulation_.save(output); })) {
      if (!finished && output != "-") note_saved(output);
    } else if (worth_rescuing || stop_signal() != 0) {
      rescue(output);
    }
  }

  /// Macrocell holds any pattern, and the folder for temporary files may be on another disk.
  void rescue(const fs::path& output) {
    const auto save_in = [&](const fs::path& folder) {
      const std::string path = unused_name(folder, output);
      simulation_.save(path);
      note_saved(path);
    };
    if (attempt([&] { save_in(output.parent_path()); })) return;
    attempt([&] { save_in(fs::temp_directory_path()); });
  }

  void note_saved(const std::string& path) const {
    print_note(fmt::format("generation {} is saved in {}", with_commas(generation()), path));
  }

  Simulation& simulation_;
  const Plan& plan_;
  BigInt start_;
  BigInt target_;
  BigInt checkpointed_;
  BigInt checkpoint_tried_;
  BigInt reported_ = -1;
  BigInt framed_ = -1;
  std::FILE* reports_;
  ProgressBar bar_;
  bool reports_share_terminal_ = is_terminal(reports_);
  Stopwatch since_start_;
  Stopwatch since_shown_;
  Stopwatch since_checkpoint_;
  double stepping_seconds_ = 0;
  bool failed_ = false;
  std::string last_cause_;
};

}  // namespace

void check_destinations(const Plan& plan) {
  check_pattern_output(plan.frames ? plan.frames->of(0) : plan.output.value_or("-"));
  if (!plan.checkpoint) return;
  if (const std::optional<std::string> fault = fault_in_checkpoint_name(*plan.checkpoint)) {
    throw UsageError("--checkpoint: " + *fault);
  }
  check_replaceable(*plan.checkpoint);
}

int drive(Simulation& simulation, const Plan& plan) { return Driver(simulation, plan).run(); }

}  // namespace swarlife::cli
