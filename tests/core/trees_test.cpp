// The trees that rays walk, as a host's buffer holds them, against every triangle tried in turn.
#include "core/words.h"

namespace gnomon::test {
namespace {

using Corners = std::vector<float>;  // nine for each triangle

// A strip of triangles that wanders about, with each vertex repeated, as flat shading leaves it.
Corners ribbon(Dice& dice, int triangles, const dvec3& place = dvec3(0.0)) {
    std::vector<dvec3> points{place};
    Corners corners;
    for (int i = 0; i < triangles + 1; ++i) {
        points.push_back(place + (points.back() - place) * 0.9 + dice.within(0.5));
    }
    for (int i = 0; i < triangles; ++i) {
        for (const int corner : {i + i % 2, i + 1 - i % 2, i + 2}) {
            for (int axis = 0; axis < 3; ++axis) {
                corners.push_back(static_cast<float>(points[corner][axis]));
            }
        }
    }
    return corners;
}

MeshData mesh_of(const Corners& corners) {
    return {.vertex_count = static_cast<uint32_t>(corners.size() / 3), .positions = corners.data()};
}

class Trees : public testing::Test {
protected:
    struct Shape {
        MeshId mesh;
        Corners corners;
    };
    struct Body {
        CasterId caster;
        Corners corners;
        dmat4 transform;
    };

    void start(PlannerOptions options) {
        options.methods = kRays;
        copies = options.copies_on_resize;
        planner = must(Planner::create(options));
        must(planner->add_light({}));
    }
    void SetUp() override { start({}); }

    Shape add_shape(const Corners& corners) {
        return {must(planner->add_mesh(mesh_of(corners))), corners};
    }
    void add(const Shape& shape, const dmat4& transform) {
        bodies.push_back(
            {must(planner->add_caster({.transform = matrix_of(transform)}, {shape.mesh})),
             shape.corners, transform});
    }
    void move(Body& body, const dmat4& transform) {
        body.transform = transform;
        must(planner->move_caster(body.caster, matrix_of(transform)));
    }
    void remove(size_t index) {
        must(planner->remove_caster(bodies[index].caster));
        bodies[index] = bodies.back();
        bodies.pop_back();
    }
    dmat4 anywhere(double reach) {
        return glm::rotate(mat_of(at(origin + dice.within(reach))), dice.between(0, 6),
                           dice.direction());
    }

    // Fills a texture by its rectangles, and a buffer by its offsets. Returns the bytes uploaded.
    uint64_t frame() {
        const Plan plan = must(planner->plan({.origin = vector_from(origin)}));
        EXPECT_EQ(plan.buffer_size, uint64_t{plan.texture_height} * kDataTextureWidth * 16);
        if (plan.resized) {
            bytes.resize(copies ? bytes.size() : 0);
            bytes.resize(plan.buffer_size, std::byte{0xAB});
        }
        for (const Upload& upload : plan.uploads) {
            const Rect& rect = upload.texels;
            EXPECT_EQ(upload.offset, (uint64_t{rect.y} * kDataTextureWidth + rect.x) * 16);
            EXPECT_EQ(upload.bytes.size(), size_t{rect.width} * rect.height * 16);
            EXPECT_TRUE(rect.height == 1 ? rect.x + rect.width <= kDataTextureWidth
                                         : rect.x == 0 && rect.width == kDataTextureWidth);
            std::copy(upload.bytes.begin(), upload.bytes.end(),
                      &bytes.at(upload.offset + upload.bytes.size() - 1) + 1 - upload.bytes.size());
        }
        must(planner->commit());
        return planner->stats().bytes_uploaded;
    }

    static dvec3 corner_of(const Body& body, size_t corner) {
        const float* p = &body.corners[3 * corner];
        return body.transform * dvec4(p[0], p[1], p[2], 1.0);
    }

    // Segments through the middles of triangles. Returns the mean of the nodes that they visit.
    double check(int segments, double length = 8.0) {
        Dice aim(7);
        double nodes = 0.0;
        for (int i = 0; i < segments; ++i) {
            const Body& target = aim.among(bodies);
            const size_t first = size_t{3} * aim.below(target.corners.size() / 9);
            const dvec3 middle = (corner_of(target, first) + corner_of(target, first + 1) +
                                  corner_of(target, first + 2)) /
                                 3.0;
            const dvec3 way = aim.direction() * length;
            const Segment ray{middle - way * 0.5, way};
            int expected = 0;
            for (const Body& body : bodies) {
                for (size_t c = 0; c < body.corners.size() / 3; c += 3) {
                    expected += crosses(ray, corner_of(body, c), corner_of(body, c + 1),
                                        corner_of(body, c + 2))
                                    ? 1
                                    : 0;
                }
            }
            const Crossing crossing = Words(bytes).cross({ray.start - origin, way});
            EXPECT_EQ(crossing.triangles, expected) << "segment " << i;
            EXPECT_LE(crossing.deepest, 16);
            nodes += crossing.nodes;
        }
        return nodes / segments;
    }

