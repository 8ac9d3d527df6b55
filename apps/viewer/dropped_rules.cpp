#include "viewer/dropped_rules.hpp"

#include <fstream>

#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/rule.hpp"
#include "viewer/private_folder.hpp"

namespace swarlife::viewer {

std::optional<std::string> keep_if_rule_file(std::string_view content,
                                             const std::filesystem::path& folder) {
  take_prefix(content, "\xef\xbb\xbf");
  content = trimmed(content);
  std::string_view rest = content;
  if (!take_prefix(rest, "@rule")) return std::nullopt;
  const std::string name(trimmed(rest.substr(0, rest.find_first_of("\r\n"))));
  if (name.empty() || name.find_first_of(std::string_view("/\\:\0", 4)) != npos) {
    throw Error("a rule cannot have the name " + excerpt(name));
  }
  Rule::parse(name + "\n" + std::string(content));
  make_private_folder(folder);
  std::ofstream file(folder / (name + ".rule"), std::ios::binary);
  if (!(file << content << '\n').flush()) throw Error("cannot keep the rule " + excerpt(name));
  return name;
}

}  // namespace swarlife::viewer
