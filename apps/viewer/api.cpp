#include "viewer/api.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <new>
#include <utility>

#include "formats/builtin.hpp"
#include "formats/output.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/identify.hpp"
#include "viewer/assets.hpp"
#include "viewer/gate.hpp"
#include "viewer/json.hpp"

namespace swarlife::viewer {
namespace {

const std::string& text_of(const HttpRequest& request, std::string_view name) {
  const auto found = request.parameters.find(name);
  if (found == request.parameters.end()) throw Error(fmt::format("the request lacks '{}'", name));
  return found->second;
}

BigInt integer_of(const HttpRequest& request, std::string_view name) {
  BigInt value;
  if (value.set_str(text_of(request, name), 10) != 0 || bit_length(value) > 2 * max_tree_level) {
    throw Error(fmt::format("'{}' must be a whole number", name));
  }
  return value;
}

template <typename Integer>
Integer integer_of(const HttpRequest& request, std::string_view name, Integer least, Integer most) {
  const BigInt value = integer_of(request, name);
  if (value < least || value > most) {
    throw Error(fmt::format("'{}' must be from {} to {}", name, least, most));
  }
  return static_cast<Integer>(value.get_si());
}

std::uint64_t id_of(const HttpRequest& request, std::string_view name) {
  return integer_of<std::uint64_t>(request, name, 0, low_bits(53));
}

Viewport viewport_of(const HttpRequest& request) {
  constexpr int longest_side = 10'000;
  return {integer_of(request, "x"), integer_of(request, "y"),
          integer_of(request, "shift", 0, max_tree_level),
          integer_of(request, "width", 1, longest_side),
          integer_of(request, "height", 1, longest_side)};
}

/// Pairs of numbers, with blanks between all.
std::vector<Cell> stroke_of(std::string_view text) {
  constexpr std::size_t most_cells = 100'000;
  const auto take_number = [&] {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{}) throw Error("a stroke must be pairs of whole numbers");
    text = trimmed(text.substr(end - text.data()));
    return number;
  };
  std::vector<Cell> cells;
  for (text = trimmed(text); !text.empty(); cells.push_back({take_number(), take_number()})) {
    if (cells.size() == most_cells) throw Error("the stroke is too long");
  }
  return cells;
}

HttpResponse page_response(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, const char*>, 4> types{
      {{".html", "text/html; charset=utf-8"},
       {".css", "text/css; charset=utf-8"},
       {".js", "text/javascript; charset=utf-8"},
       {".svg", "image/svg+xml"}}};
  if (const std::optional<std::string_view> content = page_file(name)) {
    for (const auto& [suffix, type] : types) {
      if (name.ends_with(suffix)) return {200, type, std::string(*content)};
    }
  }
  return plain_response(404, "there is no such page");
}

HttpResponse export_response(const Moment& moment, Format format) {
  constexpr std::size_t most_bytes = 256 << 20;
  Document document = moment.document();
  document.comments = moment.caption->comments;
  std::string text;
  std::vector<std::string> warnings;
  const auto append = [&](std::string_view bytes) {
    if (text.size() + bytes.size() > most_bytes) {
      throw Error("the text would be over " + format_bytes(most_bytes) + "; save it as macrocell");
    }
    text += bytes;
  };
  write_document(append, document, format,
                 [&](const std::string& line) { warnings.push_back(line); });
  return export_json(text, warnings);
}

/// The commands that take no arguments.
void (Session::*plain_command(std::string_view route))() {
  constexpr std::array<std::pair<std::string_view, void (Session::*)()>, 7> commands{
      {{"play-or-pause", &Session::play_or_pause},
       {"pause", &Session::pause},
       {"step", &Session::step},
       {"step-back", &Session::step_back},
       {"reset", &Session::reset},
       {"undo", &Session::undo},
       {"redo", &Session::redo}}};
  for (const auto& [name, command] : commands) {
    if (name == route) return command;
  }
  return nullptr;
}

}  // namespace

Api::Api(const Moment& start, const UniverseOptions& options, CountParser parse_count)
    : options_(options), parse_count_(std::move(parse_count)), player_(start, options) {}

