#include "cli/options.hpp"

#include <filesystem>

#include "cli/console.hpp"
#include "os/atomic_file.hpp"
#include "support/values.hpp"
#include "swarlife/output.hpp"
#include "swarlife/placement.hpp"
#include "swarlife/search.hpp"

namespace swarlife::cli {
namespace {

Document hashsoup_document(const Arguments& arguments, const ReadOptions& options) {
  const Rule rule = options.rule.value_or(Rule());
  const Pattern whole =
      hashsoup(*arguments.text("--hashsoup"), arguments.text("--symmetry").value_or("C1"), rule);
  Document document{whole, rule};
  document.pattern = cropped_to_grid(whole, rule.grid());
  if (document.pattern != whole && options.warn) {
    options.warn("dropped the part of the soup outside the grid of " + document.rule.text());
  }
  return document;
}

}  // namespace

Option rule_path_option() {
  return {.names = "--rule-path",
          .value = "DIR",
          .help = "A folder with .rule files; may be given several times",
          .repeats = true};
}

Option memory_option() {
  return {"--memory", "SIZE",
          "A ceiling, such as 128M or 4G (default: half of what the process may use)"};
}

Option symmetry_option() {
  return {"--symmetry", "NAME",
          "Of Catagolue's soups: D8_1, iC1, 1x256, D12 and others (default: C1)"};
}

Options pattern_options() {
  return {
      {"PATTERN", "", "A file, - for standard input, RLE, an apgcode, or a name such as glider"},
      {"--soup", "WxH", "Random cells instead of PATTERN"},
      {"--density", "P", "The share of the soup that is alive (default: 0.5)"},
      {"--seed", "S", "The same seed gives the same soup everywhere (default: 0)"},
      {"--hashsoup", "ID", "A soup of search or Catagolue instead of PATTERN, such as k_abc838"},
      symmetry_option(),
      {"--rule", "RULE", "Replaces the file's rule and grid: B36/S23, B3/S23:T256,256"},
      rule_path_option(),
  };
}

Options machine_options() {
  return {
      {"--threads", "N", "Threads to use (default: every core that the process may use)"},
      memory_option(),
      {.names = "--instruction-set",
       .value = "SET",
       .help = "The vector instructions (default: the first)",
       .choices = instruction_sets(),
       .environment = "SWARLIFE_INSTRUCTION_SET"},
  };
}

Options engine_options() {
  const Option engine{.names = "--engine",
                      .value = "ENGINE",
                      .help = "The algorithm (default: auto)",
                      .choices = engine_names()};
  return joined({{engine}, machine_options()});
}

bool names_pattern(const Arguments& arguments) {
  return arguments.has("PATTERN") || arguments.has("--soup") || arguments.has("--hashsoup");
}

std::string pattern_name(const Arguments& arguments) {
  if (const std::optional<std::string> id = arguments.text("--hashsoup")) return *id;
  const std::string source = arguments.text("PATTERN").value_or("soup");
  const bool is_typed_rle = source.ends_with('!');
  return source == "-" || is_typed_rle ? "pattern" : source.substr(source.rfind('/') + 1);
}

std::vector<std::string> rule_folders(const Arguments& arguments) {
  std::vector<std::string> folders = arguments.texts("--rule-path");
  std::error_code is_no_file;
  const std::filesystem::path pattern = arguments.text("PATTERN").value_or("");
  if (std::filesystem::is_regular_file(pattern, is_no_file)) {
    folders.insert(folders.begin(), folder_of(pattern).string());
  }
  return folders;
}

ReadOptions read_options(const Arguments& arguments) {
  ReadOptions options{.memory = arguments.get("--memory", parse_size).value_or(0),
                      .warn = print_warning,
                      .rule_folders = arguments.texts("--rule-path")};
  if (const std::optional<std::string> rule = arguments.text("--rule")) {
    options.rule = Rule::find(*rule, rule_folders(arguments), options.memory);
  }
  return options;
}

Document load_pattern(const Arguments& arguments) {
  return load_pattern(arguments, read_options(arguments), {});
}

Document load_pattern(const Arguments& arguments, const ReadOptions& options,
                      const RowChoice& rows) {
  arguments.forbid_together("PATTERN", "--soup");
  arguments.forbid_together("PATTERN", "--hashsoup");
  arguments.forbid_together("--soup", "--hashsoup");
  arguments.require_with("--density", "--soup");
  arguments.require_with("--seed", "--soup");
  arguments.require_with("--symmetry", "--hashsoup");
  if (arguments.has("--hashsoup")) return hashsoup_document(arguments, options);
  if (const std::optional<Dimensions> size = arguments.get("--soup", parse_dimensions)) {
    return soup_document(size->width, size->height,
                         arguments.get("--density", parse_fraction).value_or(0.5),
                         arguments.get("--seed", parse_uint64).value_or(0), options);
  }
  const std::optional<std::string> source = arguments.text("PATTERN");
  if (!source) throw UsageError("give a PATTERN (a file, or a name such as acorn) or --soup WxH");
  return read_source(*source, options, rows);
}

UniverseOptions universe_options(const Arguments& arguments) {
  return {.engine = arguments.text("--engine").value_or("auto"),
          .threads =
              static_cast<unsigned>(arguments.get("--threads", CountBetween{1, 4096}).value_or(0)),
          .memory = arguments.get("--memory", parse_size).value_or(0),
          .instruction_set = arguments.text("--instruction-set").value_or("")};
}

void check_pattern_output(const std::string& output) {
  if (output == "-") return;
  format_for(output);
  check_writable(output);
}

std::optional<std::string> checkpoint_path(const Arguments& arguments) {
  std::optional<std::string> path = arguments.text("--checkpoint");
  if (path && (path->empty() || path == "-")) throw UsageError("--checkpoint must name a file");
  return path;
}

bool is_same_file(const std::string& first, const std::string& second) {
  const auto resolved = [](const std::string& path) {
    std::error_code reported_when_opened;
    return weakly_canonical(std::filesystem::current_path() / path, reported_when_opened);
  };
  return resolved(first) == resolved(second);
}

}  // namespace swarlife::cli
