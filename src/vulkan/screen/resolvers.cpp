#include "vulkan/screen/resolvers.h"

#include "planner/choice.h"

namespace gnomon::vulkan {
namespace {

constexpr uint32_t kResolveCode[] =
#include "resolve.spv.inc"
    ;

detail::List<Resolvers::Ability> abilities_for(const BackendOptions& options) {
    constexpr FilterSet kPcf = filter_bit(Filter::Pcf);
    const PlannerOptions& planner = options.planner;
    const FilterSet plain = planner.filters & (kPcf | filter_bit(Filter::Hard));
    detail::List<Resolvers::Ability> abilities;
    const auto add_each_filter = [&](MethodSet methods, FilterSet filters) {
        for (FilterSet filter = 1; filter <= filters && (methods & ~planner.methods) == 0;
             filter *= 2) {
            if ((filters & filter) != 0) {
                abilities.push_back({methods, filter});
            }
            if ((filters & filter) == kPcf && planner.soft_lights) {
                abilities.push_back({methods, filter, true});
            }
        }
    };
    add_each_filter(method_bit(Method::Rays), plain);
    add_each_filter(method_bit(Method::Atlas), planner.filters);
    add_each_filter(method_bit(Method::Pages), plain);
    // The drawer's casters are in the atlas, whatever the light's method.
    add_each_filter(kMapMethods, options.drawer ? plain : 0);
    // Rays beside maps, or through glass, are rarer, and one pipeline serves each case.
    if (detail::holds(planner.methods, Method::Rays)) {
        abilities.push_back({method_bit(Method::Rays), planner.filters, planner.soft_lights, true});
        if ((planner.methods & kMapMethods) != 0) {
            abilities.push_back({planner.methods, planner.filters, planner.soft_lights, true});
        }
    }
    return abilities;
}

}  // namespace

bool Resolvers::Ability::covers(const Ability& need) const {
    return (need.methods & ~methods) == 0 && (need.filters & ~filters) == 0 &&
           (soft || !need.soft) && (translucent || !need.translucent);
}

Status Resolvers::create(const Pipelines& pipelines, const BackendOptions& options) {
    for (const Ability& ability : abilities_for(options)) {
        GNOMON_TRY(pipelines.make_compute(
            kResolveCode, resolvers_.emplace_back(Resolver{ability}).pipeline,
            {ability.filters, ability.soft, detail::holds(ability.methods, Method::Atlas),
             detail::holds(ability.methods, Method::Pages),
             detail::holds(ability.methods, Method::Rays), ability.translucent}));
    }
    return {};
}

const Pipeline& Resolvers::find(const Ability& need) const {
    const auto able = [&](const Resolver& resolver) { return resolver.ability.covers(need); };
    return std::find_if(resolvers_.begin(), resolvers_.end(), able)->pipeline;
}

}  // namespace gnomon::vulkan
