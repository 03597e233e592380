// The library's containers, which take their memory from the host's CpuAllocator.
//
// Each public call opens an AllocatorScope. A block remembers who gave it, so containers carry no
// state, move freely between owners and threads, and may be destroyed outside any scope.
#pragma once

#include <map>
#include <vector>

#include "gnomon/types.h"

namespace gnomon::detail {

// While it lives, this thread's new blocks come from `allocator`, which must outlive it.
class AllocatorScope {
public:
    explicit AllocatorScope(const CpuAllocator& allocator);
    ~AllocatorScope();
    AllocatorScope(const AllocatorScope&) = delete;
    AllocatorScope& operator=(const AllocatorScope&) = delete;

private:
    const CpuAllocator* outer_;
};

inline constexpr size_t kBlockAlignment = 16;

void* allocate_block(size_t bytes);
void release_block(void* block) noexcept;

template <class T>
struct HostAllocator {
    using value_type = T;

    HostAllocator() = default;
    template <class U>
    HostAllocator(const HostAllocator<U>& /*other*/) noexcept {}

    T* allocate(size_t count) {
        static_assert(alignof(T) <= kBlockAlignment);
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer
        return static_cast<T*>(allocate_block(count * sizeof(T)));
    }
    void deallocate(T* block, size_t /*count*/) noexcept { release_block(block); }
    bool operator==(const HostAllocator&) const = default;
};

template <class T>
using List = std::vector<T, HostAllocator<T>>;

template <class Key, class T>
using Map = std::map<Key, T, std::less<>, HostAllocator<std::pair<const Key, T>>>;

// A base that makes `new`, and so std::make_unique, use the host's allocator.
struct HostAllocated {
    static void* operator new(size_t bytes) { return allocate_block(bytes); }
    static void operator delete(void* block) noexcept { release_block(block); }
};

// Makes room ahead of need, in doubling steps, so that later frames find it without allocating.
template <class Vector>
void reserve_ahead(Vector& items, size_t count) {
    if (items.capacity() < count) {
        items.reserve(2 * count);
    }
}

}  // namespace gnomon::detail
