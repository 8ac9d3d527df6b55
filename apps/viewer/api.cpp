#include "viewer/api.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "formats/builtin.hpp"
#include "formats/output.hpp"
#include "os/machine.hpp"
#include "rule/spelling.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "viewer/assets.hpp"
#include "viewer/export.hpp"
#include "viewer/gate.hpp"
#include "viewer/json.hpp"
#include "viewer/nearest.hpp"
#include "viewer/request.hpp"

namespace swarlife::viewer {
namespace {

using Command = std::function<void(Session&)>;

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

/// The present, or with `selection=true` any part of it that is selected.
Document asked_for(const Status& status, const HttpRequest& request) {
  const Moment& moment = status.snapshot->moment;
  Document document = moment.document();
  if (status.selection && asks_for(request, "selection")) {
    document.pattern = document.pattern.cropped(*status.selection);
  } else {
    document.comments = moment.caption->comments;
  }
  return document;
}

Command plain_command(std::string_view route) {
  constexpr std::array<std::pair<std::string_view, void (Session::*)()>, 14> commands{
      {{"play-or-pause", &Session::play_or_pause},
       {"pause", &Session::pause},
       {"step", &Session::step},
       {"step-back", &Session::step_back},
       {"reset", &Session::reset},
       {"undo", &Session::undo},
       {"redo", &Session::redo},
       {"select-all", &Session::select_all},
       {"deselect", &Session::deselect},
       {"clear", &Session::clear_selection},
       {"crop", &Session::crop_to_selection},
       {"advance-floating", &Session::advance_floating},
       {"discard-floating", &Session::discard_floating},
       {"replace-with-floating", &Session::replace_with_floating}}};
  for (const auto& [name, command] : commands) {
    if (name == route) return command;
  }
  return nullptr;
}

/// For a command with arguments: what the session is to do with the request.
using Handler = void (*)(Session&, const HttpRequest&);

void set_speed(Session& session, const HttpRequest& request) {
  if (request.parameters.contains("change")) {
    return session.change_speed(integer_of(request, "change", -1, 1));
  }
  session.set_speed(integer_of(request, "level", slowest_speed, doubling_speed));
}

void draw(Session& session, const HttpRequest& request) {
  const int state = request.parameters.contains("state")
                        ? integer_of(request, "state", 0, 255)
                        : static_cast<int>(text_of(request, "alive") == "true");
  session.draw(integer_of(request, "x"), integer_of(request, "y"), stroke_of(request), state);
}

Handler handler_of(std::string_view route) {
  constexpr std::array<std::pair<std::string_view, Handler>, 9> handlers{{
      {"speed", set_speed},
      {"draw", draw},
      {"overlay",
       [](Session& session, const HttpRequest& request) {
         session.set_overlay(text_of(request, "shown") == "true");
       }},
      {"go-by",
       [](Session& session, const HttpRequest& request) {
         session.go_by(integer_of(request, "generations"));
       }},
      {"select",
       [](Session& session, const HttpRequest& request) { session.select(box_of(request)); }},
      {"fill",
       [](Session& session, const HttpRequest& request) {
         session.fill_selection(integer_of(request, "state", 1, 255), id_of(request, "seed"));
       }},
      {"move",
       [](Session& session, const HttpRequest& request) {
         session.move_selection(integer_of(request, "x"), integer_of(request, "y"));
       }},
      {"turn",
       [](Session& session, const HttpRequest& request) {
         session.turn(parse_orientation(text_of(request, "orientation")));
       }},
      {"put-down",
       [](Session& session, const HttpRequest& request) {
         session.put_down(integer_of(request, "x"), integer_of(request, "y"));
       }},
  }};
  for (const auto& [name, handler] : handlers) {
    if (name == route) return handler;
  }
  return nullptr;
}

}  // namespace

Api::Api(const Moment& start, const UniverseOptions& options, Reading reading)
    : options_(options), reading_(std::move(reading)), player_(start, options) {}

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
  if (route == "frame") return frame(request);
  if (route == "examples") {
    Messages names;
    for (const BuiltinPattern& pattern : builtin_patterns()) names.emplace_back(pattern.name);
    return lines_json(names);
  }
  if (route == "place") {
    return box_json(Box{reading_.coordinate(trimmed(text_of(request, "x"))),
                        reading_.coordinate(trimmed(text_of(request, "y"))), 1, 1});
  }
  const Status status = player_.update().status;
  const Moment& moment = status.snapshot->moment;
  if (route == "caption") return caption_json(*moment.caption);
  if (route == "populations") return record_json(*moment.record);
  if (route == "nearest") {
    return box_json(
        nearest_cell(moment.pattern, integer_of(request, "x"), integer_of(request, "y")));
  }
  if (route == "export") {
    return export_response(asked_for(status, request), format_for("." + text_of(request, "format")),
                           memory_budget(options_.memory) / 8);
  }
  return plain_response(404, "there is no such query");
}

