#include "swarlife/identify.hpp"

#include <algorithm>
#include <utility>

#include "analysis/anchor.hpp"
#include "analysis/fate.hpp"
#include "os/machine.hpp"
#include "pattern/access.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Turns the run's generations and positions into the document's.
void place(Identity& identity, const BigInt& generation, const Subject& subject) {
  if (generation != 0) {
    identity.generation += generation;
    if (identity.lifespan) *identity.lifespan += generation;
    if (identity.quiet_until) *identity.quiet_until += generation;
  }
  if (subject.x == 0 && subject.y == 0) return;
  identity.ash = identity.ash.translated(subject.x, subject.y);
  identity.escaping_ships = identity.escaping_ships.translated(subject.x, subject.y);
  for (PlacedObject& object : identity.placed_objects) {
    object.box = translated(object.box, subject.x, subject.y);
  }
}

}  // namespace

struct Identifier::State {
  /// The latest rule's. A batch that mixes rules mostly has a rule to each pattern.
  RuleTools& tools_for(const Rule& rule) {
    if (!tools || tools->rule() != rule) {
      tools.emplace(tools ? tools->prepared().with_rule(rule)
                          : PreparedRule(rule, options.universe));
    }
    return *tools;
  }

  IdentifyOptions options;
  std::optional<RuleTools> tools{};
};

Identifier::Identifier(IdentifyOptions options) : state_(std::make_unique<State>()) {
  state_->options = std::move(options);
  const IdentifyOptions& given = state_->options;
  if (given.limit.value_or(1) < 1) throw Error("the limit must be at least 1 generation");
  if (!(given.seconds.value_or(1) >= 0)) throw Error("the time limit must not be negative");
}

Identifier::Identifier(Identifier&& other) noexcept = default;
Identifier& Identifier::operator=(Identifier&& other) noexcept = default;
Identifier::~Identifier() = default;

Identity Identifier::identify(const Document& document) {
  constexpr double usual_seconds = 20;
  const IdentifyOptions& options = state_->options;
  const bool is_usual = !options.limit && !options.seconds;
  const FateOptions limits{
      .generations = is_usual
                         ? usual_identify_limit
                         : std::min(options.limit.value_or(latest_generation), latest_generation),
      .seconds = is_usual ? usual_seconds : options.seconds,
      .leaves_steady_growth = is_usual,
      .with_cells = options.with_cells};
  if (PatternAccess::soup(document.pattern) != nullptr) {
    require_memory("the soup", storage_bytes(document.pattern),
                   memory_budget(options.universe.memory));
  }
  const Subject subject(document);
  Identity identity = fate_of(state_->tools_for(subject.rule), subject.pattern, document.generation,
                              limits, options.hook);
  place(identity, document.generation, subject);
  return identity;
}

Identity identify(const Document& document, const IdentifyOptions& options) {
  return Identifier(options).identify(document);
}

}  // namespace swarlife
