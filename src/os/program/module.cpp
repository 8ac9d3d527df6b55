#include "os/program/module.hpp"

#include <dlfcn.h>

#include <filesystem>

#include "swarlife/error.hpp"

namespace swarlife {

void* module_entry(const std::string& file, const char* symbol) {
  namespace fs = std::filesystem;
  const fs::path program_folder = fs::read_symlink("/proc/self/exe").parent_path();
  for (const fs::path& folder : {program_folder, program_folder / SWARLIFE_PROGRAM_TO_MODULES}) {
    if (!fs::exists(folder / file)) continue;
    void* library = dlopen((folder / file).c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* entry = library == nullptr ? nullptr : dlsym(library, symbol);
    if (entry == nullptr) throw Error("cannot load " + file + ": " + dlerror());
    return entry;
  }
  return nullptr;
}

}  // namespace swarlife
