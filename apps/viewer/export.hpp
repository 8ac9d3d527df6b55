#pragma once

#include <cstdint>

#include "swarlife/io.hpp"
#include "viewer/http.hpp"

namespace swarlife::viewer {

/// The document's text and the writer's warnings, as JSON. A long text is made while it is sent.
/// `room` is the memory that the writer may take. Throws Error.
HttpResponse export_response(const Document& document, Format format, std::uint64_t room);

}  // namespace swarlife::viewer
