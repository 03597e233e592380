// The allocator, the atlas above it, and the spatial index, each against a plain model.
#include "atlas/atlas.h"
#include "base/box_tree.h"
#include "core/rig.h"

namespace gnomon::test {
namespace {

using detail::area;
using detail::Box;
using detail::Tile;

Box box_around(const dvec3& centre, const dvec3& half) {
    return detail::to_box(bounds_of(centre, half));
}

// Which of the smallest squares are taken.
class Occupancy {
public:
    static constexpr uint32_t kCell = 16;
    static constexpr Rect kWhole{0, 0, 320, 192};

    bool is_free(const Rect& rect) const {
        for (uint32_t y = rect.y; y < rect.y + rect.height; y += kCell) {
            if ((rows_[y / kCell] & mask(rect)) != 0) {
                return false;
            }
        }
        return true;
    }

    bool has_room(uint32_t size) const {
        for (uint32_t y = 0; y + size <= kWhole.height; y += size) {
            for (uint32_t x = 0; x + size <= kWhole.width; x += size) {
                if (is_free({x, y, size, size})) {
                    return true;
                }
            }
        }
        return false;
    }

    void flip(const Rect& rect) {
        for (uint32_t y = rect.y; y < rect.y + rect.height; y += kCell) {
            rows_[y / kCell] ^= mask(rect);
        }
    }

private:
    static uint32_t mask(const Rect& rect) {
        return ((1U << rect.width / kCell) - 1) << rect.x / kCell;
    }

