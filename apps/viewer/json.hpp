#pragma once

// What the page reads; page/server.js has the types.

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "viewer/drafts.hpp"
#include "viewer/findings.hpp"
#include "viewer/http.hpp"
#include "viewer/player.hpp"

namespace swarlife::viewer {

HttpResponse state_json(const Player::Update& update, std::uint64_t snapshot_id,
                        const std::string& draft_failure);
HttpResponse drafts_json(std::span<const Drafts::Entry> drafts);
HttpResponse caption_json(const Caption& caption);
HttpResponse lines_json(std::span<const std::string> lines);
HttpResponse box_json(const std::optional<Box>& box);
HttpResponse record_json(const PopulationRecord& record);
HttpResponse findings_json(const Findings& findings);

}  // namespace swarlife::viewer
