// Planning a frame, and asking how it went.
#include <cstring>

#include "c/objects.h"

gnomon::Frame gnomon_planner::to_cpp(const gnomon_frame& frame) {
    auto copy = gnomon::c::as<gnomon::Frame>(frame);
    copy.cameras = cameras.replace(std::span(frame.cameras, frame.camera_count));
    return copy;
}

std::span<const gnomon_command> gnomon_planner::to_c(std::span<const gnomon::Command> list) {
    size_t total = 0;
    for (const gnomon::Command& command : list) total += command.casters.size();
    casters.reset(total);
    const std::span<gnomon_command> copies = commands.replace(list);
    for (size_t i = 0; i < list.size(); ++i) {
        copies[i].casters = casters.append(list[i].casters).data();
        copies[i].caster_count = list[i].casters.size();
    }
    return copies;
}

namespace gnomon::c {
extern "C" {

gnomon_status gnomon_get_atlas(const gnomon_planner* planner, gnomon_rect* size) {
    GNOMON_NEED_RESULT(size);
    GNOMON_NEED(planner);
    return guard([&] {
        assign(*size, planner->core.atlas());
        return Status{};
    });
}

gnomon_status gnomon_get_receiver_capacity(const gnomon_planner* planner, size_t* bytes) {
    GNOMON_NEED_RESULT(bytes);
    GNOMON_NEED(planner);
    return guard([&] {
        *bytes = planner->core.receiver_capacity();
        return Status{};
    });
}

gnomon_status gnomon_plan_frame(gnomon_planner* planner, const gnomon_frame* frame,
                                gnomon_plan* plan) {
    GNOMON_NEED_RESULT(plan);
    GNOMON_NEED(planner);
    GNOMON_NEED(frame);
    if (frame->camera_count != 0) GNOMON_NEED(frame->cameras);
    return guard([&] {
        const Result<Plan> made = planner->core.plan(planner->to_cpp(*frame));
        if (!made) return made.status;
        auto copy = as<gnomon_plan>(made.value);
        copy.commands = planner->to_c(made.value.commands).data();
        copy.command_count = made.value.commands.size();
        copy.uploads = planner->uploads.replace(made.value.uploads).data();
        copy.upload_count = made.value.uploads.size();
        *plan = copy;
        return Status{};
    });
}

gnomon_status gnomon_commit(gnomon_planner* planner) {
    GNOMON_NEED(planner);
    return guard([&] { return planner->core.commit(); });
}

gnomon_status gnomon_abandon(gnomon_planner* planner) {
    GNOMON_NEED(planner);
    return guard([&] { return planner->core.abandon(); });
}

gnomon_status gnomon_get_stats(const gnomon_planner* planner, gnomon_stats* stats) {
    GNOMON_NEED_RESULT(stats);
    GNOMON_NEED(planner);
    return guard([&] {
        assign(*stats, planner->core.stats());
        return Status{};
    });
}

gnomon_status gnomon_get_light_state(const gnomon_planner* planner, gnomon_light_id light,
                                     gnomon_light_state* state) {
    GNOMON_NEED_RESULT(state);
    GNOMON_NEED(planner);
    return guard([&] { return deliver(planner->core.light_state(as<LightId>(light)), state); });
}

gnomon_status gnomon_get_views(gnomon_planner* planner, gnomon_view_info* views, size_t capacity,
                               size_t* count) {
    GNOMON_NEED_RESULT(count);
    GNOMON_NEED(planner);
    return guard([&] {
        *count = planner->core.views({});
        if (views == nullptr)
            return capacity == 0 ? Status{} : invalid("`views` is null, but `capacity` is not 0");
        if (capacity < *count) return invalid("`views` is too short; `count` is what it needs");
        const std::span<ViewInfo> all = planner->views.reset(*count);
        planner->core.views(all);
        for (size_t i = 0; i < all.size(); ++i) assign(views[i], all[i]);
        return Status{};
    });
}

gnomon_status gnomon_status_line(const gnomon_stats* stats, char* line, size_t capacity) {
    GNOMON_NEED(line);
    return guard([&] {
        if (capacity > 0) line[0] = '\0';
        if (stats == nullptr) return invalid("`stats` is null; pass a valid pointer");
        const std::array<char, GNOMON_STATUS_LINE_SIZE> whole = status_line(as<Stats>(*stats));
        const size_t size = std::strlen(whole.data()) + 1;
        if (capacity < size)
            return invalid("`line` is too short; give GNOMON_STATUS_LINE_SIZE bytes");
        std::memcpy(line, whole.data(), size);
        return Status{};
    });
}

}  // extern "C"
}  // namespace gnomon::c
