#include "formats/rule_folders.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "formats/stream.hpp"
#include "os/machine.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

RuleShelf shelf_of_folder(const std::filesystem::path& folder, bool is_installed,
                          std::uint64_t memory) {
  return {is_installed, [=](const std::string& file) -> std::optional<RuleText> {
            const std::filesystem::path path = folder / file;
            std::error_code failure;
            if (!std::filesystem::is_regular_file(path, failure)) return std::nullopt;
            const std::string origin = printable(path.string());
            return RuleText{origin, whole_text(
                                        origin, [&] { return bytes_of_file(path); }, memory)};
          }};
}

}  // namespace

RuleSearch search_of_folders(const std::vector<std::string>& folders, std::uint64_t memory) {
  RuleSearch search{.memory = memory_budget(memory)};
  const auto add = [&](std::string_view folder, bool is_installed) {
    search.shelves.push_back(shelf_of_folder(folder, is_installed, search.memory));
  };
  for (const std::string& folder : folders) add(folder, false);
  const std::string path = environment_variable("SWARLIFE_RULE_PATH").value_or("");
  for (const std::string_view folder : split_words(path, ":")) add(folder, false);
  if (const auto home = environment_variable("HOME")) add(*home + "/.golly/Rules", false);
  add("/usr/share/golly/Rules", true);
  add("/usr/local/share/golly/Rules", true);
  return search;
}

Rule Rule::find(std::string_view text, const std::vector<std::string>& folders,
                std::uint64_t memory) {
  if (!may_name_a_file(text.substr(0, text.find('\n')))) return parse(text);
  return parse_rule(text, search_of_folders(folders, memory));
}

}  // namespace swarlife
