#pragma once

#include <cstdint>

#include "swarlife/io.hpp"
#include "viewer/http.hpp"

namespace swarlife::viewer {

/// One line of JSON with the writer's warnings, and then the document's text. A long text is made
/// while it is sent. `room` is the memory that the writer may take. Throws Error.
HttpResponse export_response(const Document& document, Format format, std::uint64_t room);

}  // namespace swarlife::viewer
