#include "c/calls.h"

#include <algorithm>
#include <cstring>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>

#include "c/script.h"

namespace gnomon::test {
namespace {

void promise(bool kept, const char* what) {
    if (!kept) throw std::logic_error(std::string("broken: ") + what);
}

bool inside(const gnomon_rect& part, uint64_t width, uint64_t height) {
    return uint64_t{part.x} + part.width <= width && uint64_t{part.y} + part.height <= height;
}

// Every handle of one kind that a planner gave out.
template <class Id>
class Handles {
public:
    void add(gnomon_status status, Id id) {
        promise((status.error == 0) == (id.generation != 0), "only success gives a handle");
        if (status.error != 0) return;
        promise(!is_live(id) && !holds(dead_, id), "no handle is given twice");
        live_.push_back(id);
    }

    // Mostly a live one.
    Id pick(Script& script) const {
        const std::vector<Id>& from = script.one_in(16) ? dead_ : live_;
        return from.empty() ? Id{script.below(4), 0} : from[script.below(from.size())];
    }

    bool is_live(Id id) const { return holds(live_, id); }

    void used(gnomon_status status, Id id) const {
        promise(is_live(id) || status.error != 0, "a stale handle is refused");
    }

    void removed(gnomon_status status, Id id) {
        promise(is_live(id) != (status.error == GNOMON_ERROR_STALE_HANDLE),
                "removal knows stale handles");
        if (status.error != 0) return;
        std::erase_if(live_, [&](Id other) { return other.index == id.index; });
        dead_.push_back(id);
    }

private:
    static bool holds(const std::vector<Id>& ids, Id id) {
        return std::any_of(ids.begin(), ids.end(), [&](Id other) {
            return other.index == id.index && other.generation == id.generation;
        });
    }

    std::vector<Id> live_;
    std::vector<Id> dead_;
};

// One planner's life.
class Session {
public:
    Session(Script& script, CallTally& tally) : script_(script), tally_(tally) {}
    Session(const Session&) = delete;
    ~Session() { gnomon_destroy_planner(planner_); }

    void run() {
        options_.cpu_allocator = heap_;
        if (note(gnomon_create_planner(&options_, &planner_)).error == 0) {
            for (int calls = 0; calls < 400 && !script_.ended(); ++calls) call();
        }
        gnomon_destroy_planner(std::exchange(planner_, nullptr));
        promise(blocks_ == 0, "every block goes back to the host's heap");
    }

private:
    // So that one array serves as any mesh's pose.
    static constexpr uint32_t kMostVertices = 24;
    static constexpr std::align_val_t kAlignment{64};

    gnomon_status note(gnomon_status status) {
        promise(status.message != nullptr && (status.error == 0) == (status.message[0] == '\0'),
                "errors, and only errors, have messages");
        promise(status.error < GNOMON_ERROR_OUT_OF_MEMORY, "small input never runs out of memory");
        ++tally_.outcomes[status.error];
        return status;
    }

    void call() {
        switch (script_.below(12)) {
            case 0:
                return add_light();
            case 1:
                return edit_light();
            case 2:
                return add_mesh();
            case 3:
                return edit_alpha_maps();
            case 4:
            case 5:
                return add_caster();
            case 6:
            case 7:
                return edit_caster();
            case 8:
                return ask();
            case 9:
                return end_plan();
            default:
                return plan();
        }
    }

    void add_light() {
        const gnomon_light_options options = script_.light_options();
        gnomon_light_id id{1, 1};
        const gnomon_status status = note(gnomon_add_light(planner_, &options, &id));
        lights_.add(status, id);
    }

    void edit_light() {
        const gnomon_light_id id = lights_.pick(script_);
        const gnomon_light_options options = script_.light_options();
        switch (script_.below(4)) {
            case 0:
                return lights_.removed(note(gnomon_remove_light(planner_, id)), id);
            case 1:
                return lights_.used(note(gnomon_invalidate(planner_, id)), id);
            default:
                return lights_.used(note(gnomon_set_light(planner_, id, &options)), id);
        }
    }

    void add_mesh() {
        if (script_.one_in(4)) {
            const gnomon_mesh_id id = meshes_.pick(script_);
            return meshes_.removed(note(gnomon_remove_mesh(planner_, id)), id);
        }
        gnomon_mesh_data data = gnomon_default_mesh_data();
        data.vertex_count = 3 + 3 * script_.below(kMostVertices / 3);
        const std::vector<float> positions = script_.floats(3 * data.vertex_count, 4.0F);
        const std::vector<float> shares = script_.floats(3 * data.vertex_count, 1.0F);
        std::vector<uint32_t> wide(3 * script_.below(12) + script_.one_in(32));
        for (uint32_t& index : wide) index = script_.below(data.vertex_count);
        if (!wide.empty()) script_.spoil(wide.back());
        const std::vector<uint16_t> narrow(wide.begin(), wide.end());
        const uint32_t form = script_.below(3);
        data.indices16 = form == 1 ? narrow.data() : nullptr;
        data.indices32 = form == 2 || script_.one_in(32) ? wide.data() : nullptr;
        data.index_count = form == 0 ? 0 : wide.size();
        data.positions = script_.one_in(16) ? nullptr : positions.data();
        data.uvs = script_.one_in(4) ? nullptr : shares.data();
        data.alphas = script_.one_in(4) ? shares.data() : nullptr;
        data.colors = script_.one_in(4) ? shares.data() : nullptr;

        if (script_.one_in(2)) return add_through_bytes(data);
        gnomon_mesh_id id{1, 1};
        const gnomon_status status = note(gnomon_add_mesh(planner_, &data, &id));
        meshes_.add(status, id);
    }

