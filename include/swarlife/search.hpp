#pragma once

// Runs random soups to their end and counts what they leave. The soups and the objects' codes are
// those of apgsearch and Catagolue.

#include <compare>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "swarlife/pattern.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

class FileLock;

/// `C1`, `C2_1`, ... `D12`. Each may also have `i`s in front, and G for C or H for D.
std::vector<std::string_view> soup_symmetries();

/// The soup with this id, such as `k_abc838`. It is mirrored under a hexagonal rule, as in
/// apgsearch, and centred on a bounded grid. Throws Error on an unknown symmetry.
Pattern hashsoup(std::string_view id, std::string_view symmetry = "C1", const Rule& rule = {});

/// The symmetry of a census of the user's own patterns.
inline constexpr std::string_view own_soups_symmetry = "stdin";

/// `k_` and 12 random letters and digits.
std::string random_seed();

struct SoupId {
  std::string seed;
  std::uint64_t index = 0;

  /// What hashsoup() takes.
  [[nodiscard]] std::string text() const { return seed + std::to_string(index); }

  bool operator==(const SoupId&) const = default;
  std::strong_ordering operator<=>(const SoupId&) const = default;  // NOLINT(*-use-nullptr)
};

/// What some soups left. It depends on those soups alone, not on how the work was divided.
struct Census {
  static constexpr std::size_t most_samples = 10;
  static constexpr std::size_t most_longest_lived = 10;
  static constexpr std::size_t most_unresolved = 1000;

  struct Range {
    std::string seed;
    std::uint64_t first = 0;
    std::uint64_t count = 0;

    bool operator==(const Range&) const = default;
  };

  struct Entry {
    std::uint64_t count = 0;
    std::vector<SoupId> samples{};  ///< The first soups that it came from.

    bool operator==(const Entry&) const = default;
  };

  struct Life {
    SoupId soup;
    std::uint64_t lifespan = 0;  ///< The generation from which the population is periodic.

    bool operator==(const Life&) const = default;
  };

  Rule rule{};
  std::string symmetry = "C1";
  std::vector<Range> ranges{};             ///< The soups, in order. A search has one range.
  std::map<std::string, Entry> objects{};  ///< By apgcode.
  std::vector<Life> longest_lived{};       ///< Longest first.
  Entry unresolved{};                      ///< The soups whose end was not found.

  [[nodiscard]] std::uint64_t soups() const;
  [[nodiscard]] std::uint64_t total_objects() const;

  /// "k_abc0 to k_abc999", and so on for each range.
  [[nodiscard]] std::string soups_text() const;

  /// The codes of `objects`, commonest first.
  [[nodiscard]] std::vector<std::string> codes_by_count() const;

  /// Adds the other's soups. Throws Error, and changes nothing, if the two differ in rule or
  /// symmetry or have a soup in common.
  void merge(const Census& other);

  bool operator==(const Census&) const = default;
};

struct SearchOptions {
  std::string seed{};                    ///< One line of UTF-8. A soup's id is this and its index.
  std::optional<std::uint64_t> soups{};  ///< Without it the search runs until the hook stops it.
  std::uint64_t first = 0;               ///< The index of the first soup.
  std::string symmetry = "C1";
  Rule rule{};                      ///< On the unbounded plane or a finite grid.
  unsigned threads = 0;             ///< At most, and for 0, every core that the process may use.
  std::uint64_t memory = 0;         ///< Ceiling in bytes; 0 is half of what the process may use.
  std::string instruction_set{};    ///< One of instruction_sets(); empty is the first.
  std::optional<double> seconds{};  ///< It stops after so long.

  /// Your own soups, in place of those that the ids stand for; none after the last. It is called
  /// from any thread, but never twice at once. The seed and the indices then only label them.
  std::function<std::optional<Pattern>()> patterns{};
};

struct SearchProgress {
  struct Find {
    std::string code;
    SoupId soup;
  };

  std::uint64_t soups = 0;    ///< So many are done, from the first on and with no gap.
  std::vector<Find> finds{};  ///< Rare objects that have first appeared since the last call.

  bool has_failed = false;  ///< This is the last call, and search() is about to throw.

  /// The census of those soups. It takes some milliseconds, and may be called only by the hook.
  std::function<Census()> census{};
};

/// Called about 20 times a second and once at the end, on the thread that called search().
/// Return false to stop.
using SearchHook = std::function<bool(const SearchProgress&)>;

/// After a stop the census holds the soups from `first` up to some index, with no gap. Throws Error
/// on bad options, on a rule in which soups explode, and when the census outgrows its share of the
/// memory; the hook then gets what has been counted. What the hook throws is passed on.
Census search(const SearchOptions& options, const SearchHook& hook = {});

/// That of no soups of this search, to which its parts can be added. Throws Error.
Census empty_census(const SearchOptions& options);

/// The objects of `next` that `known` lacks and that deserve notice: all that is not periodic, and
/// whatever has taken long to turn up for its kind. `next` has the soups that follow those of
/// `known`.
std::vector<SearchProgress::Find> rare_finds(const Census& known, const Census& next);

/// A file from which a search goes on where it stopped. No other process can have it meanwhile.
class SearchCheckpoint {
 public:
  /// Reads the file, if there is one. With `takes_its_seed`, the file's seed replaces that of
  /// `whole`. Throws Error if the file is in use or belongs to another search.
  SearchCheckpoint(const std::filesystem::path& path, const SearchOptions& whole,
                   bool takes_its_seed = false);

  /// What the file held, and the search of the soups that it lacked.
  [[nodiscard]] const Census& earlier() const { return earlier_; }
  [[nodiscard]] const SearchOptions& remaining() const { return remaining_; }

  /// For both, `more` is the census of remaining(), or of its first soups.
  [[nodiscard]] Census with_earlier(const Census& more) const;
  void save(const Census& more) const;

 private:
  std::filesystem::path path_;
  std::shared_ptr<const FileLock> lock_;
  SearchOptions remaining_;
  Census earlier_;
};

enum class CensusFormat { json, csv, apgsearch_log, html };

/// The format that a suffix names: .json, .csv, .txt or .log, and .html. Throws Error.
CensusFormat census_format_of(const std::filesystem::path& path);

/// The HTML needs no other file and runs no script, and its style applies to nothing around it.
/// Throws Error on a log of several seeds, which that format cannot hold.
std::string write_census_text(const Census& census, CensusFormat format = CensusFormat::json);

/// The JSON on one line, with `seconds` if they are given.
std::string to_json(const Census& census, std::optional<double> seconds = {});

/// Replaces the file atomically. Throws Error.
void write_census_file(const std::filesystem::path& path, const Census& census);

/// These read the JSON form, the only one that holds everything. They throw Error.
Census read_census_text(std::string_view text);
Census read_census_file(const std::filesystem::path& path);

}  // namespace swarlife
