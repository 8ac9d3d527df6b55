#pragma once

#include <optional>
#include <string>
#include <vector>

#include "swarlife/raster.hpp"
#include "viewer/player.hpp"

namespace swarlife::cli {

/// The camera of `watch`, and the text that it sees.
class WatchScreen {
 public:
  /// Without `glyphs`, it takes blocks if the pattern fits in them and else braille.
  WatchScreen(const viewer::Player::Update& first, Size characters, std::optional<Glyphs> glyphs);

  /// The cells, then a line of figures and a line of keys.
  std::vector<std::string> lines(const viewer::Player::Update& update, Size characters);

  void pan(int across, int down);
  void zoom(int change);
  void fit();
  void toggle_following();
  void toggle_braille();

 private:
  [[nodiscard]] Size pixels() const;
  [[nodiscard]] Scale scale() const;
  [[nodiscard]] View view() const;
  [[nodiscard]] Box subject() const;
  [[nodiscard]] std::string figures(const viewer::Player::Update& update) const;
  void frame_subject(int closest_zoom);
  void keep_up();

  std::shared_ptr<const viewer::Snapshot> snapshot_;
  Size characters_;
  Glyphs glyphs_;
  BigInt centre_x_;
  BigInt centre_y_;
  int zoom_ = 0;  // log2 of the pixels that a cell takes.
  bool following_ = false;
  bool steered_ = false;  // The user chose where to look.
};

}  // namespace swarlife::cli