    // As from a worker, and sometimes damaged on the way.
    void add_through_bytes(const gnomon_mesh_data& data) {
        gnomon_prepared_mesh* mesh = nullptr;
        const gnomon_method_set methods = script_.one_in(8) ? script_.below(32) : options_.methods;
        if (note(gnomon_prepare_mesh(&data, methods, &heap_, &mesh)).error != 0) return;
        const void* first = nullptr;
        size_t size = 0;
        note(gnomon_prepared_mesh_bytes(mesh, &first, &size));
        std::vector<uint8_t> bytes(size);
        std::memcpy(bytes.data(), first, size);
        gnomon_destroy_prepared_mesh(mesh);

        const bool damaged = script_.one_in(4);
        if (damaged) {
            const auto at = size_t(script_.share() * float(size - 1));
            bytes[at] ^= 1U << script_.below(8);
            if (script_.one_in(4)) size = at;
        }
        if (note(gnomon_prepared_mesh_from_bytes(bytes.data(), size, &heap_, &mesh)).error != 0) {
            return promise(damaged, "a prepared mesh's own bytes are taken");
        }
        gnomon_mesh_id id{1, 1};
        const gnomon_status status = note(gnomon_add_prepared_mesh(planner_, mesh, &id));
        gnomon_destroy_prepared_mesh(mesh);
        meshes_.add(status, id);
    }

    void edit_alpha_maps() {
        gnomon_alpha_map_data data = gnomon_default_alpha_map_data();
        data.width = script_.below(12);
        data.height = script_.below(12);
        data.stride = 4;
        const std::vector<uint8_t> texels(4 * std::max(data.width * data.height, 1U),
                                          script_.below(256));
        data.alpha = &texels[3];
        data.rgb = script_.one_in(2) ? texels.data() : nullptr;
        script_.spoil(data.wrap_u, data.wrap_v, data.nearest);

        gnomon_alpha_map_id id = maps_.pick(script_);
        switch (script_.below(4)) {
            case 0:
                return maps_.removed(note(gnomon_remove_alpha_map(planner_, id)), id);
            case 1:
                return maps_.used(note(gnomon_set_alpha_map(planner_, id, &data)), id);
            default:
                break;
        }
        const gnomon_status status = note(gnomon_add_alpha_map(planner_, &data, &id));
        maps_.add(status, id);
    }

    gnomon_geometry geometry() {
        gnomon_geometry g = gnomon_default_geometry();
        g.mesh = meshes_.pick(script_);
        if (script_.one_in(4)) g.alpha_map = maps_.pick(script_);
        if (script_.one_in(4)) g.alpha_cutoff = script_.share();
        if (script_.one_in(4)) g.opacity = script_.share();
        if (script_.one_in(4)) g.tint[1] = script_.share();
        g.blended = script_.one_in(4);
        script_.spoil(g.alpha_cutoff, g.opacity, g.tint[0], g.mesh.index, g.alpha_map.generation);
        return g;
    }

    void add_caster() {
        const gnomon_caster_options options = script_.caster_options();
        const gnomon_geometry shape = geometry();
        gnomon_caster_id id{1, 1};
        const gnomon_status status =
            note(gnomon_add_caster(planner_, &options, script_.one_in(4) ? nullptr : &shape, &id));
        casters_.add(status, id);
    }

    void edit_caster() {
        const gnomon_caster_id id = casters_.pick(script_);
        const gnomon_caster_options options = script_.caster_options();
        const auto used = [&](gnomon_status status) { casters_.used(note(status), id); };
        switch (script_.below(7)) {
            case 0:
                return casters_.removed(note(gnomon_remove_caster(planner_, id)), id);
            case 1:
                return used(gnomon_set_caster(planner_, id, &options));
            case 2:
                return used(gnomon_touch_caster(planner_, id));
            case 3: {
                const gnomon_geometry shape = geometry();
                return used(gnomon_set_geometry(planner_, id, &shape));
            }
            case 4:
                return used(gnomon_set_pose(planner_, id,
                                            script_.floats(3 * kMostVertices, 4.0F).data(), 0));
            default:
                return used(gnomon_move_caster(planner_, id, &options.transform));
        }
    }

