#pragma once

#include <string>

#include "viewer/patterns.hpp"
#include "viewer/session.hpp"

namespace swarlife::viewer {

inline Moment moment_of(const std::string& text, const std::string& rule = "") {
  return Moment::of(document_of(text, rule), "test");
}

/// What the session shows once a step or a jump is done.
inline Moment finished(Session& session) {
  while (session.next_work()) session.work({});
  return session.status().snapshot->moment;
}

}  // namespace swarlife::viewer
