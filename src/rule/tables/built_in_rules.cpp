// The states are numbered as in Golly's rules of the same names, so that its patterns run.

#include "rule/tables/rule_file.hpp"
#include "support/text.hpp"

namespace swarlife {
namespace {

constexpr std::string_view wireworld = R"(@RULE WireWorld
Brian Silverman's electrons on wires: 1 is a head, 2 a tail and 3 bare wire.
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var any1={0,1,2,3}
var any2={any1}
var any3={any1}
var any4={any1}
var any5={any1}
var any6={any1}
var any7={any1}
var any8={any1}
1,any1,any2,any3,any4,any5,any6,any7,any8,2
2,any1,any2,any3,any4,any5,any6,any7,any8,3
3,1,1,1,any4,any5,any6,any7,any8,3        # Three heads are too many,
3,1,any2,any3,any4,any5,any6,any7,any8,1  # but one or two pass on.
@COLORS
0 32 32 32
1 80 160 255
2 240 240 240
3 220 130 40
)";

constexpr std::string_view langtons_ant = R"(@RULE Langtons-Ant
Chris Langton's ant turns right on colour 0 and left on colour 1, flips the colour and steps on.
States 2 to 5 are an ant on colour 0 that faces north, east, south and west; 6 to 9 on colour 1.
Ants that step onto the same cell vanish.
@TABLE
n_states:10
neighborhood:vonNeumann
symmetries:none
var becomes0={0,6,7,8,9}
var becomes1={1,2,3,4,5}
var goes_north={5,7}
var goes_east={2,8}
var goes_south={3,9}
var goes_west={4,6}
var not_north={0,1,goes_east,goes_south,goes_west}
var not_east={0,1,goes_north,goes_south,goes_west}
var not_south={0,1,goes_north,goes_east,goes_west}
var not_west={0,1,goes_north,goes_east,goes_south}
var any1={becomes0,becomes1}
var any2={any1}
var any3={any1}
var any4={any1}
becomes0,not_south,not_west,goes_north,not_east,2
becomes0,not_south,not_west,not_north,goes_east,3
becomes0,goes_south,not_west,not_north,not_east,4
becomes0,not_south,goes_west,not_north,not_east,5
becomes0,any1,any2,any3,any4,0
becomes1,not_south,not_west,goes_north,not_east,6
becomes1,not_south,not_west,not_north,goes_east,7
becomes1,goes_south,not_west,not_north,not_east,8
becomes1,not_south,goes_west,not_north,not_east,9
becomes1,any1,any2,any3,any4,1
@COLORS
255 60 60  255 60 60
1 230 230 230
)";

}  // namespace

std::string_view built_in_rule_name(std::string_view spelling) {
  if (spelling.find_first_of("/\\") != npos) return {};
  const std::string key = name_key(spelling);
  return key == "wireworld" ? "WireWorld" : key == "langtonsant" ? "Langtons-Ant" : "";
}

std::string_view built_in_rule_file(std::string_view name) {
  return name == "WireWorld" ? wireworld : name == "Langtons-Ant" ? langtons_ant : "";
}

}  // namespace swarlife
