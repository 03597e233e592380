#include "receiver/receiver_data.h"

#include "receiver/poisson_disc.h"
#include "world/reach.h"

namespace gnomon::detail {
namespace {

using namespace layout;

static_assert(GNOMON_LAYOUT_VERSION == kShaderVersion);
static_assert(GNOMON_LIGHTS == GNOMON_CAMERAS + kMaxCameras * GNOMON_CAMERA_ROWS);
static_assert(GNOMON_PCF == filter_bit(Filter::Pcf) && GNOMON_HARD == filter_bit(Filter::Hard) &&
              GNOMON_SQUARE == filter_bit(Filter::Square) &&
              GNOMON_PCSS == filter_bit(Filter::Pcss) && GNOMON_ESM == filter_bit(Filter::Esm));
static_assert(GNOMON_SHAPE_CASCADES == static_cast<uint32_t>(Shape::Cascades) &&
              GNOMON_SHAPE_FRUSTUM == static_cast<uint32_t>(Shape::Frustum) &&
              GNOMON_SHAPE_CUBE == static_cast<uint32_t>(Shape::Cube));

// A light may have a paged record too. Paged lamps share one cube of views.
constexpr size_t kPagedViews = 6 + kMaxSuns;

// Of a vertex on its way through two projections, as a share of its distance from them.
constexpr double kVertexRounding = 0x1p-22;

void write_kernel(const FilterOptions& filter, uint32_t disc_row, vec4* rows) {
    const PcssOptions& pcss = filter.pcss;
    if (filter.kind == Filter::Square) {
        rows[0] = vec4(filter.square.size, static_cast<int>(filter.square.taps), 0, 0);
    } else if (filter.kind == Filter::Pcss) {
        rows[0] = vec4(pcss.search_samples, pcss.filter_samples, static_cast<int>(pcss.pattern),
                       static_cast<int>(pcss.rotation));
        rows[1] = vec4(pcss.min_radius, pcss.max_radius, pcss.relative_size, disc_row);
    } else if (filter.kind == Filter::Esm) {
        rows[0] = vec4(filter.esm.blur_scale, filter.esm.receive_only, 0, 0);
    }
}

}  // namespace

ReceiverData::ReceiverData(const PlannerOptions& options)
    : holds_pcss_((options.filters & filter_bit(Filter::Pcss)) != 0),
      depth_rounding_(options.conventions.depth_range == DepthRange::MinusOneToOne ? 0x1p-22F
                                                                                   : 0.0F),
      rows_(GNOMON_LIGHTS + std::size(kPoissonDisc) +
            size_t{options.max_lights} * (1 + 2 * GNOMON_LIGHT_ROWS + 6 * GNOMON_VIEW_ROWS) +
            kPagedViews * GNOMON_VIEW_ROWS +
            size_t{std::min(kMaxSuns, options.max_lights)} * kMaxCameras * kMaxCascades *
                GNOMON_VIEW_ROWS) {}

void ReceiverData::begin(uint32_t count, std::span<const Eye> eyes, const Frame& frame,
                         const Rect& atlas, const Box& casters) {
    origin_ = to_vec(frame.origin);
    casters_ = casters;
    used_ = GNOMON_LIGHTS + count;
    std::fill_n(rows_.begin(), used_, vec4(0.0F));
    rows_[GNOMON_HEAD] = vec4(GNOMON_LAYOUT_VERSION, count, 1.0 / atlas.width, 1.0 / atlas.height);
    rows_[GNOMON_FRAME] = vec4(frame.noise_index % 1024, eyes.size(), depth_rounding_, 0);
    rows_[GNOMON_SCENE].x =
        casters.empty() ? 0.0F
                        : static_cast<float>(bounded(kVertexRounding * length(casters.size())));
    for (size_t i = 0; i < eyes.size(); ++i) {
        const Eye& eye = eyes[i];
        vec4* record = &rows_[GNOMON_CAMERAS + i * GNOMON_CAMERA_ROWS];
        record[GNOMON_CAMERA_EYE] = vec4(eye.position - origin_, eye.pixel_at_zero);
        record[GNOMON_CAMERA_FORWARD] = vec4(eye.forward, eye.pixel_per_depth);
        record[GNOMON_CAMERA_RIGHT] = vec4(eye.right, 0);
        record[GNOMON_CAMERA_UP] = vec4(eye.up, 0);
    }
    disc_row_ = row_count();
    if (holds_pcss_) {
        for (const auto& pair : kPoissonDisc) {
            *append(1) = vec4(pair[0], pair[1], pair[2], pair[3]);
        }
    }
}

vec4* ReceiverData::append(uint32_t rows) {
    vec4* first = &rows_[used_];
    std::fill_n(first, rows, vec4(0.0F));
    used_ += rows;
    return first;
}

vec4* ReceiverData::append_light(const LightOptions& options, const dvec3& position, Shape shape,
                                 double range) {
    const FilterOptions& filter = options.filter;
    // Receive-only ESM takes its bias in the blur, and its darkness as a floor.
    const bool receive_only = filter.esm.receive_only;
    const BiasOptions bias = options.bias && !receive_only ? *options.bias : BiasOptions{};
    const float darkness = receive_only ? 0.0F : filter.darkness;
    const float floor = std::max(filter.min_visibility, filter.darkness - darkness);

    const bool sun = shape == Shape::Cascades;

    vec4* record = append(GNOMON_LIGHT_ROWS);
    record[GNOMON_LIGHT_PLACE] = vec4(position, static_cast<int>(shape));
    record[GNOMON_LIGHT_FILTER] =
        vec4(filter_bit(filter.kind), darkness, floor, filter.edge_falloff);
    record[GNOMON_LIGHT_SIZE] =
        vec4(sun ? std::tan(0.5F * options.angular_diameter) : sphere_radius(options),
             bounded(range), options.bias.has_value(), 1);
    write_kernel(filter, disc_row_, &record[GNOMON_LIGHT_KERNEL]);
    record[GNOMON_LIGHT_BIAS] = vec4(bias.constant, bias.secant_limit, bias.grazing, bias.slope);
    record[GNOMON_LIGHT_OFFSET] = vec4(bias.normal_metres, bias.normal_texels, 0, 0);
    if (options.type != LightType::Point) {
        record[GNOMON_LIGHT_CONE] = vec4(normalize(to_vec(options.direction)), 0);
    }
    if (sun && filter.kind == Filter::Pcf) {
        // A map that is kept may hold casters that have left the box.
        const bool kept = options.update == Update::OnRequest || casters_.empty();
        const Box box = kept ? Box{dvec3(-1e20), dvec3(1e20)} : casters_;
        for (int axis = 0; axis < 3; ++axis) {
            const dvec3& side = options.direction[axis] > 0.0 ? box.min : box.max;
            record[GNOMON_LIGHT_CORNER][axis] =
                static_cast<float>(std::clamp(side[axis] - origin_[axis], -1e20, 1e20));
        }
    }
    return record;
}

}  // namespace gnomon::detail
