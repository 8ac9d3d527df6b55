#include <fmt/core.h>

#include <array>

#include "swarlife/identify.hpp"

namespace swarlife {
namespace {

/// No key or value needs escaping: they are digits, codes, rules and fixed words. A batch writes
/// ten thousand reports a second, which leaves no time to build a tree for each.
class JsonObject {
 public:
  void add_raw(std::string_view key, std::string_view json) {
    text_.append(text_.empty() ? "{\"" : ",\"").append(key).append("\":").append(json);
  }

  void add(std::string_view key, std::string_view text) {
    add_raw(key, "\"");
    text_.append(text) += '"';
  }

  void add_count(std::string_view key, std::int64_t count) { add(key, std::to_string(count)); }

  void add_count(std::string_view key, const BigInt& count) { add(key, count.get_str()); }

  void add_number(std::string_view key, double number) { add_raw(key, fmt::format("{}", number)); }

  void add_counts(std::string_view key, const ObjectCounts& counts) {
    JsonObject all;
    for (const auto& [code, count] : counts) all.add_count(code, count);
    add_raw(key, std::move(all).text());
  }

  void add_move(const Motion& motion) {
    add_count("dx", motion.dx);
    add_count("dy", motion.dy);
    if (motion.moves()) add("speed", speed_text(motion));
  }

  std::string text() && { return text_.empty() ? "{}" : std::move(text_ += '}'); }

 private:
  std::string text_;
};

void add_statistics(JsonObject& json, const Statistics& statistics, bool moves) {
  if (statistics.mod != 0) json.add_count("mod", statistics.mod);
  json.add_number("heat", statistics.heat);
  json.add_number("volatility", statistics.volatility);
  json.add_number("strict_volatility", statistics.strict_volatility);
  if (!moves) {
    json.add_count("rotor", statistics.rotor);
    json.add_count("stator", statistics.stator);
  }
  json.add_count("min_population", statistics.min_population);
  json.add_count("max_population", statistics.max_population);
  if (!statistics.symmetry.empty()) json.add("symmetry", statistics.symmetry);
  if (statistics.min_rule.empty()) return;
  json.add("min_rule", statistics.min_rule);
  json.add("max_rule", statistics.max_rule);
}

std::string places_json(const std::vector<PlacedObject>& objects) {
  std::string list;
  for (const PlacedObject& object : objects) {
    JsonObject json;
    json.add("apgcode", object.apgcode);
    if (const std::string_view name = common_name(object.apgcode); !name.empty()) {
      json.add("name", name);
    }
    json.add_count("x", object.box.x);
    json.add_count("y", object.box.y);
    json.add_count("width", object.box.width);
    json.add_count("height", object.box.height);
    json.add_count("period", object.motion.period);
    json.add_move(object.motion);
    list.append(list.empty() ? "[" : ",").append(std::move(json).text());
  }
  return list + "]";
}

}  // namespace

std::string_view name_of(Identity::Kind kind) {
  constexpr std::array names{"empty",   "still-life", "oscillator", "spaceship", "dies",
                             "settles", "gun",        "puffer",     "unresolved"};
  return names[static_cast<int>(kind)];
}

std::string_view name_of(Growth::Order order) {
  constexpr std::array names{"linear", "quadratic", "other"};
  return names[static_cast<int>(order)];
}

std::string to_json(const Identity& identity) {
  using Kind = Identity::Kind;
  const Kind kind = identity.kind;
  const bool ends = kind == Kind::dies || kind == Kind::settles;
  const bool emits = kind == Kind::gun || kind == Kind::puffer;
  JsonObject json;
  json.add("kind", name_of(kind));
  if (identity.repeats() || kind == Kind::settles || emits) {
    json.add_count("period", identity.motion.period);
  }
  if (identity.motion.moves() || emits) json.add_move(identity.motion);
  if (!identity.apgcode.empty()) json.add("apgcode", identity.apgcode);
  if (ends) json.add_count("settles_at", identity.generation);
  if (kind == Kind::unresolved || emits) json.add_count("generation", identity.generation);
  json.add_count("population", identity.population);
  json.add_raw("proven", identity.proven ? "true" : "false");
  if (identity.lifespan) json.add_count("lifespan", *identity.lifespan);
  if (kind == Kind::settles) {
    if (identity.ash_period) json.add_count("ash_period", *identity.ash_period);
    json.add_count("escaping", identity.escaping);
  }
  if (identity.objects) json.add_counts("objects", *identity.objects);
  if (identity.emits) json.add_counts("emits", *identity.emits);
  if (identity.statistics) add_statistics(json, *identity.statistics, identity.motion.moves());
  if (identity.growth) {
    json.add("growth", name_of(identity.growth->order));
    json.add_number("growth_exponent", identity.growth->exponent);
    json.add_number("growth_rate", identity.growth->rate);
  }
  if (identity.quiet_until) json.add_count("quiet_until", *identity.quiet_until);
  if (!identity.placed_objects.empty()) {
    json.add_raw("placed_objects", places_json(identity.placed_objects));
  }
  return std::move(json).text();
}

std::string to_json(const PeriodCheck& check) {
  const bool holds = check.verdict == PeriodCheck::Verdict::holds;
  JsonObject json;
  json.add_count("period", check.motion.period);
  if (check.verdict != PeriodCheck::Verdict::stopped)
    json.add_raw("holds", holds ? "true" : "false");
  if (holds) json.add_move(check.motion);
  if (check.least) json.add_count("least_period", check.least->period);
  return std::move(json).text();
}

}  // namespace swarlife
