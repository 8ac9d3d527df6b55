#pragma once

// What a pattern is, what becomes of it, and what it is made of. docs/identify.md defines the
// terms.

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "swarlife/io.hpp"
#include "swarlife/universe.hpp"

namespace swarlife {

/// Cells that reappear (dx, dy) further on after `period` generations.
struct Motion {
  BigInt period = 1;
  BigInt dx{};
  BigInt dy{};

  [[nodiscard]] bool moves() const { return dx != 0 || dy != 0; }
  bool operator==(const Motion&) const = default;
};

/// In lowest terms: "c/4 diagonal", "2c/5 orthogonal", "(2,1)c/6". The motion must move.
std::string speed_text(const Motion& motion);

/// How many there are of each object, by apgcode.
using ObjectCounts = std::map<std::string, std::int64_t>;

/// "beehive" for xs6_696; empty if the object has no well-known name.
std::string_view common_name(std::string_view apgcode);

struct PlacedObject {
  std::string apgcode;
  Box box;  ///< Around its cells in generation Identity::lifespan.
  Motion motion;
};

/// Of a pattern that repeats, over one period.
struct Statistics {
  double heat = 0;  ///< The mean number of cells that change in a generation.
  std::int64_t min_population = 0;
  std::int64_t max_population = 0;

  std::int64_t rotor = 0;        ///< The cells that change; 0 for a ship.
  std::int64_t stator = 0;       ///< The cells that are always alive.
  double volatility = 0;         ///< The rotor's share of both; 1 for a ship.
  double strict_volatility = 0;  ///< The share with the full period; 1 for a ship.

  // These are 0 or empty where the edges of a bounded grid play a part.
  std::int64_t mod = 0;    ///< The generations until it returns in any orientation.
  std::string symmetry{};  ///< Of each phase, by Catagolue's name: C1, D2_+1, D8_4.
  std::string min_rule{};  ///< It runs the same in every isotropic rule from this one
  std::string max_rule{};  ///< to this. Empty unless its own rule is isotropic.
};

/// How the population has been rising. It is observed, and nothing proves that it goes on.
struct Growth {
  enum class Order { linear, quadratic, other };

  Order order = Order::other;
  double exponent = 0;  ///< The population rose as the generation to this power,
  double rate = 0;      ///< lately by this many cells a generation.
};

/// Generations are absolute: they count on from that of the document.
struct Identity {
  enum class Kind {
    empty,
    still_life,
    oscillator,
    spaceship,
    dies,
    settles,
    gun,     ///< A fixed core that sends out ships.
    puffer,  ///< A moving core that leaves anything behind, so a rake too.
    unresolved,
  };

  Kind kind = Kind::unresolved;

  /// Whether the kind and the motion hold for ever. A gun or a puffer may be only observed.
  bool proven = false;

  /// If it repeats, the start. If it dies or settles, the first from which the population repeats.
  /// For a gun or a puffer, one by which the core was periodic. Else the last one run.
  BigInt generation{};
  BigInt population{};  ///< At `generation`.

  /// Of the whole, or of the core of a gun or a puffer. If ships escape from a pattern that
  /// settles, the period is that after which every part has its shape again.
  Motion motion{};

  std::string apgcode{};                   ///< If it repeats, and is not huge.
  std::optional<Statistics> statistics{};  ///< If it repeats, and is not huge.

  // For all that end periodic.
  std::optional<BigInt> lifespan{};       ///< The first generation from which every part repeats.
  std::optional<BigInt> ash_period{};     ///< Of the parts that stay in place, if any do.
  std::int64_t escaping = 0;              ///< The ships that leave the rest.
  std::optional<ObjectCounts> objects{};  ///< None if the ash is too large or wraps round a grid.

  // These need IdentifyOptions::with_cells too.
  std::vector<PlacedObject> placed_objects{};  ///< In the reading order of their boxes.
  Pattern ash{};                               ///< All cells of generation `lifespan`.
  Pattern escaping_ships{};                    ///< Those of them that leave.

  std::optional<ObjectCounts> emits{};  ///< In each period of a gun or a puffer, if it separates.
  std::optional<Growth> growth{};       ///< Of an unresolved or irregular pattern.
  std::optional<BigInt> quiet_until{};  ///< Unresolved, with parts that cannot meet before this.

