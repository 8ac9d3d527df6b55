// @TREE is already a decision diagram: a line for each node, with its depth and its children.

#include <fmt/core.h>

#include <array>
#include <limits>

#include "rule/tables/diagram_builder.hpp"
#include "rule/tables/sections.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// The order in which a tree reads eight neighbours. With four it starts at the fifth.
constexpr std::array<Offset, 9> tree_order{
    {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {-1, 0}, {1, 0}, {0, 1}, {0, 0}}};

struct TreeHeader {
  int states = 0;
  int neighbours = 0;
  int nodes = 0;

  void read(std::string_view line) {
    const std::string key = lowercase(trimmed(line.substr(0, line.find('='))));
    const std::string_view value = trimmed(line.substr(line.find('=') + 1));
    if (key == "num_states") {
      states = number_between(value, 2, most_states, key);
    } else if (key == "num_nodes") {
      nodes = number_between(value, 1, std::numeric_limits<int>::max(), key);
    } else if (key != "num_neighbors") {
      throw Error(fmt::format("a tree has no setting {}", excerpt(key)));
    } else if (value == "4" || value == "8") {
      neighbours = value[0] - '0';
    } else {
      throw Error(fmt::format("num_neighbors must be 4 or 8, not {}", excerpt(value)));
    }
  }
};

struct TreeNode {
  int depth;
  DiagramBuilder::Id id;
};

TreeNode read_node(std::string_view line, const TreeHeader& header,
                   const std::vector<TreeNode>& earlier, DiagramBuilder& builder) {
  const std::vector<std::string_view> words = split_words(line, " \t");
  if (std::ssize(words) != header.states + 1) {
    throw Error(fmt::format("a node takes its depth and {} children, but this has {} numbers",
                            header.states, words.size()));
  }
  const int depth = number_between(words[0], 1, header.neighbours + 1, "a node's depth");
  std::array<DiagramBuilder::Id, most_states> children{};
  for (int state = 0; state < header.states; ++state) {
    const std::string_view word = words[state + 1];
    if (depth == 1) {
      children[state] = number_between(word, 0, header.states - 1, "a state");
      continue;
    }
    const std::int64_t child = number_in(word).value_or(std::ssize(earlier));
    if (child >= std::ssize(earlier) || earlier[child].depth != depth - 1) {
      throw Error(fmt::format("{} is no earlier node of depth {}", excerpt(word), depth - 1));
    }
    children[state] = earlier[child].id;
  }
  return {depth, builder.node(children)};
}

}  // namespace

Transitions read_tree(Section& section, std::uint64_t memory) {
  TreeHeader header;
  std::optional<std::string_view> line = section.next_line();
  for (; line && line->find('=') != npos; line = section.next_line()) header.read(*line);
  if (header.states == 0 || header.neighbours == 0 || header.nodes == 0) {
    throw Error("a tree must start with num_states, num_neighbors and num_nodes");
  }
  DiagramBuilder builder(header.states, memory);
  std::vector<TreeNode> nodes;
  for (; line; line = section.next_line())
    nodes.push_back(read_node(*line, header, nodes, builder));
  if (std::ssize(nodes) != header.nodes) {
    throw Error(fmt::format("num_nodes is {}, but the tree has {}", header.nodes, nodes.size()));
  }
  if (nodes.back().depth != header.neighbours + 1) {
    throw Error(fmt::format("the last node must be the root, of depth {}", header.neighbours + 1));
  }
  return {builder.finish(nodes.back().id, std::span(tree_order).last(header.neighbours + 1))};
}

}  // namespace swarlife
