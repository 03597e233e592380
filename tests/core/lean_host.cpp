// Compiled without exceptions or RTTI, as many engines are. Building it is the test.
#include "gnomon/planner.h"

namespace gnomon::test {

bool plan_without_exceptions(const Camera& camera, void (*report)(const char*)) {
    const std::unique_ptr<Planner> planner = Planner::create().or_else(report);
    if (!planner) {
        return false;
    }
    const LightId sun = planner->add_light(with_preset({}, Preset::Spark)).or_else(report);
    planner->invalidate(sun).or_else(report);
    return planner->plan({.cameras = {&camera, 1}}) && planner->commit();
}

}  // namespace gnomon::test
