#pragma once

// See sha2.h.

#include <boost/hash2/md5.hpp>
#include <cstdint>
#include <cstring>

using md5_ctx = boost::hash2::md5_128;
constexpr std::size_t MD5_DIGEST_SIZE = 16;

inline void md5_init(md5_ctx* context) { *context = md5_ctx(); }
inline void md5_update(md5_ctx* context, std::size_t size, const std::uint8_t* bytes) {
  context->update(bytes, size);
}
inline void md5_digest(md5_ctx* context, std::size_t size, std::uint8_t* digest) {
  std::memcpy(digest, context->result().data(), size);
}
