// Runs the built program in a folder of its own.
#pragma once

#include <set>

#include "scene/support.h"

namespace gnomon::cli::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

std::string text_of(const std::filesystem::path& path);

// The folder starts with plate.glb. From 10 m up, camera 0 sees all of an 8 m floor around the
// origin, with +X to the right and +Z down; camera 1 stands 1 m further along X. A plate 1 m square
// hangs 2 m up at x = -2. In one second, animation 0 takes it from x = 0 to 2, and "south" from
// z = 0 to 1. Light 0 is a sun 45 degrees above +Z; light 1 is a lamp at (-2, 4, -1.5).
class Program : public scene::test::WithFiles {
protected:
    void SetUp() override;

    // Both are shell text. `before` may set variables or limits.
    Outcome run(const std::string& arguments, const std::string& before = "") const;
    // Expects success and no message, and returns what was printed.
    std::string succeed(const std::string& arguments) const;
    // Expects one line that holds `cause`, no other output, and no new file.
    void expect_failure(int status, const std::string& arguments, const std::string& cause,
                        const std::string& before = "") const;

    std::set<std::string> files() const;
    scene::Image image(const std::string& name) const;
};

}  // namespace gnomon::cli::test
