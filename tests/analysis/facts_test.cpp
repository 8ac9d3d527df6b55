// Published facts: collisions, statistics, guns and puffers.

#include <map>
#include <tuple>

#include "formats/apgcode.hpp"
#include "swarlife/identify.hpp"
#include "viewer/patterns.hpp"

namespace swarlife {
namespace {

/// The same text for all the ways to turn, mirror, move or delay a collision: the least of its
/// forms in the last generation in which the gliders are as they would be alone.
std::string collision_name(Pattern first, Pattern second) {
  Universe both(first | second, {}, 0, {.threads = 1});
  Universe one(first, {}, 0, {.threads = 1});
  Universe other(second, {}, 0, {.threads = 1});
  for (int generation = 0; generation < 80; ++generation) {
    for (Universe* universe : {&both, &one, &other}) universe->advance(1);
    if (both.pattern() != (one.pattern() | other.pattern())) {
      const Pattern last = first | second;
      return canonical_apgcode_body({&last, 1});
    }
    first = one.pattern();
    second = other.pattern();
  }
  return "";
}

std::vector<Document> two_glider_collisions() {
  std::map<std::string, Document> collisions;
  const Pattern glider = placed("glider", -6, -6);
  for (const Orientation way : {Orientation::flip_x, Orientation::rot180}) {
    for (int delay = 0; delay < 4; ++delay) {
      const Pattern other = after({glider}, delay).oriented(way);
      // Head on, only the lane matters, and the parity of the distance. Across, the timing too.
      const int least_y = way == Orientation::rot180 ? 0 : -7;
      for (int y = least_y; y <= (way == Orientation::rot180 ? 1 : 7); ++y) {
        for (int x = 0; x <= (way == Orientation::rot180 ? 8 : 1); ++x) {
          const Pattern moved = other.translated(x, y);
          collisions.insert({collision_name(glider, moved), {glider | moved}});
        }
      }
    }
  }
  collisions.erase("");
  std::vector<Document> documents;
  for (const auto& [name, document] : collisions) documents.push_back(document);
  return documents;
}

TEST(TwoGliders, CollideInThe71KnownWays) {
  const std::vector<Document> collisions = two_glider_collisions();
  EXPECT_EQ(collisions.size(), 71);
  std::map<ObjectCounts, int> outcomes;
  BigInt longest;
  for (const BatchResult& result : identify_all(collisions)) {
    ++outcomes[result.identity.objects.value()];
    longest = std::max(longest, result.identity.lifespan.value());
  }
  const std::map<ObjectCounts, int> known{
      {{}, 28},
      {{{"xs4_33", 1}}, 6},
      {{{"xp2_7", 1}}, 3},
      {{{"xq4_153", 1}}, 2},  // The kickbacks.
      {{{"xs6_696", 1}}, 1},
      {{{"xs5_253", 1}}, 1},
      {{{"xs7_2596", 1}}, 1},
      {{{"xs7_178c", 1}}, 1},
      {{{"xs8_6996", 1}}, 2},
      {{{"xs4_33", 3}, {"xs6_356", 1}, {"xq4_153", 2}}, 3},  // A B-heptomino.
      {{{"xs4_33", 6}, {"xp2_7", 5}, {"xs8_6996", 2}}, 3},   // A pi-heptomino.
  };
  for (const auto& [objects, count] : known) {
    EXPECT_EQ(outcomes[objects], count) << testing::PrintToString(objects);
  }
  EXPECT_TRUE(outcomes.contains({{"xs6_696", 4}}));  // A honey farm.
  EXPECT_TRUE(outcomes.contains({{"xp2_7", 4}}));    // A traffic light.
  EXPECT_GT(longest, 530);                           // The two-glider mess.
  EXPECT_LT(longest, 580);
}

Statistics statistics_for(const std::string& text, const std::string& rule = "") {
  return identify(document_of(text, rule)).statistics.value();
}

TEST(Statistics, AreLifeWikis) {
  const Statistics pulsar = statistics_for("pulsar");
  EXPECT_NEAR(pulsar.heat, 42.67, 0.01);
  EXPECT_EQ(std::tuple(pulsar.mod, pulsar.rotor, pulsar.stator, pulsar.min_population,
                       pulsar.max_population),
            std::tuple(3, 64, 24, 48, 72));
  const Statistics blinker = statistics_for("blinker");
  EXPECT_EQ(std::tuple(blinker.mod, blinker.min_rule, blinker.max_rule),
            std::tuple(1, "B3i/S2i", "B2-a345678/S01c2345678"));
  EXPECT_EQ(statistics_for("lwss").heat, 11);
  // Of a blinker beside a pentadecathlon no cell has the period 30.
  const Statistics pair =
      identify(together({placed("blinker", 0, 0), placed("pentadecathlon", 20, 0)}))
          .statistics.value();
  EXPECT_GT(pair.volatility, 0.9);
  EXPECT_EQ(pair.strict_volatility, 0);
}

TEST(Statistics, NameEverySymmetry) {
  const std::map<std::string, std::string> shapes{{"C1", "3o$o!"},
                                                  {"C2_1", "2o$bo$b2o!"},
                                                  {"C2_2", "2o$b2o!"},
                                                  {"C2_4", "2o$2b2o!"},
                                                  {"C4_1", "bo$b4o$bobo$4o$3bo!"},
                                                  {"C4_4", "bo$3bo$o$2bo!"},
                                                  {"D2_+1", "3o$bo!"},
                                                  {"D2_+2", "4o$b2o!"},
                                                  {"D2_x", "2o$o!"},
                                                  {"D4_+1", "3o!"},
                                                  {"D4_+2", "2o!"},
                                                  {"D4_+4", "4o$4o!"},
                                                  {"D4_x1", "o$bo$2bo!"},
                                                  {"D4_x4", "o$bo!"},
                                                  {"D8_1", "o!"},
                                                  {"D8_4", "2o$2o!"}};
  for (const auto& [name, shape] : shapes) {
    EXPECT_EQ(statistics_for(shape, "B/S012345678").symmetry, name);
  }
}

TEST(Statistics, BoundTheRulesThatRunItTheSame) {
  for (const auto& [text, rule] : {std::pair{"pentadecathlon", "B3/S23"},
                                   {"lwss", "B3/S23"},
                                   {"o!", "B012345678/S"},
                                   {"block", "B0123478/S01234678"}}) {
    const Document document = document_of(text, rule);
    const Identity own = identify(document);
    for (const std::string& bound : {own.statistics.value().min_rule, own.statistics->max_rule}) {
      EXPECT_EQ(identify({document.pattern, Rule::parse(bound)}).apgcode, own.apgcode) << bound;
    }
  }
}

std::string emitter_of(const Document& document) {
  const Identity found = identify(document, {.limit = 30'000});
  std::string text = std::string(name_of(found.kind)) + " " + found.motion.period.get_str();
  if (found.motion.moves()) text += " " + speed_text(found.motion);
  for (const auto& [code, count] : found.emits.value_or(ObjectCounts{})) {
    text += ", " + std::to_string(count) + " " + std::string(common_name(code));
  }
  return found.proven ? text : text + "?";
}

TEST(Emitters, HaveThePeriodOfTheirCore) {
  const Pattern gun = placed("gosper-gun", 0, 0);
  EXPECT_EQ(emitter_of({gun}), "gun 30, 1 glider");
  EXPECT_EQ(emitter_of({gun | gun.oriented(Orientation::rot180).translated(0, -9)}),
            "gun 30, 2 glider");
  // A gun with company: a blinker stays with it, and a ship leaves.
  EXPECT_EQ(emitter_of({gun | placed("blinker", -20, 0) | placed("lwss", 0, -30)}),
            "gun 30, 1 glider");
  EXPECT_EQ(emitter_of(document_of("6bo$4bob2o$4bobo$4bo$2bo$obo!")),
            "puffer 288 c/12 diagonal, 8 block");
}

TEST(Emitters, AreNotProvenWhileSomethingLiesInTheWay) {
  // The stream reaches this block after about 40,000 generations.
  const Pattern gun = placed("gosper-gun", 0, 0);
  EXPECT_FALSE(identify({gun | placed("block", 10'014, 10'000)}, {.limit = 8000}).proven);
  // This ship crosses the stream when its first glider has long passed.
  const Identity crossed = identify({gun | placed("lwss", -9000, 2000)}, {.limit = 8000});
  EXPECT_EQ(crossed.kind, Identity::Kind::gun);
  EXPECT_FALSE(crossed.proven);
}

TEST(Emitters, AreNotReplicators) {
  const Document collision = document_of("6bo$6bobo$o5b2o$b2o$2o4$2bo$b2o$bobo!", "B36/S23");
  EXPECT_EQ(identify(collision).kind, Identity::Kind::unresolved);
}

TEST(Growth, GetsItsOrder) {
  const Identity square = identify(document_of("o!", "B12345678/S012345678"), {.limit = 300});
  EXPECT_EQ(square.growth.value().order, Growth::Order::quadratic);
  EXPECT_FALSE(square.proven);
  EXPECT_FALSE(identify(document_of("acorn"), {.limit = 50}).growth);
}

}  // namespace
}  // namespace swarlife
