// What the scene tests share.
#pragma once

#include <random>

#include <gmock/gmock.h>

#include "scene/files.h"
#include "scene/gltf.h"
#include "scene/small_scenes.h"

namespace gnomon::scene::test {

// Gives each test a folder of its own.
class WithFiles : public testing::Test {
protected:
    void SetUp() override { std::filesystem::create_directory(folder_); }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    const std::filesystem::path& folder() const { return folder_; }

    template <typename Range>
    std::filesystem::path put(const std::string& name, const Range& content) const {
        write_file(folder_ / name, {reinterpret_cast<const uint8_t*>(content.data()),
                                    content.size() * sizeof content[0]});
        return folder_ / name;
    }

    Scene load(const std::vector<uint8_t>& glb) const { return load_gltf(put("scene.glb", glb)); }

private:
    std::filesystem::path folder_ = std::filesystem::temp_directory_path() /
                                    ("gnomon-test-" + std::to_string(std::random_device()()));
};

// Matches a call that throws one line holding `cause`.
inline auto refuses(const std::string& cause) {
    return testing::ThrowsMessage<std::runtime_error>(
        testing::AllOf(testing::HasSubstr(cause), testing::Not(testing::HasSubstr("\n"))));
}

MATCHER_P2(is_near, expected, tolerance, "") {
    const double distance = glm::distance(arg, std::decay_t<decltype(arg)>(expected));
    *result_listener << "off by " << distance;
    return distance <= tolerance;
}

}  // namespace gnomon::scene::test