  /// A gun or a puffer whose output has shown no period. `motion` is that of the puffer's front.
  bool is_irregular = false;

  [[nodiscard]] bool repeats() const {
    return kind == Kind::still_life || kind == Kind::oscillator || kind == Kind::spaceship;
  }
};

/// As in the JSON report: "still-life", "linear".
std::string_view name_of(Identity::Kind kind);
std::string_view name_of(Growth::Order order);

using FieldValue = std::variant<bool, BigInt, double, std::string_view, const ObjectCounts*>;

/// Visits the fields of `swarlife identify --json` that apply, all but `placed_objects`.
void for_each_field(const Identity& identity,
                    const std::function<void(std::string_view name, const FieldValue&)>& visit);

/// The report of `swarlife identify --json`, on one line.
std::string to_json(const Identity& identity);

/// The report for people, line by line.
std::vector<std::string> describe(const Identity& identity);

constexpr std::int64_t usual_identify_limit = 100'000;

/// With neither limit it runs for the usual one or 20 s, and leaves steady growth sooner.
struct IdentifyOptions {
  std::optional<std::int64_t> limit{};  ///< Generations to run.
  std::optional<double> seconds{};      ///< Time to run.
  bool with_cells = true;               ///< Whether to give the ash and the objects' places.
  UniverseOptions universe{};
  ProgressHook hook{};  ///< Stopping leaves the pattern unresolved.
};

/// Runs the pattern until its fate is known or a limit is reached.
Identity identify(const Document& document, const IdentifyOptions& options = {});

/// The same for one pattern after another, at far less cost for each small one: it keeps the
/// engine and the objects that it has met. Use each from one thread at a time.
class Identifier {
 public:
  explicit Identifier(IdentifyOptions options = {});
  Identifier(Identifier&& other) noexcept;
  Identifier& operator=(Identifier&& other) noexcept;
  Identifier(const Identifier&) = delete;
  Identifier& operator=(const Identifier&) = delete;
  ~Identifier();

  Identity identify(const Document& document);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What became of one pattern of a batch.
struct BatchResult {
  Identity identity{};
  std::optional<std::string> error{};  ///< What was thrown in reading or running it.
};

/// The report of `swarlife identify --batch --json`. A `line` of 0 is left out.
std::string to_json(const BatchResult& result, std::string_view source, std::int64_t line = 0);

/// Reads one pattern. It is called on the thread that goes on to identify it.
using DocumentReader = std::function<Document()>;

/// Identifies many patterns side by side, each on one of `options.universe.threads` threads, which
/// share the memory. `next` gives the patterns, and an empty function after the last. `take` gets
/// the results in that order. Each of the two is called from any thread, but never twice at once;
/// what they throw ends the batch. The limits hold for each pattern. The hook is called on the
/// caller's thread, with the results so far as the generation. Returns false if it stopped the
/// work.
bool identify_each(const std::function<DocumentReader()>& next,
                   const std::function<void(BatchResult)>& take,
                   const IdentifyOptions& options = {});

/// A pattern of a batch, for a caller whose own work on a result is worth doing side by side too.
struct BatchJob {
  using Take = std::function<void()>;

  DocumentReader read;
  /// Called on the thread that has identified it. What it returns is called in the patterns' order.
  std::function<Take(BatchResult)> digest;
};

/// As identify_each(). `next` gives none after the last.
bool identify_jobs(const std::function<std::optional<BatchJob>()>& next,
                   const IdentifyOptions& options = {});

/// One result for each document, or for the first few if the hook stops it.
std::vector<BatchResult> identify_all(std::span<const Document> documents,
                                      const IdentifyOptions& options = {});

struct PeriodCheck {
  enum class Verdict { holds, fails, stopped };

  Verdict verdict = Verdict::stopped;
  Motion motion{};  ///< The claimed period and, if it holds, the displacement in that time.

  /// If it holds, the least period. None if the claim is too hard to factorise.
  std::optional<Motion> least{};
};

/// Whether the whole pattern is back on its own cells, perhaps moved, after `period` generations.
/// It goes there at the engines' full speed. Throws Error unless the period is positive.
PeriodCheck check_period(const Document& document, const BigInt& period,
                         const UniverseOptions& options = {}, const ProgressHook& hook = {});

std::string to_json(const PeriodCheck& check);
std::string describe(const PeriodCheck& check);

}  // namespace swarlife
