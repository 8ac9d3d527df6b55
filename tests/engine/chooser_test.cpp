#include "engine/auto/chooser.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>

namespace swarlife {
namespace {

using testing::ElementsAre;

/// A made-up engine. A learner is `cost` slow until it has spent `lesson` seconds, and from then on
/// a step of any length takes it a millisecond.
struct Runner {
  double cost = 1e-6;
  Estimate estimate{.hand_over = 1e-3, .likely = 1e-6, .best = 0};
  bool learns = false;
  double lesson = HUGE_VAL;
  double bytes_a_second = 0;
  bool refuses = false;
};

Runner steady(double cost, double likely = 1e-6) {
  return {.cost = cost, .estimate = {.hand_over = 1e-3, .likely = likely}};
}

Runner learner(double cost, double lesson) {
  return {.cost = cost, .estimate = {.hand_over = 1e-3}, .learns = true, .lesson = lesson};
}

/// A chooser on a track whose clock moves only by the made-up costs.
class Race final : public Track {
 public:
  explicit Race(std::vector<Runner> field) : runners(std::move(field)), spent(runners.size()) {
    std::vector<Contestant> contestants;
    for (const Runner& each : runners) contestants.push_back({each.learns, each.learns ? 0 : 40});
    chooser.emplace(*this, contestants);
    started = chooser->start();
  }

  double now() override { return clock; }
  double population() override { return population_at(clock); }
  double bytes() override { return spent[running] * runners[running].bytes_a_second; }

  double survey(double /*step*/, std::span<Estimate> estimates) override {
    ++surveys;
    clock += survey_seconds;
    std::ranges::transform(runners, estimates.begin(), &Runner::estimate);
    for (Estimate& estimate : estimates) estimate.likely *= 1 + growth_a_second * clock;
    return population();
  }

  bool hand_over(std::size_t engine, Stay stay) override {
    if (runners[engine].refuses) return false;
    if (stay == Stay::for_good && !holders.empty()) retire(running);
    clock += runners[engine].estimate.hand_over;
    holders.push_back(running = engine);
    return true;
  }

  void retire(std::size_t engine) override { retired.push_back(engine); }

  /// Returns the clock.
  double advance(double generations) {
    chooser->begin_call(generations);
    for (double left = generations; left > 0;) {
      const std::size_t before = running;
      const Leg leg = chooser->next_leg(left);
      if (running != before) left_at_hand_overs.push_back(left);
      const auto [seconds, done] = run(leg, std::min(leg.generations, left));
      clock += seconds;
      spent[running] += seconds;
      most_bytes = std::max(most_bytes, bytes());
      left -= done;
      after_leg(generations - left);
      if (clock > tuned_at) tune();
      chooser->record(seconds, done, left > 0);
    }
    return clock;
  }

  std::vector<Runner> runners;
  std::vector<double> spent;
  std::function<double(double)> population_at = [](double time) { return 100 + time; };
  std::function<void(double generation)> after_leg = [](double /*generation*/) {};
  std::optional<Chooser> chooser;
  bool started = false;
  double clock = 0;
  double survey_seconds = 0;
  double growth_a_second = 0;  // Of the estimates alone, as behind a worm.
  double tuned_at = HUGE_VAL;  // From then on all engines are four times as fast.
  double told_of_tuning = 0.25;
  double most_bytes = 0;
  std::size_t running = 0;
  std::vector<std::size_t> holders;
  std::vector<std::size_t> retired;
  std::vector<double> left_at_hand_overs;
  int surveys = 0;

 private:
  void tune() {
    tuned_at = HUGE_VAL;
    for (Runner& each : runners) each.cost /= 4;
    chooser->note_tuning(told_of_tuning);
  }

