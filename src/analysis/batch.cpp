#include <algorithm>
#include <atomic>
#include <exception>
#include <new>
#include <utility>

#include "analysis/ordered_work.hpp"
#include "analysis/stoppable.hpp"
#include "os/machine.hpp"
#include "swarlife/identify.hpp"

namespace swarlife {
namespace {

/// Fewer threads with room to work are better than many without.
constexpr std::uint64_t least_bytes_of_thread = 8 << 20;

/// Results take a few kilobytes each, and those that wait for a slow pattern a twentieth of memory.
constexpr std::uint64_t bytes_for_each_waiting = 1 << 16;
constexpr std::uint64_t most_waiting_results = 1 << 13;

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

bool identify_jobs(const std::function<std::optional<BatchJob>()>& next,
                   const IdentifyOptions& options) {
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
  const auto ask_hook = [&] { return !options.hook || options.hook({taken.load(), 0, {}}); };
  if (!ask_hook()) return false;
  return run_stoppable(ask_hook, [&] {
    const std::uint64_t fetched = threads == 1 ? 1 : 2 * threads;
    const std::uint64_t waiting = std::min(memory / bytes_for_each_waiting, most_waiting_results);
    OrderedWork<BatchJob, BatchJob::Take>(threads == 1 ? 1 : waiting + fetched, fetched)
        .run(
            threads, std::cref(next),
            [&](unsigned thread, const BatchJob& job) {
              return job.digest(result_of(identifiers[thread], job.read));
            },
            [&](const BatchJob::Take& take) {
              take();
              ++taken;
            });
  });
}

bool identify_each(const std::function<DocumentReader()>& next,
                   const std::function<void(BatchResult)>& take, const IdentifyOptions& options) {
  const auto digest = [&take](BatchResult result) -> BatchJob::Take {
    return [&take, result = std::move(result)]() mutable { take(std::move(result)); };
  };
  return identify_jobs(
      [&] {
        DocumentReader read = next();
        return read ? std::optional(BatchJob{std::move(read), digest}) : std::nullopt;
      },
      options);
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
