// Storage behind generation-checked handles.
#pragma once

#include "base/list.h"

namespace gnomon::detail {

// A slot's generation is odd while it is in use. A freed slot keeps its item, for the owner to
// reset or reuse.
template <class Id, class T>
class Slots {
public:
    Id add() {
        if (free_.empty()) {
            free_.push_back(size());
            items_.emplace_back();
            generations_.push_back(0);
            reserve_ahead(free_, items_.size());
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
    uint32_t size() const { return static_cast<uint32_t>(items_.size()); }
    uint32_t count() const { return size() - static_cast<uint32_t>(free_.size()); }

    T& operator[](uint32_t index) { return items_[index]; }
    const T& operator[](uint32_t index) const { return items_[index]; }
    auto begin() { return items_.begin(); }
    auto end() { return items_.end(); }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    List<T> items_;
    List<uint32_t> generations_;
    List<uint32_t> free_;
};

}  // namespace gnomon::detail
