#include "engine/dense/board.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// A thread pays once its share of a generation outlasts the meetings between threads.
unsigned useful_threads(const BoardPart& part, const EngineSettings& settings, int lanes) {
  constexpr std::int64_t least_cells = 1 << 16;
  constexpr std::int64_t least_band = 8;
  const std::int64_t most = settings.eager ? part.rows
                                           : std::min(part.width * part.rows / least_cells,
                                                      part.rows / least_band / lanes);
  return static_cast<unsigned>(std::clamp<std::int64_t>(most, 1, settings.threads));
}

void copy_words(const std::uint64_t* from, std::int64_t from_stride, std::uint64_t* to,
                std::int64_t to_stride, std::int64_t count) {
  for (std::int64_t i = 0; i < count; ++i) to[i * to_stride] = from[i * from_stride];
}

}  // namespace

int Board::best_depth(std::int64_t width, std::int64_t rows, int lanes, unsigned threads) {
  constexpr std::int64_t second_cache = 320 << 10;
  // A pass cannot be interrupted, so it must not last more than a fraction of a second.
  constexpr std::int64_t most_cell_steps = std::int64_t{1} << 34;
  constexpr double vectors_in_a_meeting = 1500;
  const std::int64_t share = ceil_div(rows, threads);
  const std::int64_t vectors = ceil_div(width, 64) + 2;
  // Many threads together run out of the memory's bandwidth, which is worse than missing a cache.
  const std::int64_t least_depth = threads >= 8 ? 8 : 4;
  const std::int64_t cached =
      std::max<std::int64_t>(second_cache / (vectors * lanes * 8) / 2 - 1, least_depth);
  // Each generation of depth adds about one row of repeated work to a band, and saves meetings.
  const double for_meetings =
      threads > 1 ? std::sqrt(vectors_in_a_meeting / static_cast<double>(vectors)) : 0;
  const auto affordable = std::max<std::int64_t>(share / lanes / 32, std::lround(for_meetings));
  return static_cast<int>(std::clamp<std::int64_t>(
      std::min({cached, affordable, most_cell_steps / width / share}), 1, 8));
}

Board::Board(const BoardPart& part, const EngineSettings& settings)
    : part_(part),
      kernel_(settings.kernel(Kernel::Layout::rows)),
      layout_(part.width, part.wraps),
      threads_(useful_threads(part, settings, kernel_.lanes())),
      depth_(part.depth) {
  if (depth_ == 0) {
    depth_ = settings.eager ? 5 : best_depth(part.width, part.rows, kernel_.lanes(), threads_);
  }
  const std::vector<std::int64_t> heights = strip_heights();
  double bytes = 0;
  for (const std::int64_t rows : heights) {
    bytes += Strip::bytes_needed(layout_.shape(), kernel_.lanes(), rows, depth_);
    if (heights.size() > 1) bytes += 4.0 * depth_ * static_cast<double>(part.width) / 8;
  }
  require_memory(fmt::format("a dense board of {}x{} cells", part.width, part.rows), bytes,
                 settings.memory);
  bytes_ = static_cast<std::uint64_t>(bytes);
  std::int64_t y = part.first_row;
  for (const std::int64_t rows : heights) {
    Strip& strip = strips_.emplace_back(layout_.shape(), kernel_.lanes(), y, rows, depth_);
    if (!part.wraps) {
      strip.keep_empty(-1);
      strip.keep_empty(part.height);
    }
    y += rows;
  }
  for (const Strip& strip : strips_) halos_.push_back(plan_halo(strip));
}

// A linked part gets a thin strip at each end, so that the rest need not wait for the link.
std::vector<std::int64_t> Board::strip_heights() const {
  const std::int64_t thin = std::int64_t{4} * depth_ * kernel_.lanes();
  const bool has_ends = part_.link != nullptr && part_.rows >= 4 * thin + threads_;
  const std::int64_t inner = part_.rows - (has_ends ? 2 * thin : 0);
  std::vector<std::int64_t> heights;
  if (has_ends) heights.push_back(thin);
  // Beyond the caches a strip need not stay with one thread, and more strips let a fast core do
  // more.
  constexpr std::int64_t uncached_cells = std::int64_t{1} << 26;
  const std::int64_t share = inner / threads_;
  const std::int64_t most = std::min(share * part_.width / uncached_cells, share / (16 * thin));
  const std::int64_t count = threads_ == 1 ? 1 : threads_ * std::clamp<std::int64_t>(most, 1, 8);
  for (std::int64_t i = 0; i < count; ++i) heights.push_back((inner + i) / count);
  if (has_ends) heights.push_back(thin);
  return heights;
}

std::size_t Board::strip_at(std::int64_t y) const {
  const auto after = std::partition_point(strips_.begin(), strips_.end(),
                                          [&](const Strip& strip) { return strip.first_y() <= y; });
  return after - strips_.begin() - 1;
}

