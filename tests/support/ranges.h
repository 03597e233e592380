// libc++ 14, on which the library's tests run too, has no algorithms in std::ranges.
#pragma once

#include <algorithm>

namespace gnomon::test {

bool any_of(const auto& range, auto holds) {
    return std::any_of(range.begin(), range.end(), holds);
}

bool all_of(const auto& range, auto holds) {
    return std::all_of(range.begin(), range.end(), holds);
}

}  // namespace gnomon::test
