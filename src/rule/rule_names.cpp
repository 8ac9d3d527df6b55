#include <array>

#include "rule/spelling.hpp"
#include "support/text.hpp"

namespace swarlife {
namespace {

struct NamedRule {
  std::string_view key;
  std::string_view text;
};

constexpr auto named_rules = std::to_array<NamedRule>({
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conwayslife", "b3/s23"},
    {"gameoflife", "b3/s23"},
    {"conwaysgameoflife", "b3/s23"},
    {"conways", "b3/s23"},
    {"conwaylife", "b3/s23"},
    {"gol", "b3/s23"},
    {"cgol", "b3/s23"},
    {"2x2", "b36/s125"},
    {"34life", "b34/s34"},
    {"amoeba", "b357/s1358"},
    {"anneal", "b4678/s35678"},
    {"antilife", "b0123478/s01234678"},
    {"assimilation", "b345/s4567"},
    {"bacteria", "b34/s456"},
    {"blinkerlife", "b36/s235"},
    {"blinkers", "b345/s2"},
    {"bugs", "b3567/s15678"},
    {"coagulations", "b378/s235678"},
    {"coral", "b3/s45678"},
    {"corrosionofconformity", "b3/s124"},
    {"dayandnight", "b3678/s34678"},
    {"daynight", "b3678/s34678"},
    {"diamoeba", "b35678/s5678"},
    {"dotlife", "b3/s023"},
    {"drighlife", "b367/s23"},
    {"drylife", "b37/s23"},
    {"eightlife", "b3/s238"},
    {"electrifiedmaze", "b45/s12345"},
    {"flakes", "b3/s012345678"},
    {"flock", "b3/s12"},
    {"fredkin", "b1357/s02468"},
    {"gems", "b3457/s4568"},
    {"gemsminor", "b34578/s456"},
    {"geology", "b3578/s24678"},
    {"gnarl", "b1/s1"},
    {"groundedlife", "b35/s23"},
    {"highflock", "b36/s12"},
    {"highlife", "b36/s23"},
    {"holstein", "b35678/s4678"},
    {"honeylife", "b38/s238"},
    {"htrees", "b1/s012345678"},
    {"iceballs", "b25678/s5678"},
    {"inverselife", "b0123478/s34678"},
    {"justfriends", "b2-a/s12"},
    {"leaplife", "b2n3/s23-q"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"livefreeordie", "b2/s0"},
    {"longlife", "b345/s5"},
    {"lowdeath", "b368/s238"},
    {"lowlife", "b3/s13"},
    {"lwod", "b3/s012345678"},
    {"maze", "b3/s12345"},
    {"mazectric", "b3/s1234"},
    {"mazectricwithmice", "b37/s1234"},
    {"mazewithmice", "b37/s12345"},
    {"morley", "b368/s245"},
    {"move", "b368/s245"},
    {"omosso", "b2k3acijr4ijqy6i7c/s2aek3ijnqr4it5n"},
    {"pedestrianlife", "b38/s23"},
    {"persianrug", "b234/s"},
    {"plowworld", "b378/s012345678"},
    {"pseudolife", "b357/s238"},
    {"replicator", "b1357/s1357"},
    {"salad", "b2i34c/s2-i3"},
    {"seeds", "b2/s"},
    {"serviettes", "b234/s"},
    {"snowflakes", "b2ci3ai4c8/s02ae3eijkq4iz5ar6i7e"},
    {"snowlife", "b3/s1237"},
    {"stains", "b3678/s235678"},
    {"startrek", "b3/s0248"},
    {"tdrylife", "b37/s2-i34q"},
    {"thighlife", "b36/s2-i34q"},
    {"tlife", "b3/s2-i34q"},
    {"vote", "b5678/s45678"},
    {"vote45", "b4678/s35678"},
    {"walledcities", "b45678/s2345"},
});

}  // namespace

std::string_view rule_named(std::string_view name) {
  const std::string key = name_key(name);
  for (const NamedRule& named : named_rules) {
    if (named.key == key) return named.text;
  }
  return {};
}

}  // namespace swarlife
