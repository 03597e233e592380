#include "planner/choice.h"

#include "world/validate.h"

namespace gnomon {

bool can_serve(Method method, const LightOptions& light) {
    if (method != Method::Pages && method != Method::Rays) {
        return method <= Method::Rays;
    }
    return (light.filter.kind == Filter::Pcf || light.filter.kind == Filter::Hard) &&
           light.filter.edge_falloff == 0.0F && light.resolution == 0 &&
           light.fit == FitOptions{} && !light.bias &&
           (method == Method::Rays || light.cull == Cull::None);
}

namespace detail {

Status check_method(const LightOptions& light, MethodSet held) {
    if (light.method == Method::Automatic) {
        return require({
            {choose_method(light, held, Effort::Full) != Method::Atlas ||
                 holds(held, Method::Atlas),
             "only the atlas serves this light's filter, resolution, fit, bias or cull; leave them "
             "automatic, or put the atlas in PlannerOptions::methods"},
        });
    }
    return require({
        {holds(held, light.method),
         light.method == Method::Pages
             ? "Method::Pages needs the Vulkan back end, with BackendOptions::pages, and its bit "
               "in PlannerOptions::methods"
             : "this light's method is not in PlannerOptions::methods, so the shaders do not hold "
               "it"},
        {can_serve(light.method, light),
         "rays and pages serve the PCF and hard filters, with no resolution, fit, bias or edge "
         "falloff, and pages no cull; leave those automatic, or choose the atlas"},
    });
}

Method choose_method(const LightOptions& light, MethodSet held, Effort effort) {
    if (light.method != Method::Automatic) {
        return light.method;
    }
    const auto serves = [&](Method method) {
        return holds(held, method) && can_serve(method, light);
    };
    if (effort != Effort::Maps && serves(Method::Rays)) {
        return Method::Rays;
    }
    return serves(Method::Pages)                            ? Method::Pages
           : !serves(Method::Atlas) && serves(Method::Rays) ? Method::Rays
                                                            : Method::Atlas;
}

}  // namespace detail
}  // namespace gnomon
