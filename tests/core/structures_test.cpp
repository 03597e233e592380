// The allocator, the atlas above it, and the spatial index, each against a plain model.
#include "atlas/atlas.h"
#include "atlas/dirty_region.h"
#include "base/vicinity.h"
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
                  const std::vector<Tile>& before) {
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
    ASSERT_EQ(served, std::min(needed, area(atlas.rect()) / 64));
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
            ASSERT_NO_FATAL_FAILURE(expect_sound(atlas, tiles, before));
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

TEST(DirtyRegion, CoversAllThatWasAddedUpToTheEdgeOfTheLargestView) {
    Dice dice(2);
    for (const uint32_t side : {8U, 500U, 20'000U}) {
        detail::DirtyRegion region;
        std::vector<Rect> added{{32'767, 32'767, 1, 1}};
        while (added.size() < 200) {
            region.add(added.back());
            ASSERT_TRUE(all_of(added, [&](const Rect& r) { return region.holds(r); }));
            added.push_back({dice.below(32'768 - side), dice.below(32'768 - side),
                             1 + dice.below(side), 1 + dice.below(side)});
        }
        region.add({0, 0, 32'768, 32'768});
        EXPECT_EQ(region.size(), 1U);
        EXPECT_EQ(region[0], (Rect{0, 0, 32'768, 32'768}));
    }
}

using detail::BoxTree;
using detail::Doubts;

BoxTree::Item item(const Box& box, uint32_t key, uint16_t kinds = 1) {
    return {box, {key, 7 * key, {kAllLayers, kinds}}};
}

// Each test runs on a tree that is built whole, and on one that grows a box at a time.
class BoxTrees : public testing::TestWithParam<bool> {
public:
    void fill(const std::vector<BoxTree::Item>& items) {
        tree.reserve(items.size(), items.size());
        if (GetParam()) {
            tree.build(items.size(), [&](uint32_t key) { return items[key]; });
            return;
        }
        for (const BoxTree::Item& one : items) {
            tree.insert(one);
        }
    }

    // Returns how many boxes were tested.
    uint32_t find_kind(uint16_t kind, std::vector<uint32_t>& found) const {
        uint32_t tests = 0;
        tree.search(
            {kAllLayers, kind}, [&](auto&, auto&, Doubts doubts) { return ++tests, doubts; },
            [&](const BoxTree::Tag& tag, Doubts) { found.push_back(tag.key); });
        std::sort(found.begin(), found.end());
        return tests;
    }

    BoxTree tree;
    Dice dice{3};
};

TEST_P(BoxTrees, FindWhatASearchOfEveryBoxFinds) {
    const auto random_box = [&] {
        const dvec3 centre = dice.within(20.0);
        return box_around(centre, glm::abs(dice.within(dice.one_in(10) ? 20.0 : 3.0)));
    };
    std::vector<BoxTree::Item> items;
    for (uint32_t key = 0; key < 400; ++key) {
        items.push_back(item(random_box(), key));
    }
    fill(items);
    for (int operation = 0; operation < 12'000; ++operation) {
        const bool emptying = operation / 3000 % 2 == 1;
        const uint32_t key = dice.below(items.size());
        Box& box = items[key].box;
        ASSERT_EQ(tree.holds(key), !box.empty());
        if (box.empty() && !emptying) {
            box = random_box();
            tree.insert(items[key]);
        } else if (!box.empty() && (emptying || dice.one_in(4))) {
            box = {};
            tree.remove(key);
        } else if (!box.empty()) {
            const auto step =
                detail::to_vec(vector_from(dice.within(dice.log_between(0.01, 20.0))));
            box = {box.min + step, box.max + step};
            tree.move(items[key]);
        }
        const Box probe = random_box();
        std::vector<int> found(items.size());
        tree.search(
            detail::kAnyTraits,
            [&](const Box& b, auto&, Doubts) {
                return probe.contains(b)   ? detail::kWhollyInside
                       : probe.overlaps(b) ? detail::kAllInDoubt
                                           : detail::kOutside;
            },
            [&](const BoxTree::Tag& tag, Doubts) { found[tag.key] += tag.payload == 7 * tag.key; });
        Box all;
        for (size_t i = 0; i < items.size(); ++i) {
            ASSERT_EQ(found[i], items[i].box.overlaps(probe) ? 1 : 0);
            all = all.joined(items[i].box);
        }
        ASSERT_TRUE(all == tree.bounds());
    }
}

TEST_P(BoxTrees, SearchOnlyTheKindsAsked) {
    std::vector<BoxTree::Item> items;
    for (uint32_t i = 0; i < 1000; ++i) {
        items.push_back(
            item(box_around(dice.within(20.0), dvec3(0.0)), i, i == 7 || i == 8 ? 2 : 1));
    }
    fill(items);
    tree.retag(item({}, 8, 1).tag);
    tree.retag(item({}, 9, 2).tag);
    std::vector<uint32_t> found;
    EXPECT_LE(find_kind(2, found), 8U);
    EXPECT_EQ(found, (std::vector<uint32_t>{7, 9}));
}

TEST_P(BoxTrees, AVicinityFindsWhatTheTreeDoesHoweverCrowdedItIs) {
    std::vector<BoxTree::Item> items;
    for (uint32_t key = 0; key < 1000; ++key) {
        items.push_back(item(box_around(dice.within(20.0), dvec3(0.5)), key));
    }
    fill(items);
    detail::Vicinity vicinity;
    for (int trial = 0; trial < 500; ++trial) {
        const Box reach = box_around(dice.within(20.0), dvec3(dice.log_between(1.0, 60.0)));
        const auto keys_in = [&](const auto& place) {
            std::vector<uint32_t> keys;
            place.search(
                detail::kAnyTraits,
                [&](const Box& box, auto&, Doubts doubts) {
                    return box.overlaps(reach) ? doubts : detail::kOutside;
                },
                [&](const BoxTree::Tag& tag, Doubts) { keys.push_back(tag.key); });
            return keys;
        };
        vicinity.gather(tree, reach);
        ASSERT_EQ(keys_in(vicinity), keys_in(tree));
        ASSERT_EQ(vicinity.empty(), keys_in(tree).empty());
    }
}

// A search takes a leaf whole if it is not mixed.
TEST_P(BoxTrees, KnowWhichLeavesAreMixed) {
    std::vector<BoxTree::Item> items;
    const auto random_item = [&](uint32_t key) {
        return item(box_around(dice.within(20.0), dvec3(0.1)), key, dice.one_in(20) ? 3 : 1);
    };
    for (uint32_t key = 0; key < 500; ++key) {
        items.push_back(random_item(key));
    }
    fill(items);
    for (int edit = 0; edit < 2000; ++edit) {
        const BoxTree::Item next = random_item(dice.below(items.size()));
        dice.one_in(2) ? tree.retag(next.tag) : tree.move(next);
        tree.search_leaves(
            detail::kAnyTraits, [](auto&, auto&, Doubts doubts) { return doubts; },
            [](const BoxTree::Contents& leaf, const detail::BoxTraits& all, Doubts) {
                const auto traits = std::span(leaf.traits).first(leaf.boxes.size());
                ASSERT_EQ(all.mixed,
                          std::count(traits.begin(), traits.end(), traits[0]) < std::ssize(traits));
            });
    }
}

// Searches recurse, so a chain would overflow the stack.
TEST_P(BoxTrees, StayShallowWhenBoxesCoincideOrNest) {
    for (const double growth : {0.0, 1.0, -1.0}) {
        constexpr uint32_t kCount = 5000;
        std::vector<BoxTree::Item> items;
        for (uint32_t i = 0; i < kCount; ++i) {
            const double half = growth < 0.0 ? kCount - i : growth * i;
            items.push_back(item(box_around(dvec3(0.0), dvec3(half)), i, i % 100 == 0 ? 2 : 1));
        }
        tree = {};
        fill(items);
        std::vector<uint32_t> found;
        EXPECT_LT(find_kind(2, found), 5 * kCount / 100) << growth;
    }
}

TEST_P(BoxTrees, TestFewBoxesHoweverAGridArrivesAndWhateverLiesFarOff) {
    constexpr uint32_t kCells = 100 * 100;
    const auto cell = [](uint32_t i) {
        return box_around(dvec3(i % 100, 0.0, i / 100), dvec3(0.4));
    };
    for (const uint32_t stride : {1U, 3571U}) {
        std::vector items{item(box_around(dvec3(1e12), dvec3(1.0)), 0)};
        for (uint32_t i = 0; i < kCells; ++i) {
            items.push_back(item(cell(i * stride % kCells), i + 1));
        }
        tree = {};
        fill(items);
        uint32_t tests = 0;
        for (uint32_t i = 0; i < kCells; ++i) {
            tree.query([&](const Box& box) { return ++tests, box.overlaps(cell(i)); },
                       [](uint32_t) {});
        }
        EXPECT_LT(tests / kCells, GetParam() ? 60U : 90U) << "stride " << stride;
    }
}

INSTANTIATE_TEST_SUITE_P(GrownAndBuilt, BoxTrees, testing::Bool());

}  // namespace
}  // namespace gnomon::test
