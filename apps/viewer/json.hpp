#pragma once

// What the page reads; page/server.js has the types.

#include <cstdint>
#include <span>
#include <string>

#include "viewer/http.hpp"
#include "viewer/player.hpp"

namespace swarlife::viewer {

HttpResponse state_json(const Player::Update& update, std::uint64_t snapshot_id);
HttpResponse caption_json(const Caption& caption);
HttpResponse lines_json(std::span<const std::string> lines);
HttpResponse export_json(const std::string& text, std::span<const std::string> messages);

}  // namespace swarlife::viewer
