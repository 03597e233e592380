// What each C function does around its C++ call: refuse null pointers, and stop exceptions.
#pragma once

#include <new>

#include "c/twins.h"

namespace gnomon::c {

constexpr Status invalid(const char* message) {
    return {Error::InvalidArgument, message};
}

// Returns an error that names the pointer, if it is null.
#define GNOMON_NEED(pointer)                                                              \
    if ((pointer) == nullptr) return gnomon_status {                                      \
            GNOMON_ERROR_INVALID_ARGUMENT, "`" #pointer "` is null; pass a valid pointer" \
        }

// The same for a result, which is then zeroed, so that a failure leaves no rubbish in it.
#define GNOMON_NEED_RESULT(pointer) \
    GNOMON_NEED(pointer);           \
    *(pointer) = {}

// Runs `body`, which returns a Status. The library throws nothing itself, but its containers do
// when the heap runs out, and so may a C++ host's callbacks.
template <class Body>
gnomon_status guard(const Body& body) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return as<gnomon_status>(body());
    } catch (const std::bad_alloc&) {
        return {GNOMON_ERROR_OUT_OF_MEMORY, "out of memory; destroy the object"};
    } catch (...) {
        return {GNOMON_ERROR_LIMIT_EXCEEDED,
                "a size was too large to allocate, or a callback threw; destroy the object"};
    }
#else
    return as<gnomon_status>(body());
#endif
}

// Writes the value only on success.
template <class To, class From>
Status deliver(const Result<From>& result, To* to) {
    if (result) assign(*to, result.value);
    return result.status;
}

// What C++'s Indices cannot get wrong.
inline Status check_indices(const gnomon_mesh_data& data) {
    if (data.indices16 != nullptr && data.indices32 != nullptr) {
        return invalid("give indices16 or indices32, not both");
    }
    if (data.indices16 == nullptr && data.indices32 == nullptr && data.index_count != 0) {
        return invalid("index_count is not 0, but indices16 and indices32 are null");
    }
    return {};
}

}  // namespace gnomon::c
