// Shares one texture among all lights: sizes each tile, places it, and evicts the unused.
#pragma once

#include "atlas/quadtree.h"

namespace gnomon::detail {

// Rather than lose its shadow, a view goes below PlannerOptions::min_tile, down to this.
constexpr uint32_t kLeastTile = 8;

struct Tile {
    // The request, renewed every frame.
    bool needed = false;
    bool subdivided = false;  // it holds several views, so it needs min_tile at the least
    float level = 0.0F;       // log2 of the side that would be ideal
    uint32_t max_size = 0;    // a power of two
    float importance = 0.0F;  // who keeps a tile when not all can

    // The answer.
    Rect rect;              // width 0 without a place
    bool moved = false;     // what was drawn in it is gone; the owner resets this
    bool degraded = false;  // smaller than it would be in an empty atlas

    // The atlas's own.
    uint32_t size = 0;   // as last settled
    uint32_t offer = 0;  // while sizes are being settled
    uint64_t last_needed = 0;
};

class Atlas {
public:
    explicit Atlas(const PlannerOptions& options);

    Rect rect() const { return rect_; }
    // The side that a tile would get in an empty atlas.
    uint32_t natural_size(const Tile& tile) const { return size_under(tile, 0); }

    // `tiles` must list every tile that is needed or has a place. It is reordered.
    void assign(std::span<Tile*> tiles, uint64_t frame);
    void release(Tile& tile);

private:
    uint32_t size_under(const Tile& tile, int pressure) const;
    uint64_t capacity(uint32_t size) const;
    uint64_t offer_sizes(std::span<Tile*> needed, int pressure) const;
    uint64_t shrink_excess(std::span<Tile*> needed, uint32_t size, uint64_t larger_area) const;
    uint64_t ration(std::span<Tile*> needed, uint64_t total) const;
    uint64_t offer_fitting_sizes(std::span<Tile*> needed);
    uint64_t settle_sizes(std::span<Tile*> needed);
    void evict_idle(std::span<Tile*> idle, uint64_t needed_area, uint64_t frame);
    void place(std::span<Tile*> tiles, std::span<Tile*> needed, uint32_t size);
    void clear_squares(std::span<Tile*> tiles, uint32_t size, size_t count);

    Rect rect_;
    uint32_t min_size_;
    uint32_t max_size_;
    uint32_t tiling_size_;  // the largest whose squares cover the whole atlas
    uint32_t eviction_frames_;
    Quadtree tree_;
    int pressure_ = 0;  // every request is cut by this many eighths of a halving
    // Scratch for clear_squares, by square.
    List<uint32_t> costs_;
    List<uint32_t> cheapest_;
};

}  // namespace gnomon::detail
