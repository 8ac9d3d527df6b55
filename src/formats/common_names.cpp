#include "formats/common_names.hpp"

#include <algorithm>
#include <array>

#include "swarlife/identify.hpp"

namespace swarlife {
namespace {

// The commonest come first, so that a search ends soon.
constexpr auto known_names = std::to_array<CommonName>({
    {"xs4_33", "block"},
    {"xp2_7", "blinker"},
    {"xs6_696", "beehive"},
    {"xq4_153", "glider"},
    {"xs7_2596", "loaf"},
    {"xs5_253", "boat"},
    {"xs6_356", "ship"},
    {"xs4_252", "tub"},
    {"xs8_6996", "pond"},
    {"xs7_25ac", "long boat"},
    {"xp2_7e", "toad"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xp2_318c", "beacon"},
    {"xs6_25a4", "barge"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs8_69ic", "mango"},
    {"xs7_178c", "eater 1"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xs8_25ak8", "long barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xs14_69bqic", "paperclip"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xs8_35ac", "long ship"},
    {"xs9_31ego", "integral sign"},
    {"xs8_3pm", "shillelagh"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs14_g88b96z123", "big S"},
    {"xs6_bd", "snake"},
    {"xs16_g88m996z1221", "bi-pond"},
    {"xs9_178ko", "trans-boat with tail"},
    {"xs11_g8o652z11", "boat tie ship"},
    {"xs9_4aar", "hat"},
    {"xs10_35ako", "very long ship"},
    {"xq4_27deee6", "heavyweight spaceship"},
    {"xs9_25ako", "very long boat"},
    {"xs8_178k8", "tub with tail"},
    {"xs8_312ko", "canoe"},
    {"xs12_raar", "table on table"},
    {"xs18_rhe0ehr", "dead spark coil"},
    {"xs10_32qr", "block on table"},
    {"xs14_6970796", "cis-mirrored bun"},
    {"xs15_354cgc453", "moose antlers"},
    {"xs16_j1u0696z11", "beehive on dock"},
    {"xs17_2ege1ege2", "twin hat"},
    {"xs16_69egmiczx1", "scorpion"},
    {"xs14_j1u066z11", "block on dock"},
    {"xs10_69ar", "loop"},
    {"xs14_39e0e93", "bookends"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xp2_2a54", "clock"},
    {"xs9_178kc", "cis-boat with tail"},
    {"xs7_3lo", "long snake"},
    {"xs8_31248c", "very long snake"},
    {"xs9_25a84c", "tub with long tail"},
    {"xs10_178kk8", "beehive with tail"},
    {"xs12_330f96", "block on cap"},
    {"xs11_g0s453z11", "elevener"},
    {"xs11_ggm952z1", "trans-loaf with tail"},
    {"xs9_g0g853z11", "long canoe"},
    {"xs9_312453", "long shillelagh"},
    {"xs10_3542ac", "long integral"},
    {"xp2_31ago", "bipole"},
    {"xs8_32qk", "hook with tail"},
    {"xs10_g0s252z11", "prodigal"},
    {"xs10_0drz32", "broken snake"},
    {"xp2_rhewehr", "spark coil"},
    {"xp4_37bkic", "mold"},
    {"xp5_idiidiz01w1", "octagon 2"},
    {"xp8_gk2gb3z11", "figure eight"},
    {"xp14_j9d0d9j", "tumbler"},
    {"xp30_w33z8kqrqk8zzzx33", "trans-queen bee shuttle"},
    {"xp30_w33z8kqrqk8zzzw33", "cis-queen bee shuttle"},
    {"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "block-laying switch engine",
     "6bo$4bob2o$4bobo$4bo$2bo$obo!"},
    {"yl384_1_59_7aeb1999980c43b4945fb7fcdb023326", "glider-producing switch engine",
     "10bobo$9bo$10bo2bo$12b3o5$2o$2o!"},
});

}  // namespace

std::span<const CommonName> common_names() { return known_names; }

std::string_view common_name(std::string_view apgcode) {
  const auto found = std::ranges::find(known_names, apgcode, &CommonName::apgcode);
  return found == known_names.end() ? "" : found->name;
}

}  // namespace swarlife
