// The C++ behind swarlife.js. Counts travel as decimal strings.

#include <emscripten/bind.h>

#include <optional>
#include <string>
#include <vector>

#include "support/text.hpp"
#include "swarlife/identify.hpp"
#include "swarlife/output.hpp"
#include "swarlife/universe.hpp"
#include "web/values.hpp"

namespace swarlife::web {
namespace {

class BoundUniverse {
 public:
  /// Returns the reader's warnings.
  val open(const std::string& content, const std::string& rule, const std::string& engine,
           double memory) {
    return result_or_error([&] {
      val warnings = val::array();
      options_ = {.engine = engine, .memory = static_cast<std::uint64_t>(memory)};
      ReadOptions reading{.memory = options_.memory, .warn = [&](const std::string& line) {
                            warnings.call<void>("push", printable(line));
                          }};
      if (!rule.empty()) reading.rule = Rule::parse(rule);
      const Document document = read_text(content, reading);
      comments_ = document.comments;
      universe_.emplace(document.pattern, document.rule, document.generation, options_);
      return warnings;
    });
  }

  val advance(const std::string& generations, const val& keep_going) {
    return result_or_error([&] {
      return universe_->advance(BigInt(generations), [&](const Progress& progress) {
        return keep_going(progress.generation.get_str(), progress.fraction).as<bool>();
      });
    });
  }

  val generation() const { return val(universe_->generation().get_str()); }
  val rule() const { return val(universe_->rule().text()); }
  val engine() const { return val(std::string(universe_->engine())); }

  val population() const {
    return result_or_error([&] { return universe_->population().get_str(); });
  }

  val hash() const {
    return result_or_error([&] { return std::to_string(universe_->hash()); });
  }

  val bounding_box() const {
    return result_or_error([&] {
      const std::optional<Box> box = universe_->bounding_box();
      if (!box) return val::null();
      return val::array(std::vector{box->x.get_str(), box->y.get_str(), box->width.get_str(),
                                    box->height.get_str()});
    });
  }

  val text(const std::string& suffix) const {
    return result_or_error([&] { return write_text(document(), format_for("." + suffix)); });
  }

  val identity() const {
    return result_or_error(
        [&] { return to_json(identify(document(), {.with_cells = false, .universe = options_})); });
  }

 private:
  [[nodiscard]] Document document() const {
    return {universe_->pattern(), universe_->rule(), universe_->generation(), comments_};
  }

  UniverseOptions options_;
  std::vector<std::string> comments_;
  std::optional<Universe> universe_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(universe) {
  emscripten::class_<BoundUniverse>("Universe")
      .constructor<>()
      .function("open", &BoundUniverse::open)
      .function("advance", &BoundUniverse::advance)
      .function("generation", &BoundUniverse::generation)
      .function("rule", &BoundUniverse::rule)
      .function("engine", &BoundUniverse::engine)
      .function("population", &BoundUniverse::population)
      .function("hash", &BoundUniverse::hash)
      .function("boundingBox", &BoundUniverse::bounding_box)
      .function("text", &BoundUniverse::text)
      .function("identity", &BoundUniverse::identity);
}

}  // namespace swarlife::web
