// How the planner's cost grows with the number of lights and casters.
#include <algorithm>
#include <cmath>
#include <vector>

#include "gnomon/planner.h"
#include "planner_work.h"

namespace bench {
namespace {

using namespace gnomon;

struct Cost {
    double ms = 0.0;
    size_t listed = 0;  // casters, summed over the plan's commands
};

// Boxes and lamps on a square grid, 4 m apart, before a camera that sees most of them.
class Yard {
public:
    explicit Yard(MethodSet methods = method_bit(Method::Atlas))
        : planner(Planner::create({.conventions = kVulkanConventions,
                                   .max_lights = 65536,
                                   .methods = methods,
                                   .max_buffer_size = uint64_t{1} << 30})
                      .or_else(stop)) {
        if (methods == method_bit(Method::Rays)) {
            const std::array<float, 9> corners{1, 0, 0, 2, 1, 0, 2, 0, 1};
            mesh_ =
                planner->add_mesh({.vertex_count = 3, .positions = corners.data()}).or_else(stop);
        }
    }

    static Vector place(int i, int count, double y) {
        const auto side = static_cast<int>(std::ceil(std::sqrt(count)));
        const int across = i % side - side / 2;
        const int along = i / side;
        return {4.0 * across, y, -5.0 - 4.0 * along};
    }
    static Matrix at(const Vector& p) {
        return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, p[0], p[1], p[2], 1};
    }
    static LightOptions lamp(const Vector& place, float range) {
        return {.type = LightType::Point, .position = place, .range = range};
    }

    void add_sun() const { planner->add_light({.direction = {0.3, -1, 0.2}}).status.or_else(stop); }
    void add_lamps(int count, float range) {
        for (int i = 0; i < count; ++i) {
            lamps.push_back(planner->add_light(lamp(place(i, count, 3), range)).or_else(stop));
        }
    }
    CasterId add_box(const Vector& place) const {
        const CasterOptions box{{{1, 0, 0}, {2, 1, 1}}, at(place)};
        return (mesh_ ? planner->add_caster(box, {mesh_}) : planner->add_caster(box)).or_else(stop);
    }
    void add_boxes(int count) {
        for (int i = 0; i < count; ++i) {
            boxes.push_back(add_box(place(i, count, 0)));
        }
    }

    void frame() {
        const Camera camera{
            at({0, -2, 0}), {1, 0, 0, 0, 0, -1.7, 0, 0, 0, 0, -1, -1, 0, 0, -0.1, 0}, 1280, 720};
        listed_ = 0;
        for (const Command& command :
             planner->plan({.cameras = {&camera, 1}}).or_else(stop).commands) {
            listed_ += command.casters.size();
        }
        planner->commit().or_else(stop);
    }

    template <class Work>
    Cost cost_of(const Work& work) {
        const double ms = timed_ms(work);
        return {ms, listed_};
    }

    // The median of some frames, each with its edits, once the caches are warm.
    template <class Edit>
    Cost steady_cost_of(const Edit& edit) {
        std::array<double, 9> times{};
        for (int i = -6; i < static_cast<int>(times.size()); ++i) {
            const auto work = [&] { edit(), frame(); };
            i < 0 ? work() : void(times[i] = timed_ms(work));
        }
        std::ranges::sort(times);
        return {times[times.size() / 2], listed_};
    }

