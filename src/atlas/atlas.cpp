#include "atlas/atlas.h"

#include <bit>
#include <numeric>
#include <utility>

#include "base/geometry.h"

namespace gnomon::detail {
namespace {

// A tile keeps its size until its ideal is this many halvings away. Rounding alone would be 0.5.
constexpr float kSizeHysteresis = 0.8F;
// Tiles grow back, and idle ones stay, only while the atlas is no fuller than this.
constexpr double kComfortableFill = 0.9;
constexpr int kMaxPressure = 96;
// Enough that a sun and a few lamps are seldom degraded.
constexpr uint64_t kTexelsForAPixel = 40;
constexpr uint64_t kLeastUsefulTexels = uint64_t{1024} * 1024;

// The largest texture within the budget whose sides are eighths of a power of two.
Rect atlas_rect(const PlannerOptions& options) {
    const uint64_t pixels = uint64_t{options.max_width} * options.max_height;
    // Twice what every face of every lamp needs, for what the rounding below takes.
    const uint64_t for_lamps = uint64_t{options.max_lights} * 2 * 6 * kLeastTile * kLeastTile;
    const uint64_t useful = std::max({kTexelsForAPixel * pixels, kLeastUsefulTexels, for_lamps});
    const uint64_t texels =
        std::min(options.memory_budget / sizeof(float) / (options.static_cache ? 2 : 1),
                 pixels != 0 ? useful : UINT64_MAX);
    const uint64_t limit = options.max_texture_size;
    const auto root = static_cast<uint64_t>(std::sqrt(static_cast<double>(texels)));
    const uint64_t side = std::bit_floor(std::min(root, limit));
    const uint64_t step = std::max<uint64_t>(side / 8, options.min_tile);
    const uint64_t width = std::min(texels / side, limit) / step * step;
    const uint64_t height = std::min(texels / width, limit) / step * step;
    return {0, 0, static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
}

uint64_t squared(uint32_t size) {
    return uint64_t{size} * size;
}

}  // namespace

Atlas::Atlas(const PlannerOptions& options)
    : rect_(atlas_rect(options)),
      min_size_(options.min_tile),
      max_size_(std::bit_floor(std::min(rect_.width, rect_.height))),
      tiling_size_(1U << std::countr_zero(rect_.width | rect_.height)),
      eviction_frames_(options.eviction_frames),
      tree_(rect_.width, rect_.height, kLeastTile) {
    costs_.reserve(area(rect_) / squared(2 * kLeastTile));
    cheapest_.reserve(costs_.capacity());
}

void Atlas::assign(std::span<Tile*> tiles, uint64_t frame) {
    const auto first_idle =
        std::partition(tiles.begin(), tiles.end(), [](Tile* t) { return t->needed; });
    const std::span<Tile*> needed(tiles.begin(), first_idle);
    const uint64_t needed_area = settle_sizes(needed);

    uint32_t largest_missing = 0;
    for (Tile* tile : needed) {
        tile->last_needed = frame;
        tile->degraded = tile->size < natural_size(*tile);
        if (tile->size != tile->rect.width) {
            release(*tile);
            largest_missing = std::max(largest_missing, tile->size);
        }
    }
    evict_idle({first_idle, tiles.end()}, needed_area, frame);

    // Largest first: making room displaces only smaller tiles, whose turn is still to come.
    for (uint32_t size = largest_missing; size >= kLeastTile; size /= 2) {
        place(tiles, needed, size);
    }
}

void Atlas::place(std::span<Tile*> tiles, std::span<Tile*> needed, uint32_t size) {
    const auto is_missing = [&](const Tile* t) { return t->size == size && t->rect.width == 0; };
    for (auto tile = needed.begin(); tile != needed.end(); ++tile) {
        while (is_missing(*tile)) {
            if (const std::optional<Rect> rect = tree_.allocate(size)) {
                (*tile)->rect = *rect;
                (*tile)->moved = true;
            } else {
                clear_squares(tiles, size, std::count_if(tile, needed.end(), is_missing));
            }
        }
    }
}

void Atlas::release(Tile& tile) {
    if (tile.rect.width != 0) {
        tree_.release(tile.rect);
        tile.rect = {};
        tile.moved = true;
    }
}

uint32_t Atlas::size_under(const Tile& tile, int pressure) const {
    const float level = tile.level - 0.125F * static_cast<float>(pressure);
    const auto current = static_cast<float>(std::countr_zero(tile.size));
    const uint32_t size = std::abs(level - current) < kSizeHysteresis
                              ? tile.size
                              : 1U << static_cast<int>(std::max(level + 0.5F, 0.0F));
    return std::max(std::min(size, tile.max_size), min_size_);
}

// The area that aligned squares of this size can cover.
uint64_t Atlas::capacity(uint32_t size) const {
    return uint64_t{rect_.width / size} * (rect_.height / size) * squared(size);
}

// Returns the area that the tiles would then take.
uint64_t Atlas::offer_sizes(std::span<Tile*> needed, int pressure) const {
    uint64_t total = 0;
    uint64_t large_area = 0;
    for (Tile* tile : needed) {
        tile->offer = std::min(size_under(*tile, pressure), max_size_);
        total += squared(tile->offer);
        large_area += tile->offer > tiling_size_ ? squared(tile->offer) : 0;
    }
    if (large_area <= capacity(max_size_)) {
        return total;
    }
    // The atlas is no power of two, so only so many of the very largest squares fit.
    large_area = 0;
    for (uint32_t size = max_size_; size > tiling_size_; size /= 2) {
        large_area += shrink_excess(needed, size, large_area);
    }
    return std::transform_reduce(needed.begin(), needed.end(), uint64_t{0}, std::plus{},
                                 [](const Tile* tile) { return squared(tile->offer); });
}

// Halves the least important tiles of one size until the rest fit beside the larger ones. Returns
// the area of those that stay.
uint64_t Atlas::shrink_excess(std::span<Tile*> needed, uint32_t size, uint64_t larger_area) const {
    const auto end =
        std::partition(needed.begin(), needed.end(), [&](Tile* t) { return t->offer == size; });
    const auto room = static_cast<ptrdiff_t>((capacity(size) - larger_area) / squared(size));
    const auto kept = needed.begin() + std::min(room, end - needed.begin());
    if (kept != end) {
        // Whoever has the size counts double, so that near equals do not trade it every frame.
        const auto claim = [&](const Tile* t) {
            return std::pair{t->importance * (t->size == size ? 2.0F : 1.0F), t->size == size};
        };
        std::nth_element(needed.begin(), kept, end,
                         [&](Tile* a, Tile* b) { return claim(a) > claim(b); });
        std::for_each(kept, end, [&](Tile* t) { t->offer = size / 2; });
    }
    return static_cast<uint64_t>(kept - needed.begin()) * squared(size);
}

// For when even min_tile is too much for all. The least important tiles are halved, as few as will
// do; only when all are at kLeastTile are any refused.
uint64_t Atlas::ration(std::span<Tile*> needed, uint64_t total) const {
    // Whoever has more counts for more, so that near equals do not trade places every frame.
    const auto claim = [](const Tile* t) {
        return std::pair{t->importance * static_cast<float>(t->size + kLeastTile), t->size};
    };
    const auto cut = [&](bool subdivided, uint32_t from, uint32_t to) {
        if (total <= area(rect_)) {
            return;
        }
        const auto end = std::partition(needed.begin(), needed.end(),
                                        [&](Tile* t) { return t->subdivided == subdivided; });
        const uint64_t saving = squared(from) - squared(to);
        const auto count = static_cast<ptrdiff_t>(
            std::min<uint64_t>((total - area(rect_) + saving - 1) / saving, end - needed.begin()));
        std::nth_element(needed.begin(), needed.begin() + count, end,
                         [&](Tile* a, Tile* b) { return claim(a) < claim(b); });
        std::for_each(needed.begin(), needed.begin() + count, [&](Tile* t) { t->offer = to; });
        total -= count * saving;
    };
    for (uint32_t size = min_size_; size >= kLeastTile; size /= 2) {
        cut(false, size, size > kLeastTile ? size / 2 : 0);
    }
    cut(true, min_size_, 0);
    return total;
}

// One pressure bears on every tile, so resolution falls evenly, and reaches the smallest size
// everywhere before any tile is refused.
uint64_t Atlas::offer_fitting_sizes(std::span<Tile*> needed) {
    const auto comfortable =
        static_cast<uint64_t>(static_cast<double>(area(rect_)) * kComfortableFill);
    // The least pressure in a range at which the tiles take no more than `room`; or its top.
    const auto least_within = [&](int low, int high, uint64_t room) {
        while (low < high) {
            const int middle = (low + high) / 2;
            if (offer_sizes(needed, middle) <= room) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    };
    if (pressure_ > 0 && offer_sizes(needed, pressure_ - 1) <= comfortable) {
        pressure_ = least_within(0, pressure_ - 1, comfortable);
    }
    uint64_t total = offer_sizes(needed, pressure_);
    if (total > area(rect_) && pressure_ < kMaxPressure) {
        pressure_ = least_within(pressure_ + 1, kMaxPressure, area(rect_));
        total = offer_sizes(needed, pressure_);
    }
    return total > area(rect_) ? ration(needed, total) : total;
}

// Tiles cling to their sizes, so new sizes can let the pressure fall further. Going on until
// nothing changes leaves the next frame nothing to resize.
uint64_t Atlas::settle_sizes(std::span<Tile*> needed) {
    while (true) {
        const uint64_t total = offer_fitting_sizes(needed);
        bool changed = false;
        for (Tile* tile : needed) {
            changed = std::exchange(tile->size, tile->offer) != tile->offer || changed;
        }
        if (!changed || pressure_ == 0) {
            return total;
        }
    }
}

void Atlas::evict_idle(std::span<Tile*> idle, uint64_t needed_area, uint64_t frame) {
    uint64_t total = needed_area;
    for (Tile* tile : idle) {
        if (frame - tile->last_needed > eviction_frames_) {
            release(*tile);
        }
        total += area(tile->rect);
    }
    const auto crowded = [&] {
        return static_cast<double>(total) > static_cast<double>(area(rect_)) * kComfortableFill;
    };
    if (crowded()) {
        std::sort(idle.begin(), idle.end(),
                  [](Tile* a, Tile* b) { return a->last_needed < b->last_needed; });
        for (auto tile = idle.begin(); tile != idle.end() && crowded(); ++tile) {
            total -= area((*tile)->rect);
            release(**tile);
        }
    }
}

// Empties the aligned squares whose tiles cost least to lose. The sizing guarantees that so many
// hold no needed tile of this size or more.
void Atlas::clear_squares(std::span<Tile*> tiles, uint32_t size, size_t count) {
    const uint32_t columns = rect_.width / size;
    const uint32_t rows = rect_.height / size;
    const auto for_each_square = [&](const Rect& rect, const auto& visit) {
        for (uint32_t y = rect.y / size; y < rows && y * size < rect.y + rect.height; ++y) {
            for (uint32_t x = rect.x / size; x < columns && x * size < rect.x + rect.width; ++x) {
                visit(size_t{y} * columns + x);
            }
        }
    };
    costs_.assign(size_t{columns} * rows, 0);
    for (const Tile* tile : tiles) {
        const uint32_t width = tile->rect.width;
        const uint32_t redraw = width >= size ? UINT32_MAX : width * width;
        for_each_square(tile->rect,
                        [&](size_t square) { costs_[square] += tile->needed ? redraw : 1; });
    }
    cheapest_.resize(costs_.size());
    std::iota(cheapest_.begin(), cheapest_.end(), 0U);
    const auto end = cheapest_.begin() + static_cast<ptrdiff_t>(count);
    std::nth_element(cheapest_.begin(), end, cheapest_.end(), [&](uint32_t a, uint32_t b) {
        return std::pair{costs_[a], a} < std::pair{costs_[b], b};
    });
    std::for_each(cheapest_.begin(), end, [&](uint32_t square) { costs_[square] = 0; });
    for (Tile* tile : tiles) {
        bool inside = false;
        for_each_square(tile->rect, [&](size_t square) { inside = inside || costs_[square] == 0; });
        if (inside) {
            release(*tile);
        }
    }
}

}  // namespace gnomon::detail
