#include "cli/program.h"

#include <sys/wait.h>

namespace gnomon::cli::test {
namespace {

scene::Scene plate_scene() {
    using namespace scene;
    const auto pitched = [](double degrees) {
        return glm::angleAxis(glm::radians(degrees), glm::dvec3(1, 0, 0));
    };
    const auto slide = [](float x, float z) {
        return Channel{.node = 1, .times = {0, 1}, .values = {0, 2, 0, x, 2, z}};
    };
    return {.roots = {0, 1, 2, 3, 4, 5},
            .nodes = {{.scale = {4, 1, 4}, .mesh = 0},
                      {.translation = {-2, 2, 0}, .scale = {0.5, 1, 0.5}, .mesh = 0},
                      {.translation = {0, 10, 10}, .rotation = pitched(-45), .light = 0},
                      {.translation = {-2, 4, -1.5}, .light = 1},
                      {.translation = {0, 10, 0}, .rotation = pitched(-90), .camera = 0},
                      {.translation = {1, 10, 0}, .rotation = pitched(-90), .camera = 0}},
            .meshes = {{{0}}},
            .primitives = {{.indices = {0, 1, 2, 0, 2, 3},
                            .positions = {{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}}},
            .materials = {{.metallic = 0}},
            .lights = {{.intensity = 3}, {.type = scene::LightType::Point, .intensity = 10}},
            .cameras = {{.orthographic = true, .ymag = 4, .near = 1, .far = 20}},
            .animations = {{"east", {slide(2, 0)}}, {"south", {slide(0, 1)}}}};
}

std::string take_text(const std::filesystem::path& path) {
    std::string text = text_of(path);
    std::filesystem::remove(path);
    return text;
}

}  // namespace

std::string text_of(const std::filesystem::path& path) {
    const std::vector<uint8_t> bytes = scene::read_file(path);
    return {bytes.begin(), bytes.end()};
}

void Program::SetUp() {
    WithFiles::SetUp();
    put("plate.glb", scene::encode_glb(plate_scene()));
}

Outcome Program::run(const std::string& arguments, const std::string& before) const {
    const std::string line = "cd '" + folder().string() + "' && (" + before +
                             " '" GNOMON_PROGRAM "' " + arguments + ") >.out 2>.err";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, take_text(folder() / ".out"),
            take_text(folder() / ".err")};
}

std::string Program::succeed(const std::string& arguments) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << arguments;
    EXPECT_EQ(outcome.err, "") << arguments;
    return outcome.out;
}

void Program::expect_failure(int status, const std::string& arguments, const std::string& cause,
                             const std::string& before) const {
    SCOPED_TRACE(arguments);
    const std::set<std::string> earlier = files();
    const Outcome outcome = run(arguments, before);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, testing::MatchesRegex("gnomon: [^\n]+\n"));
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(files(), earlier);
}

std::set<std::string> Program::files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder())) {
        names.insert(entry.path().filename());
    }
    return names;
}

scene::Image Program::image(const std::string& name) const {
    return scene::decode_image(scene::read_file(folder() / name));
}

}  // namespace gnomon::cli::test