HttpResponse Api::answer(std::string_view route, const HttpRequest& request) {
  try {
    if (!take_prefix(route, "api/")) return page_response(route.empty() ? "index.html" : route);
    return request.method == "POST" ? post(route, request) : get(route, request);
  } catch (const std::bad_alloc&) {
    return plain_response(500, "out of memory");
  } catch (const std::exception& error) {
    return plain_response(400, printable(error.what()));
  }
}

HttpResponse Api::get(std::string_view route, const HttpRequest& request) {
  if (route == "state") {
    const Player::Update update = player_.update(id_of(request, "after"), std::chrono::seconds(1));
    return state_json(update, offer(update.status.snapshot));
  }
  if (route == "frame") {
    const Raster raster = offered(id_of(request, "snapshot"))->draw(viewport_of(request));
    return {200, "application/octet-stream", run_length_encoded(raster)};
  }
  if (route == "examples") {
    Messages names;
    for (const BuiltinPattern& pattern : builtin_patterns()) names.emplace_back(pattern.name);
    return lines_json(names);
  }
  const Moment moment = player_.update().status.snapshot->moment;
  if (route == "caption") return caption_json(*moment.caption);
  if (route == "export")
    return export_response(moment, format_for("." + text_of(request, "format")));
  return plain_response(404, "there is no such query");
}

HttpResponse Api::post(std::string_view route, const HttpRequest& request) {
  Messages messages;
  if (const auto command = plain_command(route)) {
    player_.call(command);
  } else if (route == "speed" && request.parameters.contains("change")) {
    player_.call(
        [&](Session& session) { session.change_speed(integer_of(request, "change", -1, 1)); });
  } else if (route == "speed") {
    const int level = integer_of(request, "level", slowest_speed, doubling_speed);
    player_.call([&](Session& session) { session.set_speed(level); });
  } else if (route == "overlay") {
    player_.call(
        [&](Session& session) { session.set_overlay(text_of(request, "shown") == "true"); });
  } else if (route == "go") {
    const BigInt generation = parse_count_(trimmed(request.body));
    player_.call([&](Session& session) { session.go_to(generation); });
  } else if (route == "rule") {
    const Rule rule = Rule::parse(request.body);
    BigInt dropped;
    player_.call([&](Session& session) { dropped = session.set_rule(rule); });
    if (dropped > 0)
      messages.push_back("Cells outside the grid were dropped: " + with_commas(dropped));
  } else if (route == "draw") {
    const std::vector<Cell> cells = stroke_of(request.body);
    player_.call([&](Session& session) {
      session.draw(integer_of(request, "x"), integer_of(request, "y"), cells,
                   text_of(request, "alive") == "true");
    });
  } else if (route == "load") {
    messages = load(request);
  } else if (route == "identify") {
    messages = identify_present();
  } else if (route == "stop-identifying") {
    ++identify_stops_;
  } else {
    return plain_response(404, "there is no such command");
  }
  return lines_json(messages);
}

std::uint64_t Api::offer(const std::shared_ptr<const Snapshot>& snapshot) {
  constexpr std::size_t most_kept = 3;
  const std::lock_guard lock(mutex_);
  if (offered_.empty() || offered_.back().snapshot != snapshot) {
    offered_.push_back({offered_.empty() ? 1 : offered_.back().id + 1, snapshot});
    if (offered_.size() > most_kept) offered_.pop_front();
  }
  return offered_.back().id;
}

std::shared_ptr<const Snapshot> Api::offered(std::uint64_t id) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(offered_, id, &Offered::id);
  return found != offered_.end() ? found->snapshot : player_.update().status.snapshot;
}

Api::Messages Api::load(const HttpRequest& request) {
  Messages warnings;
  const auto warn = [&](const std::string& line) { warnings.push_back(line); };
  const Moment start =
      Moment::of(read_text(request.body, {.memory = options_.memory, .warn = warn}),
                 text_of(request, "name"), ++patterns_loaded_);
  player_.call([&](Session& session) { session.load(start); });
  return warnings;
}

Api::Messages Api::identify_present() {
  const Status asked = player_.update().status;
  const Document document = asked.snapshot->moment.document();
  const auto still_wanted = [&, stops = identify_stops_.load()](const Progress&) {
    return identify_stops_ == stops && player_.update().status.changes == asked.changes;
  };
  return describe(
      identify(document, {.with_cells = false, .universe = options_, .hook = still_wanted}));
}

}  // namespace swarlife::viewer
