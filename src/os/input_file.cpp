#include "os/input_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "swarlife/error.hpp"

namespace swarlife {
namespace {

[[noreturn]] void fail_to_read() {
  throw Error("cannot read the file: " + std::generic_category().message(errno));
}

}  // namespace

InputFile::InputFile() : descriptor_(STDIN_FILENO) {}

InputFile::InputFile(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)), is_owned_(true) {
  if (descriptor_ < 0) fail_to_read();
}

InputFile::~InputFile() {
  if (is_owned_) close(descriptor_);
}

std::size_t InputFile::read(std::span<char> buffer) {
  if (has_ended_ || buffer.empty()) return 0;
  ssize_t count = 0;
  while ((count = ::read(descriptor_, buffer.data(), buffer.size())) < 0) {
    if (errno != EINTR) fail_to_read();
  }
  // A terminal would wait again after its end of input.
  has_ended_ = count == 0;
  return static_cast<std::size_t>(count);
}

}  // namespace swarlife
