#include "base/list.h"

#include <cstdlib>
#include <new>
#include <utility>

namespace gnomon::detail {
namespace {

// Lies just before each block.
struct alignas(kBlockAlignment) BlockOwner {
    void (*release)(void* block, void* user) = nullptr;  // null: the global operator delete
    void* user = nullptr;
};

// Only 32-bit targets need the aligned form, which a host's own operator new may not replace.
constexpr bool kNewAligns = __STDCPP_DEFAULT_NEW_ALIGNMENT__ >= kBlockAlignment;

thread_local const CpuAllocator* current_allocator = nullptr;

}  // namespace

AllocatorScope::AllocatorScope(const CpuAllocator& allocator)
    : outer_(std::exchange(current_allocator, &allocator)) {}

AllocatorScope::~AllocatorScope() {
    current_allocator = outer_;
}

void* allocate_block(size_t bytes) {
    const CpuAllocator host = current_allocator != nullptr ? *current_allocator : CpuAllocator{};
    const size_t whole = sizeof(BlockOwner) + bytes;
    void* const start = host.allocate != nullptr ? host.allocate(whole, kBlockAlignment, host.user)
                        : kNewAligns             ? ::operator new(whole)
                                     : ::operator new (whole, std::align_val_t{kBlockAlignment});
    if (start == nullptr) {
        std::abort();
    }
    return new (start) BlockOwner{host.release, host.user} + 1;
}

void release_block(void* block) noexcept {
    BlockOwner* const owner = static_cast<BlockOwner*>(block) - 1;
    if (owner->release != nullptr) {
        owner->release(owner, owner->user);
    } else if (kNewAligns) {
        ::operator delete(owner);
    } else {
        ::operator delete (owner, std::align_val_t{kBlockAlignment});
    }
}

}  // namespace gnomon::detail
