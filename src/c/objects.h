// What the opaque handles point to, all of it in the host's heap.
#pragma once

#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "c/call.h"

namespace gnomon::c {

// A CpuAllocator as a standard allocator.
template <class T>
struct HostHeap {
    using value_type = T;

    explicit HostHeap(const CpuAllocator& heap) : host(heap) {}
    template <class Other>
    explicit HostHeap(const HostHeap<Other>& other) : host(other.host) {}

    T* allocate(size_t count) {
        if (host.allocate == nullptr) return std::allocator<T>().allocate(count);
        void* block = host.allocate(count * sizeof(T), alignof(T), host.user);
        if (block == nullptr) std::abort();  // as CpuAllocator promises
        return static_cast<T*>(block);
    }

    void deallocate(T* block, size_t count) {
        if (host.allocate == nullptr) return std::allocator<T>().deallocate(block, count);
        host.release(block, host.user);
    }

    bool operator==(const HostHeap& other) const {
        return host.release == other.host.release && host.user == other.host.user;
    }

    CpuAllocator host;
};

// T's first member is the heap that it lives in.
template <class T, class... Members>
T* create(const CpuAllocator& heap, Members&&... members) {
    return new (HostHeap<T>(heap).allocate(1)) T{heap, std::forward<Members>(members)...};
}

template <class T>
void destroy(T* object) {
    if (object == nullptr) return;
    HostHeap<T> heap(object->heap);
    object->~T();
    heap.deallocate(object, 1);
}

// Arrays copied into the other language's form. It keeps its room, so a steady frame allocates
// nothing.
template <class T>
class Copies {
public:
    explicit Copies(const CpuAllocator& heap) : items_(HostHeap<T>(heap)) {}

    // Forgets what it held. `total` must cover every append until the next reset.
    std::span<T> reset(size_t total) {
        if (total > items_.size()) items_.resize(total);
        used_ = 0;
        return {items_.data(), total};
    }

    template <class From>
    std::span<T> append(std::span<From> from) {
        const std::span<T> copies(items_.data() + used_, from.size());
        used_ += from.size();
        for (size_t i = 0; i < from.size(); ++i) assign(copies[i], from[i]);
        return copies;
    }

    template <class From>
    std::span<T> replace(std::span<From> from) {
        reset(from.size());
        return append(from);
    }

private:
    std::vector<T, HostHeap<T>> items_;
    size_t used_ = 0;
};

}  // namespace gnomon::c

struct gnomon_prepared_mesh {
    gnomon::CpuAllocator heap;
    gnomon::PreparedMesh mesh;
};

struct gnomon_planner {
    gnomon::CpuAllocator heap;
    gnomon::Planner& core;
    std::unique_ptr<gnomon::Planner> owned;  // null if a back end owns it

    gnomon::c::Copies<gnomon::Camera> cameras{heap};
    gnomon::c::Copies<gnomon_command> commands{heap};
    gnomon::c::Copies<gnomon_caster_id> casters{heap};
    gnomon::c::Copies<gnomon_upload> uploads{heap};
    gnomon::c::Copies<gnomon::ViewInfo> views{heap};

    // Each result is valid until that function's next call.
    gnomon::Frame to_cpp(const gnomon_frame& frame);
    std::span<const gnomon_command> to_c(std::span<const gnomon::Command> list);
};
