// The routes, called from several threads at once as the HTTP server calls them. The race check
// judges most of this test.

#include <gtest/gtest.h>

#include <atomic>
#include <list>
#include <string>
#include <vector>

#include "os/thread.hpp"
#include "viewer/api.hpp"

namespace swarlife::viewer {
namespace {

struct Call {
  std::string method;
  std::string route;
  HttpRequest::Fields parameters{};
  std::string body{};
};

std::string answer(Api& api, const Call& call) {
  const HttpResponse response =
      api.answer("api/" + call.route, {call.method, "", call.parameters, {}, call.body});
  EXPECT_EQ(response.status, 200) << call.route << ": " << response.body;
  return response.body;
}

std::vector<Call> commands() {
  const HttpRequest::Fields box{{"x", "-3"}, {"y", "2"}, {"width", "9"}, {"height", "7"}};
  return {{"POST", "load", {{"name", "a"}}, "r-pentomino"},
          {"POST", "go", {}, "300"},
          {"POST", "play-or-pause"},
          {"POST", "overlay", {{"shown", "true"}}},
          {"POST", "select", box},
          {"POST", "fill", {{"state", "1"}, {"seed", "1"}}},
          {"POST", "turn", {{"orientation", "rcw"}}},
          {"POST", "step-back"},
          {"POST", "overlay", {{"shown", "false"}}},
          {"POST", "rule", {}, "LifeHistory"},
          {"POST", "paste", {{"name", "b"}}, "glider"},
          {"POST", "advance-floating"},
          {"POST", "put-down", box},
          {"POST", "step"},
          {"POST", "stop-identifying", {{"inquiry", "2"}}},
          {"POST", "undo"}};
}

std::vector<Call> queries() {
  const auto view_with = [](const std::string& flag) -> HttpRequest::Fields {
    return {{"snapshot", "2"}, {"x", "-20"},     {"y", "-20"},  {"shift", "0"},
            {"width", "40"},   {"height", "40"}, {flag, "true"}};
  };
  return {{"GET", "state", {{"after", "0"}}},
          {"GET", "frame", view_with("shades")},
          {"GET", "frame", view_with("states")},
          {"GET", "frame", view_with("floating")},
          {"GET", "populations"},
          {"GET", "caption"},
          {"GET", "nearest", {{"x", "50"}, {"y", "50"}}},
          {"GET", "export", {{"format", "rle"}, {"selection", "true"}}}};
}

TEST(Server, AnswersQueriesWhileCommandsAndStepsRun) {
  Api api(Moment::of(read_text("block"), "block"), {.threads = 2}, {});
  std::atomic<bool> is_done = false;
  std::list<Thread> pages;
  const auto repeat = [&](const std::vector<Call>& calls) {
    pages.emplace_back([&api, &is_done, calls] {
      while (!is_done) {
        for (const Call& call : calls) answer(api, call);
      }
    });
  };
  repeat(queries());
  repeat(queries());
  repeat({{"POST", "findings", {{"selection", "true"}, {"inquiry", "1"}}}});
  for (int round = 0; round < 4; ++round) {
    for (const Call& call : commands()) answer(api, call);
  }
  is_done = true;
  answer(api, {"POST", "load", {{"name", "c"}}, "block"});
  pages.clear();
  EXPECT_NE(answer(api, {"GET", "state", {{"after", "0"}}}).find(R"("population":"4")"),
            std::string::npos);
}

}  // namespace
}  // namespace swarlife::viewer