    std::unique_ptr<Planner> planner;
    std::vector<LightId> lamps;
    std::vector<CasterId> boxes;

private:
    MeshId mesh_;
    size_t listed_ = 0;
};

Cost first_frame(int lamps, float range, int boxes) {
    Yard yard;
    yard.add_boxes(boxes);
    yard.add_lamps(lamps, range);
    return yard.cost_of([&] { yard.frame(); });
}

Cost add_casters(int count, Method method) {
    Yard yard(method_bit(method));
    yard.add_sun();
    yard.boxes.reserve(count);
    return yard.cost_of([&] { yard.add_boxes(count), yard.frame(); });
}

Cost set_lights(int count, float range) {
    Yard yard;
    yard.add_lamps(count, range);
    return yard.cost_of([&] {
        for (int i = 0; i < count; ++i) {
            const LightOptions lamp = Yard::lamp(Yard::place(i, count, 3.5), range);
            yard.planner->set_light(yard.lamps[i], lamp).or_else(stop);
        }
    });
}

// Every other caster, in each frame.
Cost touch_half(int count, int lamps) {
    Yard yard;
    lamps == 0 ? yard.add_sun() : yard.add_lamps(lamps, 6.0F);
    yard.add_boxes(count);
    return yard.steady_cost_of([&] {
        for (int i = 0; i < count; i += 2) {
            yard.planner->touch_caster(yard.boxes[i]).or_else(stop);
        }
    });
}

// One caster in a hundred is removed in each frame, and as many are added: a strip of
// the yard, or scattered all over it, which has everything drawn and listed again.
Cost stream(int count, bool scattered) {
    Yard yard;
    yard.add_sun();
    yard.add_boxes(count);
    int64_t turn = 0;
    return yard.steady_cost_of([&] {
        for (int i = 0; i < count / 100; ++i, ++turn) {
            CasterId& box = yard.boxes[turn * (scattered ? 7919 : 1) % count];
            yard.planner->remove_caster(box).or_else(stop);
            box = yard.add_box(
                Yard::place(static_cast<int>(turn * (scattered ? 3571 : 1) % count), count, 1));
        }
    });
}

Cost still_under_rays(int count) {
    Yard yard(method_bit(Method::Rays));
    yard.add_sun();
    yard.add_boxes(count);
    return yard.steady_cost_of([] {});
}

// The calls alone.
Cost move_under_rays(int count) {
    Yard yard(method_bit(Method::Rays));
    yard.add_sun();
    yard.add_boxes(count);
    yard.frame();
    return yard.cost_of([&] {
        for (const CasterId box : yard.boxes) {
            yard.planner->move_caster(box, Yard::at({1.0 * box.index, 1, 0})).or_else(stop);
        }
    });
}

struct Work {
    const char* name;
    int least;  // and ten and a hundred times as many
    Cost (*run)(int count);
};

constexpr std::array<Work, 13> kWorks = {{
    {"unlimited-lamps", 100, [](int n) { return first_frame(n, kUnlimited, 100); }},
    {"unlimited-lamps-box-each", 40, [](int n) { return first_frame(n, kUnlimited, n); }},
    {"ranged-lamps-box-each", 100, [](int n) { return first_frame(n, 6.0F, n); }},
    {"set-light", 100, [](int n) { return set_lights(n, 6.0F); }},
    {"set-unlimited-light", 100, [](int n) { return set_lights(n, kUnlimited); }},
    {"add-casters", 10'000, [](int n) { return add_casters(n, Method::Atlas); }},
    {"touch-half", 10'000, [](int n) { return touch_half(n, 0); }},
    {"touch-half-under-lamps", 1000, [](int n) { return touch_half(n, n / 10); }},
    {"stream", 10'000, [](int n) { return stream(n, false); }},
    {"stream-scattered", 10'000, [](int n) { return stream(n, true); }},
    {"rays-add-casters", 10'000, [](int n) { return add_casters(n, Method::Rays); }},
    {"rays-still", 10'000, still_under_rays},
    {"rays-move-caster", 10'000, move_under_rays},
}};

void print(const Work& work, int count, const Cost& cost) {
    std::printf("%-25s %8d %10.3f ms %9zu listed", work.name, count, cost.ms, cost.listed);
}

}  // namespace

void report_growth() {
    for (const Work& work : kWorks) {
        Cost before;
        for (int count = work.least; count <= 100 * work.least; count *= 10) {
            const Cost cost = std::min({work.run(count), work.run(count), work.run(count)},
                                       [](const Cost& a, const Cost& b) { return a.ms < b.ms; });
            print(work, count, cost);
            before.ms > 0.0 ? std::printf("   time x%.1f\n", cost.ms / before.ms) : std::puts("");
            before = cost;
        }
    }
}

bool report_work(std::string_view name, int count) {
    const auto work = std::ranges::find(kWorks, name, &Work::name);
    if (work != kWorks.end()) {
        print(*work, count, work->run(count));
        std::puts("");
    }
    return work != kWorks.end();
}

}  // namespace bench