    void ask() {
        gnomon_stats stats;
        note(gnomon_get_stats(planner_, &stats));
        std::vector<char> line(1 + script_.below(GNOMON_STATUS_LINE_SIZE), 'x');
        note(gnomon_status_line(&stats, line.data(), line.size()));
        promise(std::count(line.begin(), line.end(), '\0') == 1, "the status line is terminated");

        std::vector<gnomon_view_info> views(1 + script_.below(32));
        size_t count = 0;
        const bool fitted =
            note(gnomon_get_views(planner_, views.data(), views.size(), &count)).error == 0;
        promise(fitted == (count <= views.size()), "a short buffer is an error");

        const gnomon_light_id light = lights_.pick(script_);
        gnomon_light_state state;
        lights_.used(note(gnomon_get_light_state(planner_, light, &state)), light);
        if (script_.one_in(8)) note(gnomon_invalidate_all(planner_));
    }

    void plan() {
        std::vector<gnomon_camera> cameras(script_.one_in(4) ? script_.below(7) : 1);
        for (gnomon_camera& camera : cameras) camera = script_.camera(options_.conventions);
        gnomon_frame frame{cameras.data(), cameras.size(), script_.place()};
        frame.update_budget = script_.below(3);
        frame.has_receivers = script_.one_in(4);
        frame.receivers = script_.caster_options().bounds;
        if (script_.one_in(2)) {
            frame.time_budget_ms = 1.0F;
            frame.measured_ms = 4.0F * script_.share();
        }
        script_.spoil(frame.origin.x, frame.update_budget, frame.noise_index, frame.time_budget_ms,
                      frame.measured_ms);

        gnomon_plan made;
        if (note(gnomon_plan_frame(planner_, &frame, &made)).error != 0) {
            return promise(made.command_count + made.upload_count == 0, "a refused plan is empty");
        }
        promise(!std::exchange(open_, true), "one plan is open at a time");
        check_uploads(made);
        check_commands(made);
        if (!script_.one_in(16)) end_plan();
    }

    void end_plan() {
        const bool abandoning = script_.one_in(4);
        const gnomon_status status =
            note(abandoning ? gnomon_abandon(planner_) : gnomon_commit(planner_));
        promise(std::exchange(open_, false) == (status.error == 0), "only an open plan can end");
    }

    // Copying is what lets a sanitiser see a bad range.
    void read(const void* bytes, size_t count) {
        const auto* first = static_cast<const uint8_t*>(bytes);
        staging_.assign(first, first + count);
    }

    void check_uploads(const gnomon_plan& made) {
        promise(made.buffer_size <= options_.max_buffer_size, "the buffer fits the device");
        for (const gnomon_upload& upload : std::span(made.uploads, made.upload_count)) {
            const gnomon_rect& texels = upload.texels;
            promise(upload.offset + upload.byte_count <= made.buffer_size,
                    "uploads lie in the buffer");
            promise(inside(texels, GNOMON_DATA_TEXTURE_WIDTH, made.texture_height),
                    "uploads lie in the texture");
            promise(
                upload.offset == 16 * (uint64_t{texels.y} * GNOMON_DATA_TEXTURE_WIDTH + texels.x) &&
                    upload.byte_count == size_t{16} * texels.width * texels.height,
                "an upload's texels are its bytes");
            read(upload.bytes, upload.byte_count);
            ++tally_.uploads;
        }
    }

    void check_commands(const gnomon_plan& made) {
        gnomon_rect atlas;
        size_t capacity = 0;
        note(gnomon_get_atlas(planner_, &atlas));
        note(gnomon_get_receiver_capacity(planner_, &capacity));
        promise(made.receiver_byte_count <= capacity, "the receiver bytes fit their capacity");
        read(made.receiver_bytes, made.receiver_byte_count);
        for (const gnomon_command& command : std::span(made.commands, made.command_count)) {
            promise(inside(command.scissor, atlas.width, atlas.height),
                    "commands lie in the atlas");
            if (command.kind != GNOMON_COMMAND_KIND_DRAW) continue;
            promise(lights_.is_live(command.light), "draws are for live lights");
            for (const gnomon_caster_id id : std::span(command.casters, command.caster_count)) {
                promise(casters_.is_live(id), "draws list live casters");
            }
            ++tally_.draws;
        }
    }

    Script& script_;
    CallTally& tally_;
    size_t blocks_ = 0;
    const gnomon_cpu_allocator heap_{[](size_t bytes, size_t /*alignment*/, void* blocks) {
                                         ++*static_cast<size_t*>(blocks);
                                         return ::operator new(bytes, kAlignment);
                                     },
                                     [](void* block, void* blocks) {
                                         --*static_cast<size_t*>(blocks);
                                         ::operator delete(block, kAlignment);
                                     },
                                     &blocks_};
    gnomon_planner_options options_ = script_.planner_options();
    gnomon_planner* planner_ = nullptr;
    bool open_ = false;
    Handles<gnomon_light_id> lights_;
    Handles<gnomon_caster_id> casters_;
    Handles<gnomon_mesh_id> meshes_;
    Handles<gnomon_alpha_map_id> maps_;
    std::vector<uint8_t> staging_;
};

}  // namespace

void make_calls(std::span<const uint8_t> script, CallTally& tally) {
    Script reader(script);
    while (!reader.ended()) Session(reader, tally).run();
}

}  // namespace gnomon::test
