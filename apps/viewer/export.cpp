#include "viewer/export.hpp"

#include <string>
#include <vector>

#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/output.hpp"
#include "viewer/json.hpp"

namespace swarlife::viewer {

HttpResponse export_response(const Document& document, Format format, std::uint64_t room) {
  constexpr std::size_t most_held = 1 << 18;
  constexpr std::size_t most_for_a_browser = 256 << 20;
  // Whatever can go wrong does so in this first pass, while an error can still be sent.
  std::string text;
  std::size_t size = 0;
  std::vector<std::string> warnings;
  const auto count = [&](std::string_view piece) {
    size += piece.size();
    if (size <= most_held) text += piece;
    if (size > most_for_a_browser) {
      throw Error("the text would be over " + format_bytes(most_for_a_browser) +
                  "; save it as macrocell");
    }
  };
  write_document(
      count, document, format, [&](const std::string& line) { warnings.push_back(line); }, room);
  HttpResponse response{200, "text/plain; charset=utf-8", json_text(json_of(warnings)) + '\n'};
  if (size <= most_held) {
    response.body += text;
  } else {
    response.send_rest = [document, format, room](const ByteSink& send) {
      write_document(send, document, format, {}, room);
    };
  }
  return response;
}

}  // namespace swarlife::viewer
