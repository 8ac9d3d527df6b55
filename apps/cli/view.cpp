#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <thread>

#include "cli/browser.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "os/machine.hpp"
#include "os/program/module.hpp"
#include "os/program/signals.hpp"
#include "support/values.hpp"
#include "swarlife/error.hpp"
#include "viewer/api.hpp"
#include "viewer/assets.hpp"
#include "viewer/draft_folder.hpp"
#include "viewer/gate.hpp"
#include "viewer/private_folder.hpp"

namespace swarlife::cli {
namespace {

std::unique_ptr<viewer::HttpServer> load_http_server(const viewer::HttpHandlers& handlers) {
  void* entry = module_entry(viewer::http_module, "swarlife_new_http_server");
  if (entry == nullptr) {
    throw Error(
        fmt::format("the viewer needs {}: copy it beside the program, or use `make install`",
                    viewer::http_module));
  }
  return std::unique_ptr<viewer::HttpServer>(
      reinterpret_cast<decltype(&viewer::swarlife_new_http_server)>(entry)(&handlers));
}

/// Where the XDG specification puts what a program keeps between runs.
std::filesystem::path viewer_state_folder() {
  const std::filesystem::path named = environment_variable("XDG_STATE_HOME").value_or("");
  const std::filesystem::path home = environment_variable("HOME").value_or("");
  return (named.is_absolute() ? named : home / ".local/state") / "swarlife";
}

/// A page that leads to the viewer, for as long as this object lives. Any user can read a command
/// line, so the browser is given this file, which only its owner can read, and not the secret.
class Doorway {
 public:
  Doorway(const std::filesystem::path& folder, const std::string& address)
      : path_(folder / (viewer::random_file_tag() + ".html")) {
    viewer::make_private_folder(folder);
    for (const auto& stale : viewer::unlocked_files(folder, ".html"))
      std::filesystem::remove(stale);
    lock_.emplace(path_);
    std::ofstream file(path_);
    std::filesystem::permissions(
        path_, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
    file << fmt::format(R"(<!doctype html><meta http-equiv="refresh" content="0;url={0}">)"
                        R"(<title>swarlife</title><a href="{0}">Open swarlife</a>)",
                        address);
    if (!file.flush()) throw Error("cannot write " + path_.string());
  }
  Doorway(const Doorway&) = delete;
  Doorway& operator=(const Doorway&) = delete;
  ~Doorway() {
    std::error_code is_gone;
    std::filesystem::remove(path_, is_gone);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  std::optional<FileLock> lock_;
};

/// Returns at once, since some browsers keep their opener until they close.
std::unique_ptr<Doorway> start_browser(const std::string& address) {
  if (!has_browser()) {
    print_note("found no browser to start; open the address in one yourself");
    return nullptr;
  }
  try {
    auto doorway = std::make_unique<Doorway>(viewer_state_folder(), address);
    std::thread([path = doorway->path()] {
      if (!open_in_browser(path))
        print_note("the browser failed; open the address in one yourself");
    }).detach();
    return doorway;
  } catch (const std::exception& error) {
    print_note(fmt::format("open the address in a browser yourself, because {}", error.what()));
    return nullptr;
  }
}

int run_view(const Arguments& given) {
  Arguments arguments = given;
  if (!names_pattern(arguments)) arguments.set("PATTERN", "gosper-gun");
  const auto wanted_port =
      static_cast<int>(arguments.get("--port", CountBetween{0, 65535}).value_or(0));
  const UniverseOptions options = universe_options(arguments);
  viewer::DraftFolder drafts(viewer_state_folder() / "unsaved");
  const std::filesystem::path dropped_rules =
      viewer_state_folder() / ("rules-" + viewer::random_file_tag());
  viewer::Api api(viewer::Moment::of(load_pattern(arguments), pattern_name(arguments)), options,
                  {rule_folders(arguments), dropped_rules.string(), &drafts});
  const viewer::Gate gate;
  const auto server = load_http_server(
      {[&](const viewer::HttpRequest& request) { return gate.refusal(request); },
       [&](const viewer::HttpRequest& request) {
         const auto route = std::string_view(request.path).substr(gate.root().size());
         const std::optional<viewer::HttpResponse> file = viewer::page_response(route);
         return file ? *file : api.answer(route, request);
       }});
  const int port = server->start(wanted_port);
  if (port == 0) {
    throw Error(fmt::format("cannot listen on port {}: {}", wanted_port,
                            std::generic_category().message(errno)));
  }

  const std::string address = fmt::format("http://127.0.0.1:{}{}", port, gate.root());
  defer_stop_signals();
  fmt::print("{}\n", address);
  flush_output();
  print_note("the viewer is running at this address; Ctrl-C stops it");
  std::unique_ptr<Doorway> doorway = arguments.has("--no-open") ? nullptr : start_browser(address);
  while (stop_signal() == 0) std::this_thread::sleep_for(std::chrono::milliseconds(50));

  doorway.reset();
  std::error_code stays;
  std::filesystem::remove_all(dropped_rules, stays);
  for (const std::filesystem::path& path : drafts.own_files()) {
    print_note("the next `swarlife view` will offer your unsaved work, which is in " +
               path.string());
  }
  if (!drafts.failure().empty()) print_error("unsaved work was not kept: " + drafts.failure());
  // Nothing else is worth waiting for, and a request or a step may be under way.
  die_if_stopped_by_terminal();
  std::_Exit(exit_status_for(stop_signal()));
}

}  // namespace

Command view_command() {
  const Options own{
      {"--port", "N", "The port on 127.0.0.1 (default: any free one)"},
      {"--no-open", "", "Only print the address; do not start a browser"},
  };
  return {.name = "view",
          .summary = "Explore and edit a pattern in the browser",
          .options = joined({pattern_options(), own, engine_options()}),
          .examples =
              {
                  "swarlife view",
                  "swarlife view gemini.mc.gz",
                  "swarlife view --soup 512x512 --rule B3/S23:T512,512",
                  "swarlife view acorn --port 8023 --no-open",
              },
          .run = run_view,
          .notes = "In the page, ? lists the keys."};
}

}  // namespace swarlife::cli
