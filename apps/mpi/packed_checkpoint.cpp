#include "mpi/packed_checkpoint.hpp"

#include <fmt/core.h>

#include <bit>
#include <fstream>

#include "os/atomic_file.hpp"
#include "os/shared_file.hpp"
#include "pattern/access.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace swarlife::mpi {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "rows are written as they lie in memory");

std::int64_t row_bytes(const Grid& grid) { return words_for(grid.width) * 8; }

/// Always the same name, so that killed jobs leave one such file at most.
fs::path partial_path(const CheckpointMark& checkpoint) {
  return fs::weakly_canonical(fs::absolute(checkpoint.path())) += ".partial";
}

/// Calls visit(y, row) for each of this rank's rows in the file. False if one cannot be read.
template <class Visit>
bool read_own_rows(std::istream& file, std::int64_t offset, const Slab& slab, Visit visit) {
  const RowRange rows = slab.rows();
  std::vector<std::uint64_t> row(words_for(slab.grid().width));
  file.seekg(offset + rows.top * row_bytes(slab.grid()));
  for (std::int64_t y = rows.top; y < rows.top + rows.height; ++y) {
    if (!file.read(reinterpret_cast<char*>(row.data()), row_bytes(slab.grid()))) return false;
    visit(y, row);
  }
  return true;
}

Document read_heading(const CheckpointMark& checkpoint, std::istream& file) {
  std::array<std::string, 4> lines;
  for (std::string& line : lines) std::getline(file, line);
  const auto& [version, rule, generation, mark] = lines;
  if (version != fmt::format("{}1", packed_checkpoint_magic)) {
    checkpoint.refuse("is a checkpoint of a newer swarlife");
  }
  try {
    if (file && consists_of(generation, "0123456789")) {
      return {.rule = Rule::parse(rule), .generation = BigInt(generation, 10), .comments = {mark}};
    }
  } catch (const Error&) {
    // A rule that does not parse is damage like any other.
  }
  checkpoint.refuse("is a damaged checkpoint: its heading is wrong");
}

}  // namespace

void write_packed(const CheckpointMark& checkpoint, const Document& heading,
                  std::uint64_t state_seal,
                  const std::function<void(std::int64_t offset)>& write_all_rows) {
  const std::string text =
      fmt::format("{}1\n{}\n{}\n{}\n", packed_checkpoint_magic, heading.rule.text(),
                  heading.generation.get_str(), checkpoint.marked({}, state_seal).front());
  AtomicFile file(checkpoint.path(), partial_path(checkpoint));
  file.write(text);
  file.flush();
  write_all_rows(std::ssize(text));
  file.commit();
}

void write_packed_rows(const CheckpointMark& checkpoint, std::int64_t offset, const Slab& slab) {
  const RowRange rows = slab.rows();
  const std::int64_t bytes = row_bytes(slab.grid());
  std::vector<std::uint64_t> row(words_for(slab.grid().width));
  write_part_of_file(partial_path(checkpoint), offset + rows.top * bytes, rows.height * bytes,
                     [&](const ByteSink& sink) {
                       for (std::int64_t y = rows.top; y < rows.top + rows.height; ++y) {
                         slab.read_row(y, row);
                         sink({reinterpret_cast<const char*>(row.data()), row.size() * 8});
                       }
                     });
}

void verify_packed_rows(const CheckpointMark& checkpoint, std::int64_t offset, const Slab& slab) {
  const fs::path partial = partial_path(checkpoint);
  drop_from_cache(partial);
  std::ifstream file(partial, std::ios::binary);
  // The heading shares a page with the first rows, and damage there would leave zeros.
  std::string heading(offset, '\0');
  bool is_same = file.read(heading.data(), offset) && heading.find('\0') == std::string::npos;
  std::vector<std::uint64_t> held(words_for(slab.grid().width));
  const bool is_whole = read_own_rows(file, offset, slab, [&](std::int64_t y, const auto& row) {
    slab.read_row(y, held);
    is_same = is_same && row == held;
  });
  if (!is_whole || !is_same) {
    throw Error(partial.string() + " does not read back as written, so the last checkpoint stays");
  }
}

Document read_packed(const CheckpointMark& checkpoint, Slab& slab) {
  std::ifstream file(checkpoint.path(), std::ios::binary);
  Document heading = read_heading(checkpoint, file);
  checkpoint.require_own(heading);
  const Grid& grid = slab.grid();
  const std::int64_t offset = file.tellg();
  if (std::cmp_not_equal(fs::file_size(checkpoint.path()),
                         offset + grid.height * row_bytes(grid))) {
    checkpoint.refuse("is a damaged checkpoint: its size is wrong");
  }
  const bool is_whole = read_own_rows(file, offset, slab, [&](std::int64_t y, auto& row) {
    row.back() &= low_bits((grid.width - 1) % 64 + 1);
    slab.write_row(y, row);
  });
  if (!is_whole) throw Error("cannot read " + checkpoint.path());
  return heading;
}

}  // namespace swarlife::mpi
