#pragma once

#include "support/json.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::viewer {

/// The document's identity as the page shows it.
Json findings_json(const Document& document, Identity identity);

}  // namespace swarlife::viewer
