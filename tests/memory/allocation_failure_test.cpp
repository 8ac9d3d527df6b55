// Makes the first allocation of a job fail, then the second, and so on until the job gets through.

#include <gtest/gtest.h>

#include <functional>
#include <new>
#include <string>
#include <vector>

#include "engine/registry.hpp"
#include "memory/failing_allocator.hpp"
#include "swarlife/swarlife.hpp"

namespace swarlife {
namespace {

struct Trial {
  std::function<void()> prepare;
  std::function<void()> job;
  std::function<void(bool threw)> check;
  /// A long job mostly repeats itself, so after this many failures they come in growing strides.
  std::int64_t thoroughness = 100;
};

void fail_each_allocation(const Trial& trial) {
  for (const bool keeps_failing : {false, true}) {
    bool has_struck = true;
    for (std::int64_t successes = 0; has_struck; successes += 1 + successes / trial.thoroughness) {
      trial.prepare();
      bool threw = true;
      try {
        const FailingAllocator failing(successes, keeps_failing);
        trial.job();
        threw = false;
      } catch (const std::bad_alloc&) {
      } catch (const MemoryError&) {
      }
      has_struck = FailingAllocator::has_struck();
      ASSERT_TRUE(has_struck || successes > 0) << "the job allocates nothing";
      SCOPED_TRACE(testing::Message()
                   << "after " << successes << (keeps_failing ? ", for good" : ""));
      trial.check(threw);
      if (testing::Test::HasFailure()) return;
    }
  }
}

struct RunCase {
  std::string engine;
  std::string rule;
  unsigned threads = 1;
  std::uint64_t memory = 1 << 26;
};

class FailingRun : public testing::TestWithParam<RunCase> {};

TEST_P(FailingRun, KeepsAWholeGenerationAndCanGoOn) {
  constexpr int last = 45;
  const RunCase& run = GetParam();
  const Rule rule = Rule::parse(run.rule);
  const Pattern start = Pattern::soup(90, 60, 0.4, 1).translated(-45, -30);
  std::vector<std::uint64_t> hashes;
  for (Universe truth(start, rule, 0, {.engine = "naive"}); hashes.size() <= last;
       truth.advance(1)) {
    hashes.push_back(truth.hash());
  }
  const EngineSettings settings{
      .rule = rule, .threads = run.threads, .memory = run.memory, .eager = true};
  const KeepGoing go_on = [](double /*partial*/) { return true; };
  std::unique_ptr<Engine> engine;
  const auto load = [&] {
    engine = make_engine(run.engine, settings);
    engine->load(start, 0);
  };
  const auto finish = [&] {
    engine->advance_to(last, go_on);
    EXPECT_EQ(engine->hash(), hashes[last]);
  };
  const auto step_and_look = [&] {
    for (const int target : {7, 20, last}) {
      engine->advance_to(target, go_on);
      engine->footprint();
    }
    engine->pattern();
  };
  const auto check = [&](bool /*threw*/) {
    const Pattern cells = engine->pattern();
    EXPECT_EQ(cells.hash(), hashes[engine->generation().get_ui()]);
    EXPECT_EQ(engine->view().hash(), cells.hash());
    EXPECT_EQ(engine->footprint().population, cells.population());
    finish();
  };
  // Threads that meet at every step are slow on a busy machine.
  const std::int64_t thoroughness = run.threads > 1 ? 6 : 100;
  fail_each_allocation({load, step_and_look, check, thoroughness});
  const auto load_if_failed_and_finish = [&](bool threw) {
    if (threw) load();
    finish();
  };
  fail_each_allocation({[] {}, load, load_if_failed_and_finish, thoroughness});
}

INSTANTIATE_TEST_SUITE_P(
    Engines, FailingRun,
    testing::Values(RunCase{"dense", "B3/S23:T100,70", 2}, RunCase{"dense", "B36/S23:K100*,70"},
                    RunCase{"quick", "B3/S23"}, RunCase{"quick", "B3/S23", 2},
                    RunCase{"quick", "B3/S23:T100,70"}, RunCase{"hash", "B3/S23", 2},
                    RunCase{"hash", "B3/S23", 1, 40'000}, RunCase{"ships", "B3/S23"},
                    RunCase{"auto", "B3/S23"}, RunCase{"auto", "B3/S23:T100,70"}),
    [](const auto& test) { return test.param.engine + std::to_string(test.index); });

TEST(FailingFiles, AreWholeOrThrow) {
  const Document document{Pattern::soup(70, 50).translated(-9, 4), Rule(), 12, {"a note"}};
  for (const Format format : {Format::rle, Format::macrocell, Format::life_106}) {
    const Universe universe(document.pattern, document.rule, 12, {.engine = "quick"});
    const std::string whole = write_text(document, format);
    std::string text;
    Pattern read;
    const ByteSink append = [&](std::string_view piece) { text += piece; };
    fail_each_allocation(
        {[&] { text.clear(); }, [&] { write_universe(append, universe, {}, format, {}); },
         [&](bool threw) { EXPECT_TRUE(threw || read_text(text).pattern == document.pattern); }});
    fail_each_allocation({[&] { read = {}; }, [&] { read = read_text(whole).pattern; },
                          [&](bool threw) { EXPECT_TRUE(threw || read == document.pattern); }});
  }
}

}  // namespace
}  // namespace swarlife
