// Storage behind generation-checked handles.
#pragma once

#include "base/list.h"

namespace gnomon::detail {

// A slot's generation is odd while it is in use. A freed slot keeps its item, for the owner to
// reset or reuse. Items lie in small blocks, so growing copies none and causes no spike.
template <class Id, class T>
class Slots {
public:
    Id add() {
        if (free_.empty()) {
            if (size() % kBlock == 0) {
                blocks_.emplace_back(kBlock);
            }
            free_.push_back(size());
            generations_.push_back(0);
            reserve_ahead(free_, size());
        }
        const uint32_t index = free_.back();
        free_.pop_back();
        return {index, ++generations_[index]};
    }

    // The index that `add` will give.
    uint32_t next() const { return free_.empty() ? size() : free_.back(); }

    void remove(Id id) {
        ++generations_[id.index];
        free_.push_back(id.index);
    }

    bool holds(Id id) const {
        return id.index < size() && generations_[id.index] == id.generation && live(id.index);
    }
    bool live(uint32_t index) const { return generations_[index] % 2 == 1; }
    Id id(uint32_t index) const { return {index, generations_[index]}; }

    // Slots, in use or not.
    uint32_t size() const { return static_cast<uint32_t>(generations_.size()); }
    uint32_t count() const { return size() - static_cast<uint32_t>(free_.size()); }

    T& operator[](uint32_t index) { return blocks_[index / kBlock][index % kBlock]; }
    const T& operator[](uint32_t index) const { return blocks_[index / kBlock][index % kBlock]; }

private:
    static constexpr uint32_t kBlock = 64;

    List<List<T>> blocks_;
    List<uint32_t> generations_;
    List<uint32_t> free_;
};

}  // namespace gnomon::detail
