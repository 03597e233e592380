// Times the planner alone: a frame's edits, its plan and its commit. It needs no GPU.
// Times are CPU time, and include listing each command's casters.
//
//     planner_bench [LAYOUT]     typical frames
//     planner_bench growth       each kind of work, at sizes ten times apart
//     planner_bench WORK COUNT   one of those, once
//
// To count instructions, run the last under `valgrind --tool=callgrind
// --toggle-collect='*timed_ms*'`.
#include <algorithm>
#include <random>
#include <string_view>
#include <vector>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "gnomon/planner.h"
#include "planner_work.h"

namespace {

using bench::stop;
using glm::dvec3;

constexpr int kFrames = 600;
constexpr double kStep = 1.0 / 60.0;

// A square of ground, with casters and lamps spread evenly over it.
struct Layout {
    const char* name;
    int lamps;  // with none, there is a sun
    int casters;
    int movers;
    double spacing;  // metres between casters
    double eye_height;
    double eye_speed;
    double far;
};

constexpr std::array<Layout, 4> kLayouts = {{
    {"lamps", 256, 2000, 16, 2.5, 1.7, 1.4, 1000.0},
    {"lamps-x10", 2560, 20000, 160, 2.5, 1.7, 1.4, 1000.0},
    {"city", 0, 4900, 49, 12.0, 40.0, 20.0, 2000.0},
    {"metropolis", 0, 98000, 980, 12.0, 40.0, 20.0, 2000.0},
}};

gnomon::Matrix translation(const dvec3& place) {
    return gnomon::matrix_from(glm::value_ptr(glm::translate(glm::dmat4(1.0), place)));
}

class World {
public:
    explicit World(const Layout& layout)
        : layout_(layout),
          side_(layout.spacing * std::sqrt(layout.casters)),
          planner_(gnomon::Planner::create(
                       {.conventions = gnomon::kWebGpuConventions, .max_lights = 4096})
                       .or_else(stop)) {
        add_casters();
        add_lights();
    }

    void run_frame(double time) {
        const dvec3 round(std::cos(time), 0.0, std::sin(time));
        for (const auto& [id, home] : movers_) {
            planner_->move_caster(id, translation(home + 1.5 * round)).or_else(stop);
        }
        const gnomon::Camera camera = camera_at(time);
        planner_->plan({.cameras = {&camera, 1}}).status.or_else(stop);
        planner_->commit().or_else(stop);
    }

    gnomon::Stats stats() const { return planner_->stats(); }

private:
    dvec3 grid_place(int index, int count) const {
        const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
        const int row = index / columns;
        return dvec3(index % columns + 0.5, 0.0, row + 0.5) * (side_ / columns);
    }

    void add_casters() {
        std::mt19937 random(1);
        const auto share = [&] { return 0.1 + 0.3 * static_cast<double>(random()) * 0x1p-32; };
        planner_->add_caster({.bounds = {{0, -1, 0}, {side_, 0, side_}}}).status.or_else(stop);
        for (int i = 1; i < layout_.casters; ++i) {
            const bool moves = i <= layout_.movers;
            const dvec3 size = moves ? dvec3(0.4, 1.8, 0.4)
                                     : dvec3{share(), 3.0 * share(), share()} * layout_.spacing;
            const dvec3 home =
                moves ? grid_place(i - 1, layout_.movers) : grid_place(i, layout_.casters);
            const gnomon::CasterOptions caster{{{-size.x, 0, -size.z}, gnomon::vector_from(size)},
                                               translation(home)};
            const gnomon::CasterId id = planner_->add_caster(caster).or_else(stop);
            if (moves) {
                movers_.emplace_back(id, home);
            }
        }
    }

    void add_lights() {
        if (layout_.lamps == 0) {
            planner_->add_light({.direction = {0.5, -0.7, 0.3}}).status.or_else(stop);
        }
        for (int i = 0; i < layout_.lamps; ++i) {
            const gnomon::LightOptions lamp{
                .type = i % 2 == 0 ? gnomon::LightType::Spot : gnomon::LightType::Point,
                .position = gnomon::vector_from(grid_place(i, layout_.lamps) + dvec3(0, 3.5, 0)),
                .range = 8.0F};
            planner_->add_light(lamp).status.or_else(stop);
        }
    }

    // From the middle of the ground, looking from side to side.
    gnomon::Camera camera_at(double time) const {
        const dvec3 eye(0.5 * side_, layout_.eye_height, 0.4 * side_ + layout_.eye_speed * time);
        const dvec3 forward(0.4 * std::sin(0.5 * time), -0.2, 1.0);
        const glm::dmat4 view = glm::lookAtRH(eye, eye + forward, dvec3(0, 1, 0));
        const glm::dmat4 projection = glm::perspectiveRH_ZO(1.0, 16.0 / 9.0, 0.1, layout_.far);
        return {gnomon::matrix_from(glm::value_ptr(view)),
                gnomon::matrix_from(glm::value_ptr(projection)), 1920, 1080};
    }

    Layout layout_;
    double side_;
    std::unique_ptr<gnomon::Planner> planner_;
    std::vector<std::pair<gnomon::CasterId, dvec3>> movers_;
};

void report(const Layout& layout) {
    World world(layout);
    std::vector<double> milliseconds;
    double visible = 0.0;
    double drawn = 0.0;
    for (int frame = 0; frame < kFrames; ++frame) {
        milliseconds.push_back(bench::timed_ms([&] { world.run_frame(frame * kStep); }));
        visible += world.stats().lights_visible;
        drawn += world.stats().views_drawn;
    }
    std::ranges::sort(milliseconds);
    std::printf("%-10s %7d %8d %7d %8.0f %12.1f %10.3f %8.3f\n", layout.name,
                std::max(layout.lamps, 1), layout.casters, layout.movers, visible / kFrames,
                drawn / kFrames, milliseconds[kFrames / 2], milliseconds[kFrames * 99 / 100]);
}

}  // namespace

int main(int count, char** arguments) {
    if (count == 2 && std::string_view(arguments[1]) == "growth") {
        bench::report_growth();
        return 0;
    }
    if (count == 3 && std::atoi(arguments[2]) > 0 &&
        bench::report_work(arguments[1], std::atoi(arguments[2]))) {
        return 0;
    }
    const auto chosen = [&](const Layout& layout) {
        return count == 1 || std::string_view(arguments[1]) == layout.name;
    };
    if (count > 2 || std::ranges::none_of(kLayouts, chosen)) {
        stop(
            "give one of lamps, lamps-x10, city and metropolis, nothing for all; growth; or one of "
            "its rows' names and a count");
    }
    std::puts("layout      lights  casters  movers  visible  views drawn  median ms   p99 ms");
    for (const Layout& layout : kLayouts) {
        if (chosen(layout)) {
            report(layout);
        }
    }
}
