// What libfmt.so holds, compiled into the program; cmake/QuickStart.cmake says why. fmt's own
// header-only mode would compile all of it again in every unit.

#include <fmt/format-inl.h>

#if FMT_VERSION / 10000 == 9
namespace fmt::detail {

template thousands_sep_result<char> thousands_sep_impl<char>(locale_ref);
template char decimal_point_impl<char>(locale_ref);

}  // namespace fmt::detail
#endif
