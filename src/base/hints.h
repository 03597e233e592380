// Hints for speed. They change no result, and a compiler that lacks them leaves them out.
#pragma once

#include <cstddef>

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
// For a hot function of much vector arithmetic, which a large unit would otherwise leave as calls.
#define GNOMON_FLATTEN [[gnu::flatten]]
// GCC finds that a function which only prefetches has no effect, and drops the calls to it.
#define GNOMON_PREFETCHES [[gnu::always_inline]] inline
#else
#define GNOMON_FLATTEN
#define GNOMON_PREFETCHES inline
#endif

namespace gnomon::detail {

// Asks for memory that will soon be read, so that several misses in the cache are waited for at
// once.
GNOMON_PREFETCHES void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] size_t bytes) {
#ifdef __GNUC__
    constexpr size_t kLine = 64;
    for (size_t offset = 0; offset < bytes; offset += kLine) {
        __builtin_prefetch(static_cast<const char*>(first) + offset);
    }
#endif
}

template <class T>
GNOMON_PREFETCHES void prefetch(const T& item) {
    prefetch(&item, sizeof(T));
}

}  // namespace gnomon::detail
