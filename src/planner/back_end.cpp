#include "planner/back_end.h"

#include "planner/engine.h"

namespace gnomon::detail {

PlannerLink::PlannerLink(Planner& planner, const BackEndOffer& offer)
    : engine_(Engine::of(planner)) {
    const AllocatorScope scope(engine_.options.cpu_allocator);
    engine_.attach(offer);
}

Status PlannerLink::set_geometry(CasterId caster, const Geometry& geometry, bool gpu_posed) {
    const AllocatorScope scope(engine_.options.cpu_allocator);
    const Status status = engine_.set_geometry(caster, geometry, gpu_posed);
    if (status) {
        engine_.world.note(caster, kCasterGeometry);
    }
    return status;
}

Result<Plan> PlannerLink::plan(const Frame& frame) {
    return engine_.plan(frame);
}

Status PlannerLink::finish(bool committed) {
    return engine_.finish(committed);
}

const PlannerOptions& PlannerLink::options() const {
    return engine_.options;
}

MethodSet PlannerLink::methods() const {
    return engine_.held;
}

const World& PlannerLink::world() const {
    return engine_.world;
}

Effort PlannerLink::effort() const {
    return engine_.effort;
}

std::span<const Eye> PlannerLink::eyes() const {
    return engine_.eyes;
}

const Receivers& PlannerLink::receivers() const {
    return engine_.receivers;
}

const CasterIndex& PlannerLink::caster_index() const {
    return engine_.caster_index;
}

const rays::Store* PlannerLink::ray_store() const {
    return engine_.rays ? &*engine_.rays : nullptr;
}

const Schedule* PlannerLink::schedule() const {
    return engine_.atlas ? &engine_.atlas->schedule() : nullptr;
}

Method PlannerLink::method_of(uint32_t light) const {
    return engine_.methods[light];
}

bool PlannerLink::seen_in(Method method, uint32_t light) const {
    const Route& route = engine_.routes[light];
    if (method == Method::Atlas) {
        return engine_.atlas && engine_.atlas->visible(route.light) != nullptr;
    }
    if (method == Method::Rays && route.light && method_of(light) != Method::Rays) {
        return holds(engine_.held, Method::Rays) && world().census().translucent > 0 &&
               can_be_seen(world().lights()[light].options, Receivers::anywhere(), eyes());
    }
    return method_of(light) == method && route.seen;
}

ReceiverData& PlannerLink::receiver_data() {
    return engine_.receiver_data;
}

void PlannerLink::report_pages(const Stats& stats) {
    engine_.page_stats = stats;
}

void PlannerLink::report_pages(LightId light, uint64_t texels, bool degraded) {
    if (light.index < engine_.routes.size()) {
        if (Route& route = engine_.routes[light.index];
            route.light == light && method_of(light.index) == Method::Pages) {
            route.page_texels = texels;
            route.pages_degraded = degraded;
        }
    }
}

}  // namespace gnomon::detail
