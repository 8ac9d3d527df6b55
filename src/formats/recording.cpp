#include "formats/recording.hpp"

#include <algorithm>

#include "swarlife/error.hpp"

namespace swarlife {

ByteSource Recording::play() {
  return [this, at = std::uint64_t{0}](std::span<char> buffer) mutable {
    std::size_t count = 0;
    while (const std::size_t more = replay(at + count, buffer.subspan(count))) count += more;
    const std::size_t fresh = read_fully(source_, buffer.subspan(count));
    record({buffer.data() + count, fresh});
    at += count + fresh;
    return count + fresh;
  };
}

std::size_t Recording::replay(std::uint64_t at, std::span<char> buffer) const {
  if (at < head_.size()) return head_.copy(buffer.data(), buffer.size(), at);
  const std::uint64_t offset = at - head_.size();
  if (!rest_ || offset >= rest_->size() || buffer.empty()) return 0;
  const std::size_t count = std::min<std::uint64_t>(buffer.size(), rest_->size() - offset);
  rest_->read(offset, buffer.data(), count);
  return count;
}

void Recording::record(std::string_view bytes) {
  constexpr std::size_t most_in_memory = 1 << 18;
  if (!is_whole_) return;
  if (head_.size() < most_in_memory) {
    head_ += bytes;
    return;
  }
  try {
    (rest_ ? *rest_ : rest_.emplace()).append(bytes.data(), bytes.size());
  } catch (const Error&) {
    is_whole_ = false;
    rest_.reset();
  }
}

}  // namespace swarlife
