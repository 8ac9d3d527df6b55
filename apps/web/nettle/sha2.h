#pragma once

// Nettle has no build for WebAssembly, so the calls that the library makes go to Boost.Hash2.

#include <boost/hash2/sha2.hpp>
#include <cstdint>
#include <cstring>

using sha256_ctx = boost::hash2::sha2_256;
constexpr std::size_t SHA256_DIGEST_SIZE = 32;

inline void sha256_init(sha256_ctx* context) { *context = sha256_ctx(); }
inline void sha256_update(sha256_ctx* context, std::size_t size, const std::uint8_t* bytes) {
  context->update(bytes, size);
}
inline void sha256_digest(sha256_ctx* context, std::size_t size, std::uint8_t* digest) {
  std::memcpy(digest, context->result().data(), size);
}
