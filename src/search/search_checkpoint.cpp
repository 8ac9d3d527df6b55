#include <fmt/format.h>

#include "os/atomic_file.hpp"
#include "os/file_lock.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/search.hpp"

namespace swarlife {

SearchCheckpoint::SearchCheckpoint(const std::filesystem::path& path, const SearchOptions& whole,
                                   bool takes_its_seed)
    : path_(path), remaining_(whole), earlier_(empty_census(whole)) {
  if (whole.patterns)
    throw Error(
        "a search of your own patterns cannot be resumed: nothing shows that they are the same");
  lock_ = std::make_shared<const FileLock>(path);
  std::error_code reported_when_read;
  if (std::filesystem::file_size(path, reported_when_read) == 0 || !std::filesystem::exists(path))
    return;

  Census saved = read_census_file(path);
  const auto require = [&](bool holds, const std::string& difference) {
    if (holds) return;
    throw Error(
        fmt::format("{} is the checkpoint of another search: {}", path.string(), difference));
  };
  require(saved.ranges.size() == 1, "its soups are not one range");
  const Census::Range range = saved.ranges.front();
  require(saved.rule == earlier_.rule, "its rule is " + saved.rule.text());
  require(saved.symmetry == earlier_.symmetry, "its symmetry is " + saved.symmetry);
  require(takes_its_seed || range.seed == whole.seed, "its seed is " + excerpt(range.seed));
  require(range.first == whole.first, fmt::format("its first soup is {}", range.first));
  require(range.count <= whole.soups.value_or(range.count),
          "it already has " + with_commas(range.count) + " soups");
  earlier_ = std::move(saved);
  remaining_.seed = range.seed;
  remaining_.first += range.count;
  if (remaining_.soups) *remaining_.soups -= range.count;
}

Census SearchCheckpoint::with_earlier(const Census& more) const {
  Census all = earlier_;
  all.merge(more);
  return all;
}

void SearchCheckpoint::save(const Census& more) const {
  AtomicFile file(path_);
  file.write(write_census_text(with_earlier(more)));
  file.commit();
}

}  // namespace swarlife
