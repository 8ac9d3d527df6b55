#include <algorithm>
#include <cmath>
#include <utility>

#include "experiments/body.hpp"
#include "os/atomic_file.hpp"
#include "os/machine.hpp"
#include "support/budget.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/experiments.hpp"
#include "swarlife/output.hpp"
#include "swarlife/pieces.hpp"
#include "swarlife/storage.hpp"

namespace swarlife {

std::string to_json(const Find& find, const Document& start) {
  Json json{{"rle", write_text({find.pattern, start.rule, start.generation})}};
  if (find.identity) json["identity"] = Json::parse(to_json(*find.identity));
  for (const auto& [cells, touched, recovered] : find.catalysts) {
    json["catalysts"].push_back({{"rle", write_text({cells, start.rule})},
                                 {"touched", std::to_string(touched)},
                                 {"recovered", std::to_string(recovered)}});
  }
  return json_text(json);
}

Pattern laid_out(std::span<const Pattern> patterns, const Rule& rule, int gap) {
  if (gap < 0) throw Error("a gap cannot be negative");
  std::vector<Box> boxes;
  BigInt side = 0;
  for (const Pattern& pattern : patterns) {
    Box& box = boxes.emplace_back(pattern.occupied().bounding_box().value_or(Box{}));
    if (rule.has_parity()) box = even_cornered(box);
    side = std::max({side, box.width, box.height});
  }
  // A round pitch makes a find's number easy to read from its position.
  const BigInt pitch = (side + gap + 9) / 10 * 10;
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(patterns.size())));
  std::vector<Pattern> parts;
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    parts.push_back(patterns[i].translated(pitch * (i % columns) - boxes[i].x,
                                           pitch * (i / columns) - boxes[i].y));
  }
  return united(std::move(parts));
}

FindsFile::FindsFile(std::filesystem::path path, const Document& start, std::uint64_t memory)
    : path_(std::move(path)),
      start_{{}, start.rule, start.generation},
      memory_(memory_budget(memory)),
      is_json_(lowercase(path_.extension().string()) == ".json") {
  if (!is_json_) format_for(path_);
  check_writable(path_);
}

void FindsFile::add(const Find& find) {
  // The search has the rest, and saving makes copies.
  constexpr double share_of_memory = 0.125;
  constexpr double bytes_beside_a_tree = 512;
  const std::string line = is_json_ ? to_json(find, start_) : "";
  const double bytes =
      bytes_ + (is_json_ ? static_cast<double>(line.size())
                         : bytes_of_all_layers(find.pattern) + bytes_beside_a_tree);
  require_memory("the file of finds", bytes / share_of_memory, memory_);
  bytes_ = bytes;
  if (is_json_) {
    json_.append(json_.empty() ? "\n" : ",\n").append(line);
  } else {
    patterns_.push_back(find.pattern);
  }
}

void FindsFile::save(const WarningHandler& warn) const {
  if (!is_json_) {
    return write_file(path_, {laid_out(patterns_, start_.rule), start_.rule, start_.generation},
                      warn);
  }
  replace_file(path_, [&](const ByteSink& sink) {
    sink("[");
    sink(json_);
    sink("\n]\n");
  });
}

}  // namespace swarlife