HttpResponse Api::post(std::string_view route, const HttpRequest& request) {
  Messages messages;
  if (const Command command = plain_command(route)) {
    messages = call(command);
  } else if (const Handler handler = handler_of(route)) {
    messages = call([&](Session& session) { handler(session, request); });
  } else if (route == "go") {
    const BigInt generation = reading_.count(trimmed(request.body));
    messages = call([&](Session& session) { session.go_to(generation); });
  } else if (route == "rule") {
    const Rule rule =
        parse_rule(request.body, {.folders = reading_.rule_folders, .memory = options_.memory});
    messages = call([&](Session& session) { session.set_rule(rule); });
  } else if (route == "load" || route == "paste") {
    messages = receive(request, route == "load" ? &Session::load : &Session::paste);
  } else if (route == "identify" || route == "findings") {
    return identified(request, route == "findings");
  } else if (route == "stop-identifying") {
    ++identify_stops_;
  } else {
    return plain_response(404, "there is no such command");
  }
  return lines_json(messages);
}

Api::Messages Api::call(const Command& command) {
  Messages notices;
  player_.call([&](Session& session) {
    session.take_notices();  // Those of a command that failed.
    command(session);
    notices = session.take_notices();
  });
  return notices;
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

HttpResponse Api::frame(const HttpRequest& request) {
  const Viewport viewport = viewport_of(request);
  const std::shared_ptr<const Snapshot> snapshot = asks_for(request, "floating")
                                                       ? player_.update().status.floating
                                                       : offered(id_of(request, "snapshot"));
  const auto draw_raster = [&] {
    if (!snapshot) return Raster(viewport.width, viewport.height);
    return asks_for(request, "states") ? snapshot->rasteriser.draw_states(viewport)
                                       : snapshot->draw(viewport);
  };
  return {200, "application/octet-stream", run_length_encoded(draw_raster())};
}

Api::Messages Api::receive(const HttpRequest& request, void (Session::*take)(const Moment&)) {
  Messages messages;
  const ReadOptions options{.memory = options_.memory,
                            .warn = [&](const std::string& line) { messages.push_back(line); },
                            .rule_folders = reading_.rule_folders};
  const Moment moment =
      Moment::of(read_text(request.body, options), text_of(request, "name"), ++patterns_loaded_);
  const Messages notices = call([&](Session& session) { (session.*take)(moment); });
  messages.insert(messages.end(), notices.begin(), notices.end());
  return messages;
}

HttpResponse Api::identified(const HttpRequest& request, bool with_objects) {
  const Status asked = player_.update().status;
  const Document document = asked_for(asked, request);
  const auto still_wanted = [&, stops = identify_stops_.load()](const Progress&) {
    return identify_stops_ == stops && player_.update().status.changes == asked.changes;
  };
  const Identity identity =
      identify(document, {.with_cells = with_objects, .universe = options_, .hook = still_wanted});
  return with_objects ? findings_json(findings_of(document, identity))
                      : lines_json(report_of(document, identity));
}

}  // namespace swarlife::viewer