Board::Halo Board::plan_halo(const Strip& strip) const {
  Halo halo;
  for (auto& ends : halo.ends)
    ends.resize(strips_.size() > 1 ? 2 * depth_ * layout_.shape().words : 0);
  const auto plan_row = [&](Strip::Line to, int distance) {
    HaloRow row{to, distance, HaloRow::Source::nowhere, 0, {}};
    const std::int64_t y = strip.y_of(to);
    const std::int64_t past_end = y - part_.first_row - part_.rows;
    if (!part_.wraps && (y < 0 || y >= part_.height)) return row;
    if (part_.link != nullptr && (y < part_.first_row || past_end >= 0)) {
      row.source = HaloRow::Source::link;
      row.from.row = past_end >= 0 ? past_end : y - part_.first_row;
      halo.needs_link = true;
    } else {
      row.strip = strip_at(floor_mod(y, part_.height));
      const Strip& holder = strips_[row.strip];
      const std::int64_t down = floor_mod(y, part_.height) - holder.first_y();
      row.source = &holder == &strip ? HaloRow::Source::own_strip : HaloRow::Source::other_strip;
      row.from = &holder == &strip
                     ? holder.line_of(holder.first_y() + down)
                     : Strip::Line{down < depth_ ? down : down - holder.rows() + 2 * depth_, 0};
    }
    return row;
  };
  for (int distance = 1; distance <= depth_; ++distance) {
    for (int lane = 0; lane < kernel_.lanes() && strip.rows_in(lane) > 0; ++lane) {
      halo.rows.push_back(plan_row({-distance, lane}, distance));
      halo.rows.push_back(plan_row({strip.rows_in(lane) - 1 + distance, lane}, distance));
    }
  }
  std::erase_if(halo.rows, [&](const HaloRow& row) {
    return row.source == HaloRow::Source::own_strip && strip.line_beside(row.to) == row.from;
  });
  return halo;
}

void Board::copy_ends(std::size_t strip, int copy) {
  if (strips_.size() == 1) return;
  const Strip& rows = strips_[strip];
  const std::int64_t words = layout_.shape().words;
  for (std::int64_t place = 0; place < std::int64_t{2} * depth_; ++place) {
    const std::int64_t down =
        place < depth_ ? place : place + rows.rows() - std::int64_t{2} * depth_;
    if (down < 0 || down >= rows.rows()) continue;
    copy_words(rows.words(rows.line_of(rows.first_y() + down)), kernel_.lanes(),
               &halos_[strip].ends[copy][place * words], 1, words);
  }
}

void Board::fill_halo(std::size_t strip, int generations, int copy, bool from_link) {
  constexpr std::uint64_t no_cells = 0;
  const std::int64_t words = layout_.shape().words;
  const int lanes = kernel_.lanes();
  if (!from_link) strips_[strip].copy_between_bands(generations);
  for (const HaloRow& row : halos_[strip].rows) {
    if (row.distance > generations) break;
    if ((row.source == HaloRow::Source::link) != from_link) continue;
    std::uint64_t* to = strips_[strip].words(row.to);
    if (row.source == HaloRow::Source::own_strip) {
      copy_words(strips_[strip].words(row.from), lanes, to, lanes, words);
    } else if (row.source == HaloRow::Source::other_strip) {
      copy_words(&halos_[row.strip].ends[copy][row.from.row * words], 1, to, lanes, words);
    } else if (row.source == HaloRow::Source::nowhere) {
      copy_words(&no_cells, 0, to, lanes, words);
    } else if (row.from.row < 0) {
      copy_words(&received_[0][(generations + row.from.row) * words], 1, to, lanes, words);
    } else {
      copy_words(&received_[1][row.from.row * words], 1, to, lanes, words);
    }
  }
}

void Board::advance(std::int64_t generations, int parity) {
  const auto for_each_pass = [&](const auto& pass) {
    for (std::int64_t done = 0; done < generations; done += depth_) {
      pass(static_cast<int>(std::min<std::int64_t>(depth_, generations - done)),
           static_cast<int>((parity + done) % 2));
    }
  };
  if (part_.link != nullptr) {
    return for_each_pass([&](int count, int odd) { advance_linked(count, odd); });
  }
  team_.run(threads_, [&](unsigned member) {
    int copy = 0;
    share_strips(member, [&](std::size_t i) { copy_ends(i, copy); });
    for_each_pass([&](int count, int odd) {
      share_strips(member, [&](std::size_t i) {
        fill_halo(i, count, copy, false);
        strips_[i].sweep(kernel_, count, odd);
        copy_ends(i, 1 - copy);
      });
      copy = 1 - copy;
    });
  });
}

void Board::advance_linked(int generations, int parity) {
  const std::int64_t words = layout_.shape().words;
  for (const std::size_t end : {0, 1}) {
    sent_[end].resize(generations * words);
    received_[end].resize(generations * words);
    const std::int64_t first = part_.first_row + (end == 0 ? 0 : part_.rows - generations);
    for (std::int64_t row = 0; row < generations; ++row) {
      const Strip& strip = strips_[strip_at(first + row)];
      copy_words(strip.words(strip.line_of(first + row)), kernel_.lanes(), &sent_[end][row * words],
                 1, words);
    }
  }
  part_.link->start(sent_[0], sent_[1], received_[0], received_[1]);
  team_.run(threads_, [&](unsigned member) {
    share_strips(member, [&](std::size_t i) { copy_ends(i, 0); });
    share_strips(member, [&](std::size_t i) {
      fill_halo(i, generations, 0, false);
      if (!halos_[i].needs_link) strips_[i].sweep(kernel_, generations, parity);
    });
  });
  part_.link->finish();
  team_.run(threads_, [&](unsigned member) {
    share_strips(member, [&](std::size_t i) {
      if (!halos_[i].needs_link) return;
      fill_halo(i, generations, 0, true);
      strips_[i].sweep(kernel_, generations, parity);
    });
  });
}

}  // namespace swarlife
