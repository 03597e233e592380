// Embree 3 or 4, which differ in how a query is given its filter.
#pragma once

#if GNOMON_EMBREE >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace gnomon::reference {

// What Embree hands back to `filter` with each hit that it proposes. Derive from it to add state.
// Shadow rays are not marked as coherent: under AVX-512, Embree 3.13 then never returns from some.
#if GNOMON_EMBREE >= 4
class FilteredQuery : public RTCRayQueryContext {
public:
    static constexpr RTCSceneFlags kSceneFlag = RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS;

    explicit FilteredQuery(RTCFilterFunctionN filter) : filter_(filter) {
        rtcInitRayQueryContext(this);
    }
    void intersect(const int* valid, RTCScene scene, RTCRayHit16* rays) {
        auto all = arguments(rtcInitIntersectArguments, RTC_RAY_QUERY_FLAG_COHERENT);
        rtcIntersect16(valid, scene, rays, &all);
    }
    void occlude(const int* valid, RTCScene scene, RTCRay16* rays) {
        auto all = arguments(rtcInitOccludedArguments, RTC_RAY_QUERY_FLAG_INCOHERENT);
        rtcOccluded16(valid, scene, rays, &all);
    }

private:
    template <typename Arguments>
    Arguments arguments(void (*initialise)(Arguments*), RTCRayQueryFlags flags) {
        Arguments all;
        initialise(&all);
        all.flags =
            static_cast<RTCRayQueryFlags>(flags | RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER);
        all.context = this;
        all.filter = filter_;
        return all;
    }

    RTCFilterFunctionN filter_;
};
#else
class FilteredQuery : public RTCIntersectContext {
public:
    static constexpr RTCSceneFlags kSceneFlag = RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION;

    explicit FilteredQuery(RTCFilterFunctionN function) {
        rtcInitIntersectContext(this);
        filter = function;
    }
    void intersect(const int* valid, RTCScene scene, RTCRayHit16* rays) {
        flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
        rtcIntersect16(valid, scene, this, rays);
    }
    void occlude(const int* valid, RTCScene scene, RTCRay16* rays) {
        flags = RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
        rtcOccluded16(valid, scene, this, rays);
    }
};
#endif

}  // namespace gnomon::reference
