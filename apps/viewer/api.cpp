#include "viewer/api.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

#include "os/machine.hpp"
#include "support/text.hpp"
#include "support/values.hpp"
#include "swarlife/error.hpp"
#include "swarlife/nearest.hpp"
#include "swarlife/output.hpp"
#include "swarlife/search.hpp"
#include "swarlife/sources.hpp"
#include "swarlife/storage.hpp"
#include "viewer/dropped_rules.hpp"
#include "viewer/export.hpp"
#include "viewer/findings.hpp"
#include "viewer/frame_bytes.hpp"
#include "viewer/json.hpp"
#include "viewer/request.hpp"

namespace swarlife::viewer {
namespace {

/// The present. With `selection=true`, what floats or is selected, if anything.
Document asked_for(const Status& status, const HttpRequest& request) {
  const Moment& moment = status.snapshot->moment;
  Document document = moment.document();
  const bool wants_part = asks_for(request, "selection");
  if (wants_part && status.floating) return status.floating->moment.document();
  if (wants_part && status.selection) {
    const auto& [box, lift] = *status.selection;
    document.pattern = lift ? lift->cells : document.pattern.cropped(box);
    // Lifted cells may hang over the edge of the grid.
    const Box extent = document.pattern.occupied().bounding_box().value_or(Box{});
    if (part_on(moment.rule.grid(), extent) != extent) document.rule = moment.rule.without_grid();
  } else {
    document.comments = moment.caption->comments;
  }
  return document;
}

/// What the session is to do with a request.
using Handler = void (*)(Session&, const HttpRequest&);

template <void (Session::*Command)()>
void without_arguments(Session& session, const HttpRequest& /*request*/) {
  (session.*Command)();
}

void set_speed(Session& session, const HttpRequest& request) {
  if (request.parameters.contains("change")) {
    return session.change_speed(integer_of(request, "change", -1, 1));
  }
  session.set_speed(integer_of(request, "level", slowest_speed, doubling_speed));
}

void draw(Session& session, const HttpRequest& request) {
  session.draw(integer_of(request, "x"), integer_of(request, "y"), stroke_of(request),
               integer_of(request, "state", 0, 255));
}

Handler handler_of(std::string_view route) {
  constexpr std::array<std::pair<std::string_view, Handler>, 23> handlers{{
      {"play-or-pause", without_arguments<&Session::play_or_pause>},
      {"pause", without_arguments<&Session::pause>},
      {"step", without_arguments<&Session::step>},
      {"step-back", without_arguments<&Session::step_back>},
      {"reset", without_arguments<&Session::reset>},
      {"undo", without_arguments<&Session::undo>},
      {"redo", without_arguments<&Session::redo>},
      {"select-all", without_arguments<&Session::select_all>},
      {"deselect", without_arguments<&Session::deselect>},
      {"clear", without_arguments<&Session::clear_selection>},
      {"crop", without_arguments<&Session::crop_to_selection>},
      {"advance-floating", without_arguments<&Session::advance_floating>},
      {"discard-floating", without_arguments<&Session::discard_floating>},
      {"replace-with-floating", without_arguments<&Session::replace_with_floating>},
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

Api::Api(const Moment& start, const UniverseOptions& options, Host host)
    : options_(options),
      memory_budget_(memory_budget(options.memory)),
      host_(std::move(host)),
      drafts_(host_.drafts),
      player_(start, options, host_.attend_step) {
  if (!host_.dropped_rules.empty()) {
    host_.rule_folders.insert(host_.rule_folders.begin(), host_.dropped_rules);
  }
}

HttpResponse Api::answer(std::string_view route, const HttpRequest& request) {
  try {
    if (!take_prefix(route, "api/")) return plain_response(404, "there is no such page");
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
    return json_response(
        state_json(update, offer(update.status.snapshot), drafts_ ? drafts_->failure() : ""));
  }
  if (route == "frame") return frame(request);
  if (route == "drafts")
    return json_response(drafts_ ? json_of(drafts_->left_behind()) : Json::array());
  if (route == "examples") {
    Messages names;
    for (const BuiltinPattern& pattern : builtin_patterns()) names.emplace_back(pattern.name);
    return json_response(json_of(names));
  }
  if (route == "place") {
    return json_response(json_of(Box{parse_signed_count(trimmed(text_of(request, "x"))),
                                     parse_signed_count(trimmed(text_of(request, "y"))), 1, 1}));
  }
  const Status status = player_.update().status;
  const Moment& moment = status.snapshot->moment;
  if (route == "caption") return json_response(json_of(*moment.caption));
  if (route == "populations") return json_response(json_of(moment.record->samples()));
  if (route == "nearest" || route == "signpost") {
    return json_response(
        json_of(nearest_cell(moment.pattern, integer_of(request, "x"), integer_of(request, "y"))));
  }
  if (route == "export") {
    return export_response(asked_for(status, request), format_for("." + text_of(request, "format")),
                           memory_budget_ / 8);
  }
  return plain_response(404, "there is no such query");
}

HttpResponse Api::post(std::string_view route, const HttpRequest& request) {
  Messages messages;
  if (const Handler handler = handler_of(route)) {
    messages = call([&](Session& session) { handler(session, request); });
  } else if (route == "go") {
    const BigInt generation = parse_count(trimmed(request.body));
    messages = call([&](Session& session) { session.go_to(generation); });
  } else if (route == "rule") {
    const Rule rule = Rule::find(request.body, host_.rule_folders, options_.memory);
    messages = call([&](Session& session) { session.set_rule(rule); });
  } else if (route == "load" || route == "paste") {
    messages = receive(request, route == "load" ? &Session::load : &Session::paste);
  } else if (route == "findings") {
    return findings(request);
  } else if (route == "stop-identifying") {
    stopped_inquiry_ = id_of(request, "inquiry");
  } else if (route == "restore" && drafts_) {
    messages = restore(text_of(request, "id"), text_of(request, "name"));
  } else if (route == "discard" && drafts_) {
    drafts_->discard(text_of(request, "id"));
  } else if (route == "saved" && drafts_) {
    note_saved(id_of(request, "changes"));
  } else {
    return plain_response(404, "there is no such command");
  }
  return json_response(json_of(messages));
}

Api::Messages Api::call(const std::function<void(Session&)>& command) {
  Messages notices;
  player_.call([&](Session& session) {
    session.take_notices();  // Those of a command that failed.
    const std::uint64_t edits = session.status().edits;
    command(session);
    notices = session.take_notices();
    if (drafts_ == nullptr || session.status().edits == edits) return;
    const Moment& last = session.last_change();
    if (last.is_edited) return drafts_->keep(last);
    drafts_->drop(last.caption->serial);
  });
  return notices;
}

std::uint64_t Api::offer(const std::shared_ptr<const Snapshot>& snapshot) {
  // A slow page may ask for a frame many states later. Large patterns step slowly too.
  constexpr std::size_t least_kept = 3;
  constexpr std::size_t most_kept = 128;
  const std::lock_guard lock(mutex_);
  if (offered_.empty() || offered_.back().snapshot != snapshot) {
    offered_.push_back({offered_.empty() ? 1 : offered_.back().id + 1, snapshot});
    const double room = static_cast<double>(memory_budget_) / 64;
    const double each = storage_bytes(snapshot->moment.pattern) + snapshot->moment.record->bytes();
    while (offered_.size() > least_kept &&
           (offered_.size() > most_kept || each * static_cast<double>(offered_.size()) > room)) {
      offered_.pop_front();
    }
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
  return {200, "application/octet-stream", frame_bytes(draw_raster().pixels)};
}

ReadOptions Api::read_options(Messages& warnings) const {
  return {.memory = options_.memory,
          .warn = [&warnings](const std::string& line) { warnings.push_back(line); },
          .rule_folders = host_.rule_folders};
}

Api::Messages Api::receive(const HttpRequest& request, void (Session::*take)(const Moment&)) {
  if (const auto name = keep_if_rule_file(request.body, host_.dropped_rules)) {
    return {
        fmt::format("The rule {} is ready. Open a pattern that uses it, or type its name.", *name)};
  }
  Messages messages;
  Document document;
  try {
    document = read_text(request.body, read_options(messages));
  } catch (const Error&) {
    const std::optional<NamedSoup> soup = soup_named_by(request.body);
    if (!soup) throw;
    return open_soup(*soup);
  }
  const Moment moment = Moment::of(document, text_of(request, "name"), ++patterns_loaded_);
  const Messages notices = call([&](Session& session) { (session.*take)(moment); });
  messages.insert(messages.end(), notices.begin(), notices.end());
  return messages;
}

Api::Messages Api::open_soup(const NamedSoup& soup) {
  const std::string symmetry = soup.symmetry.empty() ? "C1" : soup.symmetry;
  const Rule rule = soup.rule.empty() ? player_.update().status.snapshot->moment.rule.without_grid()
                                      : Rule::find(soup.rule, host_.rule_folders).without_grid();
  const Moment moment =
      Moment::of({hashsoup(soup.id, symmetry).under(rule), rule}, soup.id, ++patterns_loaded_);
  call([&](Session& session) { session.load(moment); });
  if (!soup.rule.empty()) return {};
  return {
      fmt::format("Opened the {} soup {} under {}. For another kind, paste a line such as: "
                  "{} D8_1 B36/S23",
                  symmetry, soup.id, rule.text(), soup.id)};
}

/// The old draft goes only once the new one is written.
Api::Messages Api::restore(const std::string& id, const std::string& name) {
  Messages messages;
  Moment moment = Moment::of(drafts_->read(id, read_options(messages)), name, ++patterns_loaded_);
  moment.is_edited = true;
  call([&](Session& session) { session.load(moment); });
  drafts_->flush();
  if (drafts_->failure().empty()) drafts_->discard(id);
  return messages;
}

/// The page has saved the board as it was after so many changes.
void Api::note_saved(std::uint64_t changes) {
  player_.call([&](Session& session) {
    const Moment& last = session.last_change();
    if (last.is_edited && session.status().changes == changes) drafts_->drop(last.caption->serial);
  });
}

HttpResponse Api::findings(const HttpRequest& request) {
  const Status asked = player_.update().status;
  const Document document = asked_for(asked, request);
  const auto still_wanted = [&, inquiry = id_of(request, "inquiry")](const Progress&) {
    if (host_.attend_inquiry && !host_.attend_inquiry()) return false;
    return stopped_inquiry_ != inquiry && player_.update().status.changes == asked.changes;
  };
  const Identity identity =
      identify(document, {.with_cells = true, .universe = options_, .hook = still_wanted});
  return json_response(findings_json(document, identity));
}

}  // namespace swarlife::viewer
