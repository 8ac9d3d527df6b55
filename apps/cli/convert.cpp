#include <cstdio>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "formats/output.hpp"

namespace swarlife::cli {
namespace {

int convert(const Arguments& arguments) {
  const std::string output = arguments.text("OUT").value_or("-");
  if (output == "-") {
    write_stream(stdout, load_pattern(arguments), Format::rle, print_warning);
    return exit_done;
  }
  format_for(output);
  check_writable(output);
  write_file(output, load_pattern(arguments), print_warning);
  return exit_done;
}

}  // namespace

Command convert_command() {
  return {
      .name = "convert",
      .summary = "Change a pattern's format",
      .options =
          {
              {"PATTERN", "", "A file, - for standard input, an apgcode, or a name such as glider",
               true},
              {"OUT", "",
               "A .rle, .mc, .cells or .lif file, each also with .gz; - is RLE on standard output",
               true},
              rule_option(),
              memory_option(),
          },
      .examples =
          {
              "swarlife convert breeder.lif breeder.rle",
              "swarlife convert caterpillar.rle caterpillar.mc.gz",
              "swarlife convert xq4_153 -",
              "swarlife convert acorn torus.rle --rule B3/S23:T64,64",
          },
      .run = convert,
      .notes =
          "Reads RLE, macrocell, Life 1.05 and 1.06, plaintext, dblife and MCell, gzipped\n"
          "or not. Warns when the new format drops the rule, position or generation."};
}

}  // namespace swarlife::cli