    std::array<uint32_t, kWhole.height / kCell> rows_{};
};

TEST(Quadtree, NeverOverlapsAndRefusesOnlyWhenFull) {
    detail::Quadtree tree(Occupancy::kWhole.width, Occupancy::kWhole.height, Occupancy::kCell);
    Occupancy model;
    std::vector<Rect> held;
    Dice dice(1);
    for (int operation = 0; operation < 100'000; ++operation) {
        const bool filling = operation / 500 % 2 == 0;
        if (!held.empty() && dice.below(10) < (filling ? 3U : 7U)) {
            std::swap(dice.among(held), held.back());
            tree.release(held.back());
            model.flip(held.back());
            held.pop_back();
            continue;
        }
        const uint32_t size = Occupancy::kCell << dice.below(5);
        const std::optional<Rect> tile = tree.allocate(size);
        ASSERT_EQ(tile.has_value(), model.has_room(size));
        if (tile) {
            ASSERT_TRUE(tile->width == size && tile->height == size);
            ASSERT_TRUE(inside(*tile, Occupancy::kWhole) && model.is_free(*tile));
            model.flip(*tile);
            held.push_back(*tile);
        }
    }
}

void assign(detail::Atlas& atlas, std::vector<Tile>& tiles, uint64_t frame) {
    std::vector<Tile*> listed;
    for (Tile& tile : tiles) {
        tile.moved = false;
        listed.push_back(&tile);
    }
    atlas.assign(listed, frame);
}

void vary_demand(std::vector<Tile>& tiles, Dice& dice) {
    const double top = dice.between(6.0, 10.0);
    for (uint32_t changes = 1 + dice.below(tiles.size() / 4); changes > 0; --changes) {
        Tile& tile = dice.among(tiles);
        tile.needed = !dice.one_in(4);
        tile.level = static_cast<float>(dice.between(4.0, top));
        tile.max_size = 256U << dice.below(3);
        tile.importance = static_cast<float>(dice.between(0.0, 1.0));
    }
}

void expect_sound(const detail::Atlas& atlas, const std::vector<Tile>& tiles,
                  const std::vector<Tile>& before, uint32_t min_tile) {
    std::vector<Rect> rects;
    uint64_t needed = 0;
    uint64_t served = 0;
    for (size_t i = 0; i < tiles.size(); ++i) {
        const Tile& tile = tiles[i];
        ASSERT_TRUE(tile.moved || tile.rect == before[i].rect);
        ASSERT_TRUE(!tile.needed || tile.rect.width <= tile.max_size);
        needed += tile.needed ? 1 : 0;
        served += tile.needed && tile.rect.width != 0 ? 1 : 0;
        if (tile.rect.width != 0) {
            rects.push_back(tile.rect);
        }
    }
    ASSERT_TRUE(apart_within(rects, atlas.rect()));
    ASSERT_EQ(served, std::min(needed, area(atlas.rect()) / min_tile / min_tile));
}

TEST(Atlas, ServesAllItCanAndRestsWhenDemandDoes) {
    Dice dice(2);
    for (int round = 0; round < 40; ++round) {
        const PlannerOptions options{.memory_budget = kMebibyte + dice.below(6 * kMebibyte),
                                     .min_tile = 16U << dice.below(4)};
        detail::Atlas atlas(options);
        ASSERT_LE(area(atlas.rect()) * 2 * sizeof(float), options.memory_budget);
        std::vector<Tile> tiles(4 + dice.below(60));
        for (uint64_t frame = 1; frame < 300; frame += 2) {
            vary_demand(tiles, dice);
            const std::vector<Tile> before = tiles;
            assign(atlas, tiles, frame);
            ASSERT_NO_FATAL_FAILURE(expect_sound(atlas, tiles, before, options.min_tile));
            assign(atlas, tiles, frame + 1);
            ASSERT_TRUE(!any_of(tiles, [](const Tile& t) { return t.needed && t.moved; }))
                << "round " << round << ", frame " << frame;
        }
        // Nothing was lost or left under pressure: a lone request gets what it asks.
        for (Tile& tile : tiles) {
            tile.needed = false;
        }
        tiles.push_back({.needed = true, .level = 8.0F, .max_size = 256});
        assign(atlas, tiles, 300);
        ASSERT_EQ(tiles.back().rect.width, 256U);
    }
}

TEST(BoxTree, FindsWhatASearchOfEveryBoxFinds) {
    detail::BoxTree tree;
    std::vector<Box> boxes(200);
    std::vector<uint32_t> leaves(boxes.size(), detail::BoxTree::kNone);
    Dice dice(3);
    const auto random_box = [&] {
        const dvec3 centre = dice.within(20.0);
        return box_around(centre, glm::abs(dice.within(dice.one_in(10) ? 20.0 : 3.0)));
    };
    for (int operation = 0; operation < 5000; ++operation) {
        const uint32_t index = dice.below(boxes.size());
        if (boxes[index].empty()) {
            boxes[index] = random_box();
            leaves[index] = tree.insert(boxes[index], index);
        } else if (!dice.one_in(4)) {
            const auto step =
                detail::to_vec(vector_from(dice.within(dice.log_between(0.01, 20.0))));
            boxes[index] = {boxes[index].min + step, boxes[index].max + step};
            leaves[index] = tree.move(leaves[index], boxes[index]);
        } else {
            boxes[index] = {};
            tree.remove(leaves[index]);
        }
        const Box probe = random_box();
        std::vector<int> found(boxes.size());
        tree.query([&](const Box& box) { return box.overlaps(probe); },
                   [&](uint32_t value) { ++found[value]; });
        Box all;
        for (size_t i = 0; i < boxes.size(); ++i) {
            ASSERT_EQ(found[i], boxes[i].overlaps(probe) ? 1 : 0);
            all = all.joined(boxes[i]);
        }
        ASSERT_TRUE(all.min == tree.bounds().min && all.max == tree.bounds().max);
    }
}

TEST(BoxTree, SearchesOnlyTheKindsAsked) {
    detail::BoxTree tree;
    std::vector<uint32_t> leaves;
    Dice dice(8);
    for (uint32_t i = 0; i < 1000; ++i) {
        const dvec3 place = dice.within(20.0);
        leaves.push_back(tree.insert(box_around(place, dvec3(0.0)), i, i == 7 || i == 8 ? 2 : 1));
    }
    tree.set_kinds(leaves[8], 1);
    tree.set_kinds(leaves[9], 2);
    uint32_t tests = 0;
    std::vector<uint32_t> found;
    tree.query([&](const Box&) { return ++tests > 0; }, [&](uint32_t i) { found.push_back(i); }, 2);
    std::sort(found.begin(), found.end());
    EXPECT_EQ(found, (std::vector<uint32_t>{7, 9}));
    EXPECT_LT(tests, 40U);
}

// Searches recurse, so a chain would overflow the stack.
TEST(BoxTree, StaysShallowWhenBoxesCoincideOrNest) {
    for (const double growth : {0.0, 1.0, -1.0}) {
        detail::BoxTree tree;
        constexpr uint32_t kCount = 5000;
        for (uint32_t i = 0; i < kCount; ++i) {
            const double half = growth < 0.0 ? kCount - i : growth * i;
            tree.insert(box_around(dvec3(0.0), dvec3(half)), i, i % 100 == 0 ? 2 : 1);
        }
        uint32_t tests = 0;
        tree.query([&](const Box&) { return ++tests > 0; }, [](uint32_t) {}, 2);
        EXPECT_LT(tests, 25 * kCount / 100) << growth;
    }
}

TEST(BoxTree, VisitsFewNodesHoweverAGridArrives) {
    constexpr uint32_t kSide = 100;
    const auto cell = [](uint32_t i) {
        const dvec3 centre(i % kSide, 0.0, i / kSide);
        return box_around(centre, dvec3(0.4));
    };
    for (const uint32_t stride : {1U, 3571U}) {
        detail::BoxTree tree;
        for (uint32_t i = 0; i < kSide * kSide; ++i) {
            tree.insert(cell(i * stride % (kSide * kSide)), i);
        }
        uint32_t tests = 0;
        for (uint32_t i = 0; i < kSide * kSide; ++i) {
            tree.query([&](const Box& box) { return ++tests, box.overlaps(cell(i)); },
                       [](uint32_t) {});
        }
        EXPECT_LT(tests / (kSide * kSide), 60U) << "stride " << stride;
    }
}

}  // namespace
}  // namespace gnomon::test
