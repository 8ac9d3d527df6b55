#include <array>

#include "analysis/json.hpp"
#include "swarlife/identify.hpp"

namespace swarlife {
namespace {

using FieldVisitor = std::function<void(std::string_view, const FieldValue&)>;

/// Few reports have more.
constexpr std::size_t usual_fields = 16;

void visit_move(const Motion& motion, const FieldVisitor& visit) {
  visit("dx", motion.dx);
  visit("dy", motion.dy);
  if (motion.moves()) visit("speed", std::string_view(speed_text(motion)));
}

void visit_statistics(const Statistics& statistics, bool moves, const FieldVisitor& visit) {
  if (statistics.mod != 0) visit("mod", BigInt(statistics.mod));
  visit("heat", statistics.heat);
  visit("volatility", statistics.volatility);
  visit("strict_volatility", statistics.strict_volatility);
  if (!moves) {
    visit("rotor", BigInt(statistics.rotor));
    visit("stator", BigInt(statistics.stator));
  }
  visit("min_population", BigInt(statistics.min_population));
  visit("max_population", BigInt(statistics.max_population));
  if (!statistics.symmetry.empty()) visit("symmetry", std::string_view(statistics.symmetry));
  if (statistics.min_rule.empty()) return;
  visit("min_rule", std::string_view(statistics.min_rule));
  visit("max_rule", std::string_view(statistics.max_rule));
}

/// Counts are decimal strings, since many readers would round a large number.
struct FieldToJson {
  Json operator()(const BigInt& count) const { return count.get_str(); }
  Json operator()(const ObjectCounts* counts) const {
    Json all = json_object(counts->size());
    for (const auto& [code, count] : *counts) add_field(all, code, std::to_string(count));
    return all;
  }
  Json operator()(const auto& value) const { return value; }
};

FieldVisitor adding_to(Json& json) {
  return [&json](std::string_view name, const FieldValue& value) {
    add_field(json, name, std::visit(FieldToJson(), value));
  };
}

Json json_of_place(const PlacedObject& object) {
  Json json = json_object(usual_fields);
  const FieldVisitor add = adding_to(json);
  add("apgcode", std::string_view(object.apgcode));
  if (const std::string_view name = common_name(object.apgcode); !name.empty()) add("name", name);
  add("x", object.box.x);
  add("y", object.box.y);
  add("width", object.box.width);
  add("height", object.box.height);
  add("period", object.motion.period);
  visit_move(object.motion, add);
  return json;
}

void add_identity(Json& json, const Identity& identity) {
  for_each_field(identity, adding_to(json));
  for (const PlacedObject& object : identity.placed_objects)
    json["placed_objects"].push_back(json_of_place(object));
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

void for_each_field(const Identity& identity, const FieldVisitor& visit) {
  using enum Identity::Kind;
  const Identity::Kind kind = identity.kind;
  const bool ends = kind == dies || kind == settles;
  const bool emits = kind == gun || kind == puffer;
  visit("kind", name_of(kind));
  if (identity.repeats() || kind == settles || kind == puffer ||
      (kind == gun && !identity.is_irregular)) {
    visit("period", identity.motion.period);
  }
  if (identity.motion.moves() || emits) visit_move(identity.motion, visit);
  if (!identity.apgcode.empty()) visit("apgcode", std::string_view(identity.apgcode));
  if (ends) visit("settles_at", identity.generation);
  if (kind == unresolved || emits) visit("generation", identity.generation);
  visit("population", identity.population);
  visit("proven", identity.proven);
  if (identity.is_irregular) visit("irregular", true);
  if (identity.lifespan) visit("lifespan", *identity.lifespan);
  if (kind == settles) {
    if (identity.ash_period) visit("ash_period", *identity.ash_period);
    visit("escaping", BigInt(identity.escaping));
  }
  if (identity.objects) visit("objects", &*identity.objects);
  if (identity.emits) visit("emits", &*identity.emits);
  if (identity.statistics) visit_statistics(*identity.statistics, identity.motion.moves(), visit);
  if (identity.growth) {
    visit("growth", name_of(identity.growth->order));
    visit("growth_exponent", identity.growth->exponent);
    visit("growth_rate", identity.growth->rate);
  }
  if (identity.quiet_until) visit("quiet_until", *identity.quiet_until);
}

std::string to_json(const Identity& identity) {
  Json json = json_object(usual_fields);
  add_identity(json, identity);
  return json_text(json);
}

std::string to_json(const BatchResult& result, std::string_view source, std::int64_t line) {
  Json json = json_object(usual_fields);
  add_field(json, "source", source);
  if (line != 0) add_field(json, "line", std::to_string(line));
  if (result.error) {
    add_field(json, "error", *result.error);
  } else {
    add_identity(json, result.identity);
  }
  return json_text(json);
}

std::string to_json(const PeriodCheck& check) {
  const bool holds = check.verdict == PeriodCheck::Verdict::holds;
  Json json = json_object(usual_fields);
  const FieldVisitor add = adding_to(json);
  add("period", check.motion.period);
  if (check.verdict != PeriodCheck::Verdict::stopped) add("holds", holds);
  if (holds) visit_move(check.motion, add);
  if (check.least) add("least_period", check.least->period);
  return json_text(json);
}

}  // namespace swarlife
