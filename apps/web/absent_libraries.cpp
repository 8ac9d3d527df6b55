// zlib has no build for WebAssembly here. bytes.js unpacks gzip before the library sees it, so only
// data that is packed more than twice gets this far.

#include <zlib.h>

#include "swarlife/error.hpp"

int inflateInit2_(z_streamp /*stream*/, int /*bits*/, const char* /*version*/, int /*size*/) {
  throw swarlife::Error("this file is packed too many times: unpack it first");
}

int inflate(z_streamp /*stream*/, int /*flush*/) { return Z_STREAM_ERROR; }
int inflateReset(z_streamp /*stream*/) { return Z_STREAM_ERROR; }
int inflateEnd(z_streamp /*stream*/) { return Z_STREAM_ERROR; }
const char* zError(int /*status*/) { return "no zlib"; }