  std::pair<double, double> run(const Leg& leg, double generations) {
    const Runner& runner = runners[running];
    if (!runner.learns) {
      const double done = std::clamp(std::ceil(leg.seconds / runner.cost), 1.0, generations);
      return {done * runner.cost, done};
    }
    const double to_learn = std::max(runner.lesson - spent[running], 0.0);
    const double needed = std::min(generations * runner.cost, to_learn + 1e-3);
    const double until_full = (leg.bytes + 1) / runner.bytes_a_second - spent[running];
    const double allowed = std::min(leg.seconds, std::max(until_full, 1e-4));
    return needed <= allowed ? std::pair(needed, generations) : std::pair(allowed, 0.0);
  }
};

TEST(Chooser, StartsWithTheLikeliestEngineThatTakesTheCells) {
  std::vector field{steady(1, 3), steady(1, 1), steady(1, 2)};
  EXPECT_THAT(Race(field).holders, ElementsAre(1));
  field[1].refuses = true;
  EXPECT_THAT(Race(field).holders, ElementsAre(2));
  field[0].refuses = field[2].refuses = true;
  EXPECT_FALSE(Race(field).started);
}

TEST(Chooser, LeavesAShortJobAlone) {
  Race race({steady(1e-6), learner(1e-5, 0), steady(1e-9, 1)});
  race.advance(300);
  EXPECT_THAT(race.holders, ElementsAre(0));
  EXPECT_EQ(race.surveys, 1);
}

TEST(Chooser, FindsTheBestOfAnyNumberOfSteadyEngines) {
  for (const double seconds : {1.0, 1000.0}) {
    for (std::size_t best = 0; best < 5; ++best) {
      std::vector field{steady(1e-4), steady(3e-6), steady(1e-5), steady(1e-3), steady(2e-6)};
      field[best].cost = 1e-6;
      Race race(field);
      EXPECT_LT(race.advance(seconds * 1e6), 1.3 * seconds) << best;
      EXPECT_GT(race.spent[best], 0.8 * seconds) << best;
    }
  }
}

TEST(Chooser, LosesABoundedShareToALearnerThatNeverLearns) {
  for (const double seconds : {0.1, 10.0, 1000.0}) {
    Race race({steady(1e-6), learner(1e-4, HUGE_VAL)});
    EXPECT_LT(race.advance(seconds * 1e6), 1.4 * seconds);
    EXPECT_GT(race.spent[1], 0);
  }
}

TEST(Chooser, TakesNoTrailForWork) {
  Race race({steady(1e-7, 1e-5), learner(4e-7, HUGE_VAL)});
  race.growth_a_second = 1000;
  EXPECT_LT(race.advance(1e6), 0.14);
}

TEST(Chooser, GivesALearnerTheTimeThatItNeedsOnALongRun) {
  for (const double lesson : {0.01, 1.0, 100.0}) {
    Race race({steady(1e-6), steady(2e-6), learner(1e-4, lesson)});
    EXPECT_LT(race.advance(1e100), 0.1 + 6 * lesson);
    EXPECT_EQ(race.running, 2);
  }
}

TEST(Chooser, HoldsALearnerToThePaceThatTheLeaderWouldHaveOnceTheRuleIsTuned) {
  Race race({steady(4e-6), learner(12e-6, HUGE_VAL)});
  race.runners[0].estimate.best = 1e-6;
  race.tuned_at = 0.005;
  EXPECT_LT(race.advance(3e5), 0.3 * 1.25);
  EXPECT_EQ(race.running, 0U);
}

TEST(Chooser, LosesLessForBeingToldOfTuning) {
  const auto seconds_if_told = [](double factor) {
    Race race({steady(4e-6), learner(14e-6, HUGE_VAL)});
    race.tuned_at = 0.003;
    race.told_of_tuning = factor;
    return race.advance(3e5);
  };
  EXPECT_LT(seconds_if_told(0.25), 0.3 * 1.25);
  EXPECT_LT(seconds_if_told(0.25), seconds_if_told(1));
}

TEST(Chooser, HandsALearnerADistanceWithoutLowDigits) {
  Race race({steady(1e-7), learner(1e-8, 0)});
  race.advance(123'456'789);
  ASSERT_THAT(race.holders, ElementsAre(0, 1));
  EXPECT_EQ(std::fmod(race.left_at_hand_overs[0], 1024), 0);
}

TEST(Chooser, StakesNothingOnAPaceThatIsStillFalling) {
  Race race({steady(1e-4), learner(1e-4, HUGE_VAL)});
  race.runners[0].estimate.hand_over = 0.04;
  race.chooser->start();
  race.clock = 0;
  race.after_leg = [&](double generation) {
    race.runners[0].cost = generation < 300 ? 1e-5 : 1e-7;
  };
  EXPECT_LT(race.advance(2e6), 0.25);
}

TEST(Chooser, StakesMoreOnAPatternThatGrowsFast) {
  // Both have one pace from generation 2,000 on, but the first has got there from nothing.
  const auto first_loss = [](double power) {
    Race race({steady(1e-6), learner(1, HUGE_VAL)});
    race.runners[1].estimate.best = 1;
    double loss = 0;
    race.after_leg = [&](double generation) {
      race.runners[0].cost = 1e-5 * std::pow(std::min(generation / 2000, 1.0), power) + 1e-7;
      if (generation >= 2000) race.runners[1].estimate.best = 0;
      if (loss == 0) loss = race.spent[1];
    };
    race.advance(20'000);
    return loss;
  };
  EXPECT_GT(first_loss(3), 1.5 * first_loss(0));
}

TEST(Chooser, LeavesALearnerThatStallsLongBeforeARivalWouldBeDone) {
  Race race({steady(1e-6), learner(1e-7, HUGE_VAL)});
  race.after_leg = [&](double generation) {
    race.runners[1].cost = generation < 1e6 ? 1e-7 : 1e-4;
  };
  EXPECT_LT(race.advance(1e7), 2 * 10);
  EXPECT_EQ(race.running, 0U);
}

TEST(Chooser, LetsALeadingLearnerKeepAllThatItKnowsThroughARivalsTrial) {
  Race race({steady(1e-6), learner(5e-7, HUGE_VAL)});
  race.advance(1e7);
  EXPECT_GT(std::ranges::count(race.holders, 0U), 1);
  EXPECT_THAT(race.retired, testing::Each(0U));
}

TEST(Chooser, TrustsALearnerWithTheLessonOfAMachineButNotOfWhatHasGrown) {
  for (const bool grows : {false, true}) {
    Race race({steady(1e-6), learner(1e-5, 0.028)});
    race.runners[1].estimate.lesson = 0.04;
    if (grows) race.population_at = [](double time) { return 100 + 1e5 * time; };
    race.advance(1.2e5);
    EXPECT_EQ(race.running, grows ? 0U : 1U);
  }
}

TEST(Chooser, LetsALearnerThatIsCloseBehindGoOnBeyondItsStake) {
  for (const double slowness : {1.25, 1.4}) {
    Race race({steady(1e-6), learner(slowness * 1e-6, 5)});
    race.advance(1e8);
    EXPECT_EQ(race.holders.size() == 2, slowness < 1.3) << slowness;
  }
}

TEST(Chooser, NeverTriesAnEngineThatCannotWin) {
  std::vector field{steady(1e-6), learner(1e-4, 0), steady(1e-5, 1e-5)};
  field[1].estimate.best = field[2].estimate.best = 2e-6;
  Race race(field);
  race.advance(1e7);
  EXPECT_THAT(race.holders, ElementsAre(0));
}

TEST(Chooser, LetsALearnerThatStartsTakeTheWholeDistanceInOneStep) {
  std::vector field{steady(1e-3, 1e-3), learner(1e-4, 2)};
  field[1].estimate.likely = 0;
  Race race(field);
  EXPECT_LT(race.advance(1e6), 2.01);
  EXPECT_THAT(race.holders, ElementsAre(1));
}

// As Gemini with a report after each generation.
TEST(Chooser, LeavesALearnerWhenManyShortCallsAddUp) {
  std::vector field{steady(2e-3, 4e-3), learner(60e-3, HUGE_VAL)};
  field[0].estimate.hand_over = 0.25;
  field[1].estimate = {.hand_over = 0.01, .likely = 0, .best = 10e-3};
  Race race(field);
  for (int call = 0; call < 100; ++call) race.advance(1);
  EXPECT_THAT(race.holders, ElementsAre(1, 0));
  EXPECT_LT(race.spent[1], 0.4);
}

TEST(Chooser, NoticesWhenTheEnginesChangePlaces) {
  Race race({steady(1e-6), steady(5e-6, 2e-6)});
  race.advance(1e6);
  EXPECT_EQ(race.running, 0);
  race.runners[1].cost = 1e-8;
  EXPECT_LT(race.advance(1e8), 4);
  EXPECT_EQ(race.running, 1);
}

TEST(Chooser, TakesTheLeadBackFromALearnerThatWonNarrowly) {
  Race race({steady(1e-6), learner(0.9e-6, HUGE_VAL)});
  race.runners[1].estimate.hand_over = race.runners[0].estimate.hand_over = 1e-4;
  race.advance(1e5);
  ASSERT_EQ(race.running, 1);
  race.runners[0].cost = 1e-8;
  for (int call = 0; call < 100; ++call) race.advance(1e5);
  EXPECT_LT(race.clock, 1);
}

TEST(Chooser, MeasuresAgainAnEngineWhoseEstimateHasOutgrownItsPace) {
  Race race({steady(1e-6), learner(5e-6, HUGE_VAL)});
  race.advance(1e3);
  race.population_at = [&race](double time) {
    // From the learner's trial on, the pattern seems to have grown a hundredfold.
    if (race.spent[1] > 0) race.runners[0].estimate = {1e-3, 1e-4, 1e-4};
    return 100 + time;
  };
  EXPECT_LT(race.advance(1e7), 15);
  EXPECT_GT(race.runners[0].estimate.best, race.runners[1].cost);
}

TEST(Chooser, DoesNotSpendAllOnSurveysOfAGrowingPattern) {
  Race race({steady(1e-6), learner(1e-3, 0.02)});
  race.population_at = [&race](double /*time*/) {
    // Its area goes with the square of its age, and so the time spent on it with the cube.
    const double cost = 1e-6 + 1e-4 * std::pow(race.spent[0], 2.0 / 3);
    race.runners[0].cost = cost;
    race.runners[0].estimate = {.hand_over = 1000 * cost, .likely = cost};
    race.survey_seconds = 400 * cost;
    return cost * 1e8;
  };
  race.advance(3e4);
  EXPECT_EQ(race.running, 1);
}

TEST(Chooser, WaitsWhileThePopulationFallsFast) {
  Race race({steady(1e-6), learner(1e-4, 0)});
  race.population_at = [](double time) { return 1e4 / (time + 1e-9); };
  race.chooser->start();
  race.advance(5e5);
  EXPECT_EQ(race.spent[1], 0);
}

TEST(Chooser, SeesASeedsChaosThroughButNotWhatGrowsOnFromIt) {
  for (const double generations : {2e4, 1e12}) {
    Race race({steady(2e-7), learner(1e-6, 0.01)});
    race.runners[0].estimate.hand_over = race.runners[1].estimate.hand_over = 1e-5;
    race.population_at = [&race](double /*time*/) { return race.spent[0] > 0 ? 500 : 9; };
    race.chooser->start();
    EXPECT_LT(race.advance(generations), 0.03);
    EXPECT_EQ(race.spent[1] > 0.001, generations > 2e4);
  }
}

TEST(Chooser, GivesALearnerOneMoreChanceOnceThePopulationIsSteady) {
  const auto time_taken = [](const std::function<double(double)>& population_at) {
    Race race({steady(1e-6), learner(1e-4, 0.4)});
    race.population_at = population_at;
    return race.advance(1e9);
  };
  EXPECT_LT(time_taken([](double /*time*/) { return 100; }),
            0.75 * time_taken([](double time) { return 100 + time; }));
}

TEST(Chooser, KeepsTheMemoryOfAHopelessTrialSmall) {
  std::vector field{steady(1e-6), learner(1e-4, HUGE_VAL)};
  field[1].bytes_a_second = 100e6;
  Race race(field);
  race.advance(600e6);
  EXPECT_GT(race.most_bytes, 100e6);
  EXPECT_LT(race.most_bytes, 256e6);
}

TEST(Chooser, ReplacesAFailedEngineUntilAllHaveFailedAtThatPoint) {
  Race race({steady(1e-6, 1), steady(1e-6, 2), steady(1e-6, 3)});
  race.advance(100);
  EXPECT_TRUE(race.chooser->replace_failed(true));
  EXPECT_TRUE(race.chooser->replace_failed(true));
  EXPECT_FALSE(race.chooser->replace_failed(true));
  race.advance(100);
  EXPECT_TRUE(race.chooser->replace_failed(true));
  EXPECT_THAT(race.holders, ElementsAre(0, 1, 2, 0));
}

}  // namespace
}  // namespace swarlife
