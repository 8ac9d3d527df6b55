#pragma once

// A module is a part of the program that is loaded only when it is used, so that the libraries it
// needs do not slow the start of every command.

#include <string>

namespace swarlife {

/// The address of `symbol` in the module `file`, which lies beside the program or in the installed
/// module folder and stays loaded. Null if there is no such file. Throws Error if it does not load.
void* module_entry(const std::string& file, const char* symbol);

}  // namespace swarlife
