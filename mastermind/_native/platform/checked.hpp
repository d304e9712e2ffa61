// The checked build of the core, which tests make by defining MM_CHECKED. It gives the same results, more slowly.
#pragma once

#include <stdexcept>

namespace mm {

#ifdef MM_CHECKED
constexpr bool IS_CHECKED = true;
#else
constexpr bool IS_CHECKED = false;
#endif

// A size at which a search changes its method. A checked build takes the `low` one, so that boards that are small
// enough for brute force reach every method.
constexpr int threshold(int usual, int low) { return IS_CHECKED ? low : usual; }

// Throws in a checked build if something that a proof relies on is not so.
inline void verify(bool holds, const char* fault) {
    if (IS_CHECKED && !holds) throw std::logic_error(fault);
}

}  // namespace mm
