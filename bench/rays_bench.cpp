// Times rays' work on the CPU: preparing a mesh, refitting a pose, and frames with moving casters.
// It needs no GPU. Times are CPU time, and each is the median of its runs.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "gnomon/planner.h"
#include "planner_work.h"

namespace {

using bench::stop;
using bench::timed_ms;

constexpr gnomon::MethodSet kRays = gnomon::method_bit(gnomon::Method::Rays);

template <class Work>
double median_ms(int runs, const Work& work) {
    std::vector<double> times;
    times.reserve(runs);
    for (int run = 0; run < runs; ++run) {
        times.push_back(timed_ms([&] { work(run); }));
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

// A bumpy ball of 2 x side x side triangles.
struct Ball {
    explicit Ball(uint32_t side) {
        for (uint32_t y = 0; y <= side; ++y) {
            for (uint32_t x = 0; x <= side; ++x) {
                const double u = 2.0 * std::numbers::pi * x / side;
                const double v = std::numbers::pi * y / side;
                const double radius = 1.0 + 0.1 * std::sin(9.0 * u) * std::sin(7.0 * v);
                for (const double axis :
                     {std::cos(u) * std::sin(v), std::cos(v), std::sin(u) * std::sin(v)}) {
                    positions.push_back(static_cast<float>(radius * axis));
                }
                const uint32_t at = y * (side + 1) + x;
                if (x < side && y < side) {
                    indices.insert(indices.end(),
                                   {at, at + 1, at + side + 2, at, at + side + 2, at + side + 1});
                }
            }
        }
    }
    gnomon::MeshData data() const {
        return {indices, static_cast<uint32_t>(positions.size() / 3), positions.data()};
    }
    double millions() const { return static_cast<double>(indices.size()) / 3e6; }

    std::vector<float> positions;
    std::vector<uint32_t> indices;
};

std::unique_ptr<gnomon::Planner> make_planner() {
    return gnomon::Planner::create({.methods = kRays}).or_else(stop);
}

void finish_frame(gnomon::Planner& planner) {
    planner.plan({}).or_else(stop);
    planner.commit().or_else(stop);
}

void report_mesh(uint32_t side) {
    const Ball ball(side);
    const double preparing =
        median_ms(5, [&](int) { gnomon::prepare_mesh(ball.data(), kRays).or_else(stop); });
    const auto planner = make_planner();
    const gnomon::MeshId mesh = planner->add_mesh(ball.data()).or_else(stop);
    const gnomon::CasterId caster = planner->add_caster({}, {mesh}).or_else(stop);
    const double posing = median_ms(9, [&](int) {
        planner->set_pose(caster, ball.positions.data()).or_else(stop);
        finish_frame(*planner);
    });
    std::printf("%8zu triangles: prepared at %.1f M a second, posed at %.0f M; %.1f bytes each\n",
                ball.indices.size() / 3, 1e3 * ball.millions() / preparing,
                1e3 * ball.millions() / posing,
                static_cast<double>(planner->stats().bytes_uploaded) / ball.millions() / 1e6);
}

// Casters on a square of ground. The movers each drive straight on, at up to 6 m a second.
void report_frames(int count, int movers) {
    const auto planner = make_planner();
    const gnomon::MeshId mesh = planner->add_mesh(Ball(4).data()).or_else(stop);
    std::mt19937 random(1);
    std::uniform_real_distribution<double> within(-1.0, 1.0);
    struct Mover {
        gnomon::CasterId caster;
        gnomon::Matrix transform = gnomon::kIdentity;
        double east = 0.0;
        double south = 0.0;
    };
    std::vector<Mover> all(count);
    for (Mover& mover : all) {
        mover.transform[12] = 3.0 * std::sqrt(count) * within(random);
        mover.transform[14] = 3.0 * std::sqrt(count) * within(random);
        mover.east = 0.07 * within(random);
        mover.south = 0.07 * within(random);
        mover.caster = planner->add_caster({.transform = mover.transform}, {mesh}).or_else(stop);
    }
    const double first = timed_ms([&] { finish_frame(*planner); });
    const double steady = median_ms(301, [&](int) {
        for (Mover& mover : std::span(all).first(movers)) {
            mover.transform[12] += mover.east;
            mover.transform[14] += mover.south;
            planner->move_caster(mover.caster, mover.transform).or_else(stop);
        }
        finish_frame(*planner);
    });
    std::printf("%8d casters, %d moving: first frame %.1f ms, then %.3f ms and %.0f KB\n", count,
                movers, first, steady, static_cast<double>(planner->stats().bytes_uploaded) / 1e3);
}

}  // namespace

int main() {
    for (const uint32_t side : {32U, 128U, 700U}) {
        report_mesh(side);
    }
    report_frames(4900, 49);
    report_frames(6000, 6000);
    report_frames(100'000, 1000);
}
