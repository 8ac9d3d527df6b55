#pragma once

// Makes std::int64_t long long on glibc, as it is on macOS. It must come before any other header.

#define SWARLIFE_INT64_IS_LONG_LONG

// NOLINTBEGIN: these stand in for two of the C library's headers.
#define _BITS_STDINT_INTN_H 1
#define _BITS_STDINT_UINTN_H 1
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;
// NOLINTEND
