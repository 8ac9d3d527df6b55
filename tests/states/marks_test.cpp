#include <rapidcheck/gtest.h>

#include "states/harness.hpp"

namespace swarlife {
namespace {

RC_GTEST_PROP(Marks, AreTheSameHoweverTheyAreWorkedOut, ()) {
  const Rule rule =
      Rule::parse(any_rule() + one_of<std::string>({"History", "Super"}) + any_grid({7, 20}));
  const Pattern start = any_states(rule.states(), between(1, 14), between(1, 14));
  Universe reference(start, rule, 1, {.engine = "naive", .follow_marks = true});
  Universe universe(
      start, rule, 1,
      {.engine = one_of<std::string>({"auto", "quick"}), .follow_marks = between(0, 1) == 0});
  std::vector<std::pair<Pattern, Pattern>> seen;
  for (int step = 0; step < 3; ++step) {
    const int generations = between(0, 3);
    const std::vector<Cell> edit = step == 1 ? cells_near(-3, 3) : std::vector<Cell>{};
    const int state = between(0, 6);
    for (Universe* each : {&reference, &universe}) {
      if (!edit.empty()) each->set_states(edit, state);
      each->advance(generations);
    }
    RC_ASSERT(universe.hash() == reference.pattern().live().hash());
    RC_ASSERT(static_cast<bool>(universe.population() == reference.pattern().population()));
    seen.emplace_back(universe.pattern(), reference.pattern());
  }
  // The latest first, which makes the replay start again.
  for (auto pair = seen.rbegin(); pair != seen.rend(); ++pair) {
    RC_ASSERT(pair->first.same_states(pair->second));
  }
}

// The answer is that of bgolly 5.1.
TEST(Marks, SuperGivesGollysStates) {
  const Document start = read_text(R"(x = 24, y = 22, rule = LifeSuper
2.2V.N2.VENJVE3.E.2N$.V.E.3E2V.ENJN.V.V.JNE$.G.2XT.X2G.GMGXM2G.G2TGM$
M.2MG2.T.2XG2XGMG2T.3GM$F.P.PF.FE2FPEL.LE2PF3.E$E2PFLE.2LF3EP2.PE.2L.
FP$V.VTV.V.2V3.V.2L.EL4E$.TV2.LTL.LT.V.E2VL4.ET$N2BP2KP2N2.PKNPBN5.P$
2KBN.N2K2.KBK.2NP2KB.N.K$.BIBIB.I2.2B.I.3I.IDB.D$B3.3B.I2.ID.IBIR.IB
2.B$N2.N.ND.2INDI.DN.I2NIN.D$3NIDM.MDNM2IDN2I2.I.D$R.E2.R.2R2.E.R2ARE
3RE.E$AE4.RE.2RA2R.EA2.E4R$.XP.XpAP.PX2PX.pAP4.LPL$XpA3.pA2XPpAL.2L.pA
L.2pAPL.P$MFMT.N.TFT5.2F2.MTF$N3.T3.2N.F.TNT2.N.FTF$SG.G.S2.GSG.VG.3S
NV2SVN$2S.NGVS.GNV.2G3VG.2N.NV!
)");
  const Document expected = read_text(R"(x = 25, y = 23, rule = LifeSuper
2.2V2.2BVD.JVD3.D$.V.D.DCDV2AD.2A.V2A.J.CB$.H.R2A2BHGAH.GRA2HBG2AGB$B
3.BAB.B3.ARGAHB.A.2HAB$FB3.F.FD2FADBALDBAFB.BD$D2.FLD.2LF3DA2.AE.2LAF
$T5.T4.A.A.2L.DL4D$.2T2.AKL.LT.A.D2VL4.DB$.2B2A3K3.KAB.B$2L2BA.L2A.2A
LB3.2LA3.L$.2BAJ2BJ2B2AB5J.IDB.D$B3.3B2J2AJDJAIJR.JA2.B$6.DB2JAD2JCAB
3J2A.D$3.JD3.DBMAJDAIJABJAC$RBD2.RB2RBAC.RBARDBRBD.D$ADA3.RD.2RB2R.CB
2AC4R$2B2.R.B2.R2.R2.2B.2BLPL$6.R3.L.2L2.LA3.L.P$.F.T4.F6.2F.M2.F$4.M
6.F.T6.F.F$.G.H.S.MHS3.HM2.S$S2.MGM2.H.V.GHM2.G5.V$.M11.4M!
)");
  Universe universe(start.pattern, start.rule);
  universe.advance(3);
  const Box box = universe.pattern().occupied().bounding_box().value_or(Box{});
  EXPECT_TRUE(universe.pattern().same_states(expected.pattern.translated(box.x, box.y)));
}

TEST(Marks, CostNothingUntilTheyAreLookedAt) {
  Universe universe(named("gosper-gun"), Rule::parse("LifeHistory"), 0, {.engine = "hash"});
  Universe plain(named("gosper-gun"), Rule(), 0, {.engine = "hash"});
  for (Universe* each : {&universe, &plain}) each->advance(BigInt(1) << 100);
  EXPECT_EQ(universe.engine(), "hash");
  EXPECT_EQ(universe.pattern().translated(1, 2), plain.pattern().translated(1, 2));
}

TEST(Marks, OutliveTheirUniverse) {
  Pattern later;
  {
    Universe universe(named("glider"), Rule::parse("LifeHistory"));
    universe.advance(4);
    later = universe.pattern().translated(-1, -1);
  }
  EXPECT_EQ(later.in_state(1), named("glider"));
  EXPECT_EQ(later.state_counts(), (std::vector<BigInt>{0, 5, 6}));
}

TEST(Marks, AWallKillsWhicheverEngineIsAskedFor) {
  const Pattern start = named("block").painted(Pattern::from_cells(std::vector<Cell>{{-1, -1}}), 6);
  Universe universe(start, Rule::parse("LifeHistory"), 0, {.engine = "hash"});
  universe.advance(1);
  EXPECT_EQ(universe.population(), 3);
  EXPECT_EQ(universe.pattern().state(0, 0), 2);
}

}  // namespace
}  // namespace swarlife