    // The nodes visited now, over those in a tree that is built afresh.
    double wear(const Shape& shape, double length) {
        const double worn = check(60, length);
        const std::vector<Body> before = std::exchange(bodies, {});
        start({});
        const Shape again = add_shape(shape.corners);
        for (const Body& body : before) {
            add(again, body.transform);
        }
        frame();
        return worn / check(60, length);
    }

    Dice dice{1};
    std::unique_ptr<Planner> planner;
    std::vector<Body> bodies;
    std::vector<std::byte> bytes;
    dvec3 origin{0.0};
    bool copies = false;
};

TEST_F(Trees, HoldEveryTriangleOnceThroughRandomEditsGrowthAndDroppedFrames) {
    for (const bool host_copies : {false, true}) {
        bodies.clear();
        start({.copies_on_resize = host_copies});
        std::vector<Shape> shapes{add_shape(ribbon(dice, 1))};
        for (int round = 0; round < 60 && !HasFailure(); ++round) {
            shapes.push_back(add_shape(ribbon(dice, 1 + static_cast<int>(dice.below(120)))));
            for (uint32_t edit = dice.below(40); edit > 0 || bodies.empty();
                 edit -= edit > 0 ? 1 : 0) {
                const uint32_t kind = bodies.empty() ? 0 : dice.below(7);
                if (kind < 3) {
                    add(dice.among(shapes), glm::scale(anywhere(12.0), dice.within(2.0)));
                } else if (kind < 5) {
                    move(dice.among(bodies), anywhere(12.0));
                } else if (kind < 6) {
                    remove(dice.below(bodies.size()));
                } else {
                    Body& body = dice.among(bodies);
                    body.corners = ribbon(dice, static_cast<int>(body.corners.size() / 9));
                    must(planner->set_pose(body.caster, body.corners.data()));
                }
            }
            if (dice.one_in(4)) {
                must(planner->plan({}));
                must(planner->abandon());
            }
            frame();
            check(6);
        }
    }
}

TEST_F(Trees, KeepMillimetresAcrossTenThousandKilometresAsTheOriginMoves) {
    const Shape shape = add_shape(ribbon(dice, 20));
    const Shape far_from_zero = add_shape(ribbon(dice, 20, {3e4, -2e4, 5e4}));
    frame();
    for (int town = 0; town < 6; ++town) {
        origin = dice.within(5e6);
        bodies.clear();  // they stay in the planner, far from here
        for (int i = 0; i < 20; ++i) {
            add(shape, glm::scale(anywhere(0.02), dvec3(0.01)));
            add(far_from_zero,
                glm::translate(glm::scale(anywhere(0.02), dvec3(0.01)), {-3e4, 2e4, -5e4}));
        }
        frame();
        check(20, 0.1);
        origin += dice.within(1.0);
        EXPECT_LE(frame(), 128U);
        check(20, 0.1);
    }
}

TEST_F(Trees, HoldCastersThatAreFlattenedAlongAnyAxis) {
    const Shape shape = add_shape(ribbon(dice, 1));
    for (int i = 0; i < 40; ++i) {
        const dmat4 flat = glm::scale(anywhere(40.0), {1.0, 0.0, -2.0});
        add(shape, i % 2 == 0 ? flat : glm::rotate(flat, dice.between(0, 6), dice.direction()));
    }
    must(planner->add_caster({.transform = matrix_of(glm::scale(dmat4(1.0), dvec3(0.0)))},
                             {shape.mesh}));
    frame();
    check(60, 1.0);
}

TEST_F(Trees, UploadOnlyWhatChanged) {
    const Shape shape = add_shape(ribbon(dice, 500));
    for (int i = 0; i < 5000; ++i) {
        add(shape, anywhere(200.0));
    }
    const uint64_t all = frame();
    EXPECT_EQ(frame(), 0U);
    move(bodies[17], glm::translate(bodies[17].transform, dvec3(0.1)));
    EXPECT_LT(frame(), all / 100);
    remove(99);
    add(shape, anywhere(200.0));
    EXPECT_LT(frame(), all / 50);
    EXPECT_EQ(frame(), 0U);
    EXPECT_EQ(planner->stats().triangles_stored, 500U);

    planner->invalidate();
    bytes.clear();
    EXPECT_GE(frame(), all);
    check(1);
}

TEST_F(Trees, UploadThePatternsOnlyForTheFirstSoftLight) {
    constexpr uint64_t kPatternBytes = 2 * 16 * detail::rays::GNOMON_PATTERN_ROWS;
    add(add_shape(ribbon(dice, 10)), anywhere(1.0));
    EXPECT_LT(frame(), kPatternBytes / 10);
    must(planner->add_light({.angular_diameter = 0.01F}));
    EXPECT_GE(frame(), kPatternBytes);
    must(planner->add_light({.angular_diameter = 0.02F}));
    EXPECT_LT(frame(), kPatternBytes / 10);
}

TEST_F(Trees, StayGoodWhileEveryCasterWandersOff) {
    const Shape shape = add_shape(ribbon(dice, 1));
    std::vector<dvec3> steps;
    for (int i = 0; i < 1500; ++i) {
        add(shape, anywhere(30.0));
        steps.push_back(dice.within(0.2));
    }
    for (int i = 0; i < 400; ++i) {
        for (size_t b = 0; b < bodies.size(); ++b) {
            move(bodies[b], mat_of(at(steps[b])) * bodies[b].transform);
        }
        frame();
    }
    EXPECT_LT(wear(shape, 60.0), 1.3);
}

TEST_F(Trees, StayGoodWhileCastersStreamInAheadAndOutBehind) {
    const Shape shape = add_shape(ribbon(dice, 1));
    for (int i = 0; i < 1500; ++i) {
        origin.x += 0.5;
        for (int j = 0; j < 10; ++j) {
            add(shape, anywhere(10.0));
        }
        for (size_t b = bodies.size(); b-- > 0;) {
            if (bodies[b].transform[3].x < origin.x - 100.0) {
                remove(b);
            }
        }
        frame();
    }
    EXPECT_LT(wear(shape, 60.0), 1.3);
    EXPECT_LE(bytes.size(), kMebibyte);
}

TEST_F(Trees, AreRebuiltWhenAPoseShufflesItsTriangles) {
    const auto shards = [&] {
        Corners corners;
        for (int i = 0; i < 1000; ++i) {
            const Corners one = ribbon(dice, 1, dice.within(20.0));
            corners.insert(corners.end(), one.begin(), one.end());
        }
        return corners;
    };
    add(add_shape(shards()), dmat4(1.0));
    frame();
    const double at_rest = check(40);
    for (int pose = 0; pose < 3; ++pose) {
        bodies[0].corners = shards();
        must(planner->set_pose(bodies[0].caster, bodies[0].corners.data()));
        frame();
        EXPECT_LT(check(40), 1.2 * at_rest);
    }
}

TEST_F(Trees, AreNeverDeeperThanTheStackHoweverLopsidedTheScene) {
    Corners nested;
    for (int i = 0; i < 70; ++i) {
        for (const float corner : ribbon(dice, 1, dvec3(1.0))) {
            nested.push_back(std::ldexp(corner, i - 30));
        }
    }
    add(add_shape(nested), dmat4(1.0));
    const Shape shape = add_shape(ribbon(dice, 1, dvec3(1.0)));
    for (int i = 0; i < 600; ++i) {
        add(shape, glm::scale(dmat4(1.0), dvec3(std::exp2(i * 0.1 - 20.0))));
        frame();
    }
    const Crossing crossing = Words(bytes).cross({dvec3(-1e-12), dvec3(1e13, 1.01e13, 1.02e13)});
    EXPECT_GT(crossing.nodes, 400);
    EXPECT_LE(crossing.deepest, 16);
}

TEST_F(Trees, TakeUnderFortyFiveBytesForEachTriangleOfAStrip) {
    frame();
    add_shape(ribbon(dice, 40'000));
    const uint64_t all = frame();
    EXPECT_LT(all, 45U * 40'000 + 140'000);
}

TEST_F(Trees, RefuseWhatWouldOutgrowTheBufferAndChangeNothing) {
    start({.max_buffer_size = kMebibyte});
    const Shape shape = add_shape(ribbon(dice, 8000));
    add(shape, dmat4(1.0));
    const std::vector<uint8_t> texels(size_t{1024} * 1024);
    const AlphaMapId map = must(planner->add_alpha_map({texels.data(), 4, 4}));
    frame();

    const auto is_full = [](const Status& status) {
        return refuses(status, "max_buffer_size", Error::LimitExceeded);
    };
    EXPECT_TRUE(is_full(planner->add_mesh(mesh_of(ribbon(dice, 30'000))).status));
    EXPECT_TRUE(is_full(planner->add_alpha_map({texels.data(), 1024, 1024}).status));
    EXPECT_TRUE(is_full(planner->set_alpha_map(map, {texels.data(), 1024, 1024})));
    EXPECT_TRUE(is_full(planner->set_pose(bodies[0].caster, ribbon(dice, 8000).data())));
    EXPECT_EQ(frame(), 0U);

    Status status;
    while (status) {
        status = planner->add_caster({.transform = at({100.0, 0.0, 0.0})}, {shape.mesh}).status;
    }
    EXPECT_TRUE(is_full(status));
    frame();
    EXPECT_LE(bytes.size(), kMebibyte);
    check(10);
}

}  // namespace
}  // namespace gnomon::test
