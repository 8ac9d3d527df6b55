#pragma once

// Groups of options that mean the same in every command.

#include "cli/command.hpp"
#include "swarlife/io.hpp"
#include "swarlife/sources.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::cli {

/// PATTERN, --soup, --density, --seed, --hashsoup, --symmetry and --rule.
Options pattern_options();

/// --engine, and machine_options().
Options engine_options();

/// --threads, --memory and --instruction-set.
Options machine_options();

/// --memory alone, for a command that runs no engine.
Option memory_option();

/// --symmetry alone.
Option symmetry_option();

/// --rule-path alone.
Option rule_path_option();

/// Whether PATTERN, --soup or --hashsoup was given.
bool names_pattern(const Arguments& arguments);

/// What to call the pattern in a title.
std::string pattern_name(const Arguments& arguments);

/// Where a rule that the user names is looked for: beside the pattern, then in --rule-path.
std::vector<std::string> rule_folders(const Arguments& arguments);

/// From --rule and --memory. Warnings go to standard error.
ReadOptions read_options(const Arguments& arguments);

/// The document that pattern_options() name. Throws UsageError if they name none.
Document load_pattern(const Arguments& arguments);

/// The same, but a file is read as read_source() reads it with `rows`.
Document load_pattern(const Arguments& arguments, const ReadOptions& options,
                      const RowChoice& rows);

UniverseOptions universe_options(const Arguments& arguments);

/// Throws what write_output() would, so that no long work ends in it.
void check_pattern_output(const std::string& output);

/// That of --checkpoint, if it was given. Throws UsageError unless it names a file.
std::optional<std::string> checkpoint_path(const Arguments& arguments);

/// The file need not exist.
bool is_same_file(const std::string& first, const std::string& second);

}  // namespace swarlife::cli
