#include "gpu/support.h"

#include <iomanip>
#include <sstream>

#include "scene/files.h"

namespace gnomon::test {
namespace {

std::optional<gpu::Device>& shared_device() {
    static std::optional<gpu::Device> instance;
    return instance;
}

void expect_silence() {
    const std::vector<std::string> messages = gpu::take_validation_messages();
    EXPECT_TRUE(messages.empty()) << messages.size() << " validation messages, the first being "
                                  << messages.front();
}

class SilenceListener : public testing::EmptyTestEventListener {
    void OnTestEnd(const testing::TestInfo& /*test*/) override { expect_silence(); }
};

// Validation reports leaked objects as the device goes.
class DeviceCloser : public testing::Environment {
    void TearDown() override {
        shared_device().reset();
        expect_silence();
    }
};

// A mask that is wrong everywhere is wrong in the interior everywhere but at the edges.
double edge_share(const reference::Truth& truth) {
    Mask opposite;
    for (const float visibility : truth.visibility) opposite.push_back(visibility < 0.5F ? 255 : 0);
    return 100.0 - reference::score(truth, opposite).wrong_interior;
}

std::string save_difference(const reference::Truth& truth, const Mask& mask) {
    static int count = 0;
    std::string path = testing::TempDir() + "gnomon_difference_" + std::to_string(count++) + ".png";
    const scene::Image image = reference::difference(truth, mask);
    scene::write_file(path, scene::encode_png(image.width, image.height, 4, image.rgba));
    return path;
}

}  // namespace

const gpu::Device& device() {
    std::optional<gpu::Device>& instance = shared_device();
    return instance ? *instance : instance.emplace();
}

bool long_tests() {
    return std::getenv("GNOMON_LONG_TESTS") != nullptr;
}

std::string name_of(const testing::TestParamInfo<Maps>& info) {
    return info.param == Maps::Rays ? "Rays" : info.param == Maps::Paged ? "Paged" : "Atlas";
}

renderer::Settings small_settings(Maps maps) {
    renderer::Settings settings{.width = kWidth, .height = kHeight, .mask_light = 0};
    settings.maps = maps;
    settings.planner.memory_budget = kBudget;
    return settings;
}

vulkan::BackendOptions small_backend(Maps maps) {
    return {.instance = device().instance(),
            .physical_device = device().physical(),
            .device = device(),
            .get_instance_proc_addr = vkGetInstanceProcAddr,
            .planner = {.conventions = {.reversed_z = true, .y_axis = YAxis::Down},
                        .max_lights = 32,
                        .memory_budget = kBudget,
                        .filters = filter_bit(Filter::Pcf),
                        .soft_lights = false,
                        .methods = maps == Maps::Rays ? method_bit(Method::Rays) : kMapMethods},
            .pages = maps == Maps::Paged ? std::optional(vulkan::PageOptions{.density = 2.0F})
                                         : std::nullopt};
}

void must(const Status& status) {
    if (!status) throw std::runtime_error(status.message);
}

testing::AssertionResult refused(const Status& status, Error error, std::string_view words) {
    const bool named = std::string_view(status.message).find(words) != std::string_view::npos;
    return testing::AssertionResult(status.error == error && named)
           << "error " << static_cast<int>(status.error) << ": " << status.message;
}

int differing(const Mask& a, const Mask& b, int tolerance) {
    if (a.size() != b.size()) throw std::runtime_error("the masks differ in size");
    int count = 0;
    for (size_t i = 0; i < a.size(); ++i) count += std::abs(a[i] - b[i]) > tolerance ? 1 : 0;
    return count;
}

double shadowed(const Mask& mask) {
    const auto dark = std::ranges::count_if(mask, [](uint8_t value) { return value < 128; });
    return 100.0 * static_cast<double>(dark) / static_cast<double>(mask.size());
}

testing::AssertionResult scores_within(const reference::Truth& truth, const Mask& mask,
                                       const Limits& limits) {
    const reference::Score score = reference::score(truth, mask);
    const double at_edges = 100.0 * score.wrong / edge_share(truth);
    const bool telling = score.judged > 1000 && score.shadowed > 1.0 && score.shadowed < 99.0;
    testing::AssertionResult result(telling && at_edges <= limits.wrong_at_edges &&
                                    score.wrong_interior <= limits.wrong_interior);
    std::ostringstream text;
    text << std::setprecision(3) << "wrong " << score.wrong << " (" << at_edges
         << "% of edges), wrong_interior " << score.wrong_interior << ", mae " << score.mae << "; "
         << score.shadowed << "% of " << score.judged << " are in shadow";
    result << text.str();
    if (!result) result << "; see " << save_difference(truth, mask);
    return result;
}

}  // namespace gnomon::test

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    testing::UnitTest::GetInstance()->listeners().Append(new gnomon::test::SilenceListener);
    testing::AddGlobalTestEnvironment(new gnomon::test::DeviceCloser);
    return RUN_ALL_TESTS();
}
