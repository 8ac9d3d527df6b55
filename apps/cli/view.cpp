#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "cli/browser.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/values.hpp"
#include "modules/module.hpp"
#include "swarlife/error.hpp"
#include "viewer/api.hpp"
#include "viewer/gate.hpp"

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

int run_view(const Arguments& given) {
  Arguments arguments = given;
  if (!names_pattern(arguments)) arguments.set("PATTERN", "gosper-gun");
  const auto wanted_port =
      static_cast<int>(arguments.get("--port", CountBetween{0, 65535}).value_or(0));
  const UniverseOptions options = universe_options(arguments);
  viewer::Api api(viewer::Moment::of(load_pattern(arguments), pattern_name(arguments)), options,
                  {parse_count, parse_signed_count, rule_folders(arguments)});
  const viewer::Gate gate;
  const auto server = load_http_server(
      {[&](const viewer::HttpRequest& request) { return gate.refusal(request); },
       [&](const viewer::HttpRequest& request) {
         return api.answer(std::string_view(request.path).substr(gate.root().size()), request);
       }});
  const int port = server->start(wanted_port);
  if (port == 0) {
    throw Error(fmt::format("cannot listen on port {}: {}", wanted_port,
                            std::generic_category().message(errno)));
  }

  const std::string address = fmt::format("http://127.0.0.1:{}{}", port, gate.root());
  fmt::print("{}\n", address);
  flush_output();
  print_note("the viewer is running at this address; Ctrl-C stops it");
  if (!arguments.has("--no-open") && !open_in_browser(address)) {
    print_note("found no browser to start; open the address in one yourself");
  }
  // Nothing needs saving, so the usual handling of signals ends the process.
  for (;;) pause();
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
