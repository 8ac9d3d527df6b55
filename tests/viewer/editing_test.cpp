#include "swarlife/nearest.hpp"
#include "viewer/sessions.hpp"
#include "viewer/soup_id.hpp"

namespace swarlife::viewer {
namespace {

Pattern cells_of(Session& session) { return finished(session).pattern; }

TEST(Editing, FourTurnsOrTwoFlipsOfASelectionChangeNothing) {
  EXPECT_TRUE(rc::check([] {
    const BigInt far = BigInt(between(-1, 2)) << 100;
    const Box box{far + between(-9, 9), between(-9, 9), between(1, 20), between(1, 20)};
    const Pattern cells =
        Pattern::soup(box.width.get_si(), box.height.get_si(), 0.5, between(0, 99))
            .translated(box.x, box.y);
    Session session(Moment::of({cells}, ""), {});
    session.select(box);
    const Orientation orientation = all_orientations[between(0, 7)];
    for (int turn = 0; turn < 4; ++turn) {
      session.turn(orientation);
      const Box selection = session.status().selection.value_or(Selection{}).box;
      RC_ASSERT(cells_of(session).cropped(selection).population() == cells.population());
    }
    RC_ASSERT(cells_of(session) == cells);
    RC_ASSERT(session.status().selection.value_or(Selection{}).box == box);
  }));
}

TEST(Editing, MovesClearsAndCropsStatesAndUndoesEach) {
  const Moment start = moment_of("x = 0, y = 0, rule = LifeHistory\nABC2.DE!");
  Session session(start, {});
  const auto shows = [&](const std::string& rle) {
    return cells_of(session).same_states(
        moment_of("x = 0, y = 0, rule = LifeHistory\n" + rle).pattern);
  };
  session.select({1, 0, 2, 1});
  session.move_selection(1, 1);
  EXPECT_TRUE(shows("A4.DE$2.BC!"));
  session.undo();
  session.clear_selection();
  EXPECT_TRUE(shows("A4.DE!"));
  session.undo();
  session.crop_to_selection();
  EXPECT_TRUE(shows(".BC!"));
  session.draw(0, 0, std::vector<Cell>{{0, 0}, {1, 0}}, 6);
  EXPECT_TRUE(shows("2FC!"));
  EXPECT_THROW(session.draw(0, 0, std::vector<Cell>{{0, 0}}, 7), Error);
}

TEST(Editing, LiftedCellsDamageNothingOnTheirWay) {
  EXPECT_TRUE(rc::check([] {
    const Rule rule = Rule::parse(
        one_of<std::string>({"B3/S23", "B3/S23:P20,20", "B3/S23:T20,21", "B3/S23:T20+3,20"}));
    const Pattern cells = Pattern::soup(20, 20, 0.5, between(0, 99)).translated(-10, -10);
    Session session(Moment::of({cells, rule}, ""), {});
    session.select({between(-10, 0), between(-10, 0), between(1, 10), between(1, 10)});
    const Cell by{between(-30, 30), between(-30, 30)};
    session.move_selection(by.x, 0);
    session.turn(Orientation::rot90);
    session.move_selection(0, by.y);
    session.move_selection(0, -by.y);
    session.turn(Orientation::rot270);
    session.move_selection(-by.x, 0);
    RC_ASSERT(cells_of(session) == cells);
  }));
}

TEST(Editing, MovesKeepTheParityOfBlocksAndTriangles) {
  for (const std::string rule : {"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "B4/S345L"}) {
    const Moment start = moment_of("x = 0, y = 0, rule = " + rule + "\n3o$b2o$2bo!");
    Session session(start, {});
    session.select_all();
    session.move_selection(3, 0);
    const auto corner = [](const Pattern& cells) { return cells.bounding_box().value_or(Box{}); };
    const Box moved = corner(cells_of(session));
    const Pattern expected =
        after(start.document(), 3)
            .translated(moved.x - corner(start.pattern).x, moved.y - corner(start.pattern).y);
    session.go_to(3);
    EXPECT_EQ(cells_of(session), expected) << rule;
  }
}

TEST(Editing, KnowsASoupsIdFromOtherText) {
  const auto parts = [](std::string_view text) {
    const NamedSoup soup = soup_named_by(text).value_or(NamedSoup{});
    return soup.id + "|" + soup.symmetry + "|" + soup.rule;
  };
  EXPECT_EQ(parts("'my seed12' D8_1"), "my seed12|D8_1|");
  EXPECT_EQ(parts("swarlife view --hashsoup=-a1"), "-a1|C1|B3/S23");
  EXPECT_EQ(parts("/hashsoup/C2_4/k_ab7/b36s23"), "k_ab7|C2_4|b36s23");
  for (const char* text : {"xq4_15?3", "found in 1971", "3o$2", "glidr", "''"}) {
    EXPECT_EQ(parts(text), "||");
  }
}

TEST(Editing, FillsOnlyWhatIsSelectedAndOnTheGrid) {
  Session session(moment_of("block", "B3/S23:T64,64"), {});
  session.select({10, -1000, BigInt(1) << 100, 2000});
  session.fill_selection(1, 7);
  EXPECT_EQ(cells_of(session).cropped({10, -32, 22, 64}).population() + 4,
            cells_of(session).population());
  EXPECT_GT(cells_of(session).population(), 600);
  session.set_rule(Rule());
  EXPECT_THROW(session.fill_selection(1, 7), Error);
}

TEST(Editing, APasteChangesNothingUntilItIsPutDown) {
  Session session(moment_of("block"), {});
  session.paste(moment_of("glider", "B36/S23"));
  EXPECT_EQ(session.take_notices().size(), 1);
  for (int i = 0; i < 4; ++i) session.advance_floating();
  EXPECT_EQ(session.status().edits, 0);
  session.put_down(20, 0);
  EXPECT_EQ(cells_of(session), placed("block", 0, 0) | placed("glider", 20, 0));
  EXPECT_THROW(session.put_down(0, 0), Error);

  session.paste(moment_of("glider", "B36/S23"));
  session.replace_with_floating();
  EXPECT_EQ(finished(session).rule.text(), "B36/S23");
  EXPECT_EQ(cells_of(session), placed("glider", 0, 0));
}

TEST(Editing, ANewGridGetsThePatternWhereAFileWouldHaveIt) {
  Session session(moment_of("gosper-gun"), {});
  session.set_rule(Rule::parse("B3/S23:T40,40"));
  EXPECT_EQ(cells_of(session), document_of("gosper-gun", "B3/S23:T40,40").pattern);
}

TEST(Nearest, FindsNoCellFartherThanAnother) {
  EXPECT_TRUE(rc::check([] {
    const Pattern cells = Pattern::soup(between(1, 200), between(1, 200), 0.01, between(0, 99));
    const Cell from{between(-300, 500), between(-300, 500)};
    const auto distance = [&](Cell cell) {
      return (cell.x - from.x) * (cell.x - from.x) + (cell.y - from.y) * (cell.y - from.y);
    };
    const std::optional<Box> found = nearest_cell(cells, from.x, from.y);
    RC_ASSERT(found.has_value() != cells.empty());
    if (!found) return;
    RC_ASSERT(cells.alive(found->x, found->y));
    RC_ASSERT(distance({found->x.get_si(), found->y.get_si()}) ==
              distance(std::ranges::min(cells.cells(), {}, distance)));
  }));
}

TEST(Nearest, IsQuickBesideAnEndlessDiagonal) {
  const Pattern triangle = read_text(sierpinski(100)).pattern;
  const Box box = triangle.bounding_box().value_or(Box{});
  const Box found = nearest_cell(triangle, end_x(box), box.y).value_or(Box{});
  EXPECT_TRUE(triangle.alive(found.x, found.y));
  EXPECT_LT(abs(found.x - box.x - box.width / 2), box.width >> 8);
}

}  // namespace
}  // namespace swarlife::viewer
