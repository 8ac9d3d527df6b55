#pragma once

#include <condition_variable>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "os/file_lock.hpp"
#include "os/thread.hpp"
#include "viewer/drafts.hpp"

namespace swarlife::viewer {

/// Drafts as macrocell files, written by a thread of their own. A viewer locks those that it
/// writes, so any that can be locked were left behind.
class DraftFolder final : public Drafts {
 public:
  /// The folder is made when it is first needed, for its owner alone.
  explicit DraftFolder(std::filesystem::path folder);
  ~DraftFolder() override;

  void keep(const Moment& edited) override;
  void drop(std::uint64_t serial) override;
  void flush() override;
  std::string failure() override;
  std::vector<Entry> left_behind() override;
  Document read(const std::string& id, const ReadOptions& options) override;
  void discard(const std::string& id) override;

  /// Flushes, and lists the files that this viewer has written and not dropped.
  std::vector<std::filesystem::path> own_files();

 private:
  struct File {
    std::filesystem::path path;
    std::unique_ptr<FileLock> lock;
  };

  void request(std::uint64_t serial, std::optional<Moment> edited);
  void serve();
  void write(std::uint64_t serial, const std::optional<Moment>& edited);
  std::filesystem::path path_of(const std::string& id);

  std::filesystem::path folder_;
  std::map<std::uint64_t, File> files_;  // The thread's, while it is writing.
  std::mutex mutex_;                     // Guards the four below.
  std::map<std::uint64_t, std::optional<Moment>> waiting_;
  bool is_writing_ = false;
  bool is_closing_ = false;
  std::string failure_;
  std::condition_variable changed_;
  Thread thread_;
};

/// Eight random hexadecimal digits, so that viewers' files differ in name.
std::string random_file_tag();

/// The files with this suffix that no running viewer has locked.
std::vector<std::filesystem::path> unlocked_files(const std::filesystem::path& folder,
                                                  std::string_view suffix);

}  // namespace swarlife::viewer
