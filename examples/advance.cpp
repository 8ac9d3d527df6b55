// Advances a pattern file, or else the acorn, by 5206 generations or for ten seconds.
//
//   advance [INPUT [OUTPUT]]

#include <chrono>
#include <iostream>
#include <swarlife/swarlife.hpp>

int main(int argc, char** argv) {
  using Clock = std::chrono::steady_clock;
  try {
    const swarlife::Document start =
        argc > 1 ? swarlife::read_file(argv[1]) : swarlife::read_text("acorn");
    swarlife::Universe universe(start.pattern, start.rule, start.generation);

    const Clock::time_point deadline = Clock::now() + std::chrono::seconds(10);
    universe.advance(5206, [&](const swarlife::Progress&) { return Clock::now() < deadline; });
    std::cout << universe.population() << " cells at generation " << universe.generation() << '\n';

    if (argc > 2) {
      swarlife::write_file(argv[2],
                           {universe.pattern(), start.rule, universe.generation(), start.comments});
    }
  } catch (const swarlife::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
