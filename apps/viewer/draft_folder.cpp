#include "viewer/draft_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <utility>

#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "viewer/private_folder.hpp"

namespace swarlife::viewer {
namespace {

namespace fs = std::filesystem;

/// `TAG-NAME.mc`.
std::string draft_file_name(std::string name) {
  constexpr std::size_t longest_name = 100;
  std::ranges::replace(name, '/', '_');
  return fmt::format("{}-{}.mc", random_file_tag(), printable(name.substr(0, longest_name)));
}

}  // namespace

std::string random_file_tag() { return fmt::format("{:08x}", std::random_device()()); }

std::vector<fs::path> unlocked_files(const fs::path& folder, std::string_view suffix) {
  std::vector<fs::path> files;
  std::error_code has_no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, has_no_folder)) {
    const fs::path& path = entry.path();
    if (path.extension() != suffix) continue;
    try {
      const FileLock lock(path);
      files.push_back(path);
    } catch (const Error&) {
      continue;  // Its viewer still runs.
    }
  }
  return files;
}

DraftFolder::DraftFolder(fs::path folder)
    : folder_(std::move(folder)), thread_([this] { serve(); }) {}

DraftFolder::~DraftFolder() {
  const std::lock_guard lock(mutex_);
  is_closing_ = true;
  changed_.notify_all();
}

void DraftFolder::keep(const Moment& edited) { request(edited.caption->serial, edited); }

void DraftFolder::drop(std::uint64_t serial) { request(serial, std::nullopt); }

void DraftFolder::request(std::uint64_t serial, std::optional<Moment> edited) {
  const std::lock_guard lock(mutex_);
  waiting_[serial] = std::move(edited);
  changed_.notify_all();
}

void DraftFolder::flush() { own_files(); }

std::vector<fs::path> DraftFolder::own_files() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return waiting_.empty() && !is_writing_; });
  std::vector<fs::path> paths;
  for (const auto& [serial, file] : files_) {
    if (std::error_code ignored; fs::exists(file.path, ignored)) paths.push_back(file.path);
  }
  return paths;
}

std::string DraftFolder::failure() {
  const std::lock_guard lock(mutex_);
  return failure_;
}

void DraftFolder::serve() {
  for (std::unique_lock lock(mutex_);;) {
    changed_.wait(lock, [&] { return !waiting_.empty() || is_closing_; });
    if (waiting_.empty()) return;
    const auto job = waiting_.extract(waiting_.begin());
    is_writing_ = true;
    lock.unlock();
    std::string failure;
    try {
      write(job.key(), job.mapped());
    } catch (const std::exception& error) {
      failure = error.what();
    }
    lock.lock();
    is_writing_ = false;
    failure_ = failure;
    changed_.notify_all();
  }
}

void DraftFolder::write(std::uint64_t serial, const std::optional<Moment>& edited) {
  if (!edited) {
    if (const auto file = files_.extract(serial)) fs::remove(file.mapped().path);
    return;
  }
  make_private_folder(folder_);
  if (!files_.contains(serial)) {
    const fs::path path = folder_ / draft_file_name(edited->caption->name);
    files_.emplace(serial, File{path, std::make_unique<FileLock>(path)});
  }
  write_file(files_.at(serial).path, edited->captioned_document());
}

std::vector<Drafts::Entry> DraftFolder::left_behind() {
  std::vector<Entry> entries;
  for (const fs::path& path : unlocked_files(folder_, ".mc")) {
    const std::string stem = path.stem().string();
    const auto age = fs::file_time_type::clock::now() - fs::last_write_time(path);
    entries.push_back({path.filename().string(), stem.substr(stem.find('-') + 1),
                       std::chrono::duration<double>(age).count()});
  }
  std::ranges::sort(entries, {}, &Entry::seconds_old);
  return entries;
}

fs::path DraftFolder::path_of(const std::string& id) {
  if (std::ranges::count(left_behind(), id, &Entry::id) == 0) {
    throw Error("that work is no longer kept: another viewer has restored or discarded it");
  }
  return folder_ / id;
}

Document DraftFolder::read(const std::string& id, const ReadOptions& options) {
  return read_file(path_of(id), options);
}

void DraftFolder::discard(const std::string& id) { fs::remove(path_of(id)); }

}  // namespace swarlife::viewer
