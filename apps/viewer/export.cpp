#include "viewer/export.hpp"

#include <fmt/core.h>

#include <string>
#include <vector>

#include "formats/output.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "viewer/json.hpp"

namespace swarlife::viewer {
namespace {

/// Byte by byte, because a piece may end within a character.
std::string as_json_text(std::string_view piece) {
  std::string escaped;
  for (const char c : piece) {
    if (c == '\n') {
      escaped += "\\n";
    } else if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ') {
      escaped += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace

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
  HttpResponse response = lines_json(warnings);
  response.body = R"({"messages":)" + response.body + R"(,"text":")";
  if (size <= most_held) {
    response.body += as_json_text(text) + "\"}";
    return response;
  }
  response.send_rest = [document, format, room](const ByteSink& send) {
    write_document([&](std::string_view piece) { send(as_json_text(piece)); }, document, format, {},
                   room);
    send("\"}");
  };
  return response;
}

}  // namespace swarlife::viewer
