#include <algorithm>
#include <atomic>
#include <exception>
#include <new>
#include <utility>

#include "analysis/ordered_work.hpp"
#include "os/machine.hpp"
#include "swarlife/identify.hpp"

namespace swarlife {
namespace {

/// Fewer threads with room to work are better than many without.
constexpr std::uint64_t least_bytes_of_thread = 8 << 20;

/// Results take a few kilobytes each, and those that wait for a slow pattern a twentieth of memory.
constexpr std::uint64_t bytes_for_each_waiting = 1 << 16;
constexpr std::uint64_t most_waiting_results = 1 << 14;

BatchResult result_of(Identifier& identifier, const DocumentReader& read) {
  try {
    return {identifier.identify(read())};
  } catch (const Stopped&) {
    throw;
  } catch (const std::bad_alloc&) {
    return {.error = "out of memory"};
  } catch (const std::exception& error) {
    return {.error = error.what()};
  }
}

}  // namespace

bool identify_each(const std::function<DocumentReader()>& next,
                   const std::function<void(BatchResult)>& take, const IdentifyOptions& options) {
  const std::uint64_t memory = memory_budget(options.universe.memory);
  const unsigned cores = usable_cores();
  const unsigned wanted = options.universe.threads == 0 ? cores : options.universe.threads;
  const auto threads = static_cast<unsigned>(
      std::clamp<std::uint64_t>(memory / least_bytes_of_thread, 1, std::min(wanted, cores)));
  IdentifyOptions own = options;
  own.universe.threads = 1;
  own.universe.memory = memory / threads;
  own.hook = {};
  std::vector<Identifier> identifiers;
  while (identifiers.size() < threads) identifiers.emplace_back(own);

  std::atomic<std::uint64_t> taken = 0;
  bool goes_on = true;
  // What the user's hook throws must end the batch, not count against one pattern.
  std::exception_ptr failure;
  const auto ask_hook = [&] {
    try {
      goes_on = !options.hook || options.hook({taken.load(), 0, {}});
    } catch (...) {
      failure = std::current_exception();
      goes_on = false;
    }
    return goes_on;
  };
  try {
    const StopScope scope(ask_hook);
    if (!ask_hook()) throw Stopped();
    OrderedWork<BatchResult>(std::clamp<std::uint64_t>(memory / bytes_for_each_waiting,
                                                       std::uint64_t{2} * threads,
                                                       most_waiting_results + threads))
        .run(
            threads, std::cref(next),
            [&](unsigned thread, const DocumentReader& read) {
              return result_of(identifiers[thread], read);
            },
            [&](BatchResult result) {
              take(std::move(result));
              ++taken;
            });
  } catch (const Stopped&) {
    if (goes_on) throw;
  }
  if (failure) std::rethrow_exception(failure);
  return goes_on;
}

std::vector<BatchResult> identify_all(std::span<const Document> documents,
                                      const IdentifyOptions& options) {
  std::vector<BatchResult> results;
  results.reserve(documents.size());
  auto document = documents.begin();
  const auto next = [&]() -> DocumentReader {
    if (document == documents.end()) return {};
    return [own = &*document++] { return *own; };
  };
  identify_each(
      next, [&](BatchResult result) { results.push_back(std::move(result)); }, options);
  return results;
}

}  // namespace swarlife
