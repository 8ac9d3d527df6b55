#pragma once

// Messages, and numbers as people like to read them.

#include <exception>
#include <string>
#include <string_view>

#include "support/numbers.hpp"

namespace swarlife::cli {

// Each writes one line to standard error, with control codes made harmless.
void print_error(std::string_view message);
void print_warning(const std::string& message);
void print_note(std::string_view message);

/// what(), but in plain words for the standard library's own exceptions.
std::string cause_of(const std::exception& error);

/// Throws Error if anything written to standard output was lost.
void flush_output();

/// "850", "12.5k", "3.20G", "1.00e30".
std::string abbreviated(double number);

/// "120 µs", "0.53 s", "3 min 20 s".
std::string format_duration(double seconds);

/// The text with line breaks in place of spaces, so that lines fit `columns`.
std::string wrapped(std::string text, std::size_t columns);

}  // namespace swarlife::cli
