// Drives the real program with real key and mouse events.
#include <algorithm>
#include <fstream>

#include <gtest/gtest.h>

#include "scene/files.h"
#include "scene/gltf.h"
#include "viewer/desktop.h"
#include "viewer/pictures.h"

namespace gnomon::viewer_test {
namespace {

// Places in a window whose picture is 280x360.

constexpr glm::ivec2 kMiddle{460, 180};
constexpr glm::ivec2 kLightsTab{100, 123};
constexpr glm::ivec2 kShadowTab{165, 123};
constexpr glm::ivec2 kPathBox{150, 150};
constexpr glm::ivec2 kAddPoint{200, 150};
constexpr glm::ivec2 kRemoveLight{275, 150};
constexpr glm::ivec2 kPresetList{100, 175};
constexpr glm::ivec2 kTimelineEnd{302, 340};
constexpr double kSame = 0.002;  // of the pixels: a shadow's fit depends on the frames before

bool contains(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

double number_after(const std::string& text, const std::string& label) {
    return std::stod(text.substr(text.rfind(label) + label.size()));
}

class Window : public testing::Test {
protected:
    Window() { scene::write_file("yard.glb", scene::encode_glb(yard(true).finish())); }

    static std::vector<std::string> with_shot(std::vector<std::string> words,
                                              const char* maps = "atlas") {
        words.insert(words.end(), {"yard.glb", "--size", "280x360", "--time", "0",
                                   "--memory-budget", "32", "--maps", maps});
        return words;
    }

    // Pages take a software device longer, so most tests go without.
    scene::Image start(const char* maps = "atlas") {
        desktop.launch(with_shot({}, maps));
        return desktop.screenshot();
    }

    scene::Image after(const std::string& words) {
        desktop.act(words);
        return desktop.screenshot();
    }

    // The program fails if the validation layer has said anything.
    void quit() {
        desktop.act("key ctrl+q");
        EXPECT_EQ(desktop.viewer().wait(), 0) << desktop.viewer().output();
    }

    Desktop desktop;
};

TEST_F(Window, CamerasFollowTheMouseAndTheKeys) {
    const scene::Image first = start();
    const Patch block = find(first, is_red);
    ASSERT_GT(block.count, 1500);
    ASSERT_EQ(
        Process(with_shot({GNOMON_PROGRAM, "render", "-o", "still.png"}), "render.log").wait(), 0);
    EXPECT_LT(unlike(first, scene::decode_image(scene::read_file("still.png"))), kSame);

    desktop.drag(kMiddle, kMiddle + glm::ivec2(90, 20));
    const scene::Image orbited = after("click --repeat 2 4");
    EXPECT_LT(glm::distance(find(orbited, is_red).centre, block.centre), 20.0);
    EXPECT_GT(find(orbited, is_red).count, 1.6 * block.count);
    EXPECT_GT(unlike(orbited, first), 0.1);

    desktop.act("key f");
    desktop.drag(kMiddle, kMiddle + glm::ivec2(-60, 40), 3);
    const Patch panned = find(desktop.screenshot(), is_red);
    EXPECT_LT(glm::distance(panned.centre, block.centre + glm::dvec2(-60, 40)), 10.0);

    desktop.act("key f c");
    desktop.drag(kMiddle, kMiddle + glm::ivec2(40, 0));
    EXPECT_LT(find(desktop.screenshot(), is_red).centre.x, block.centre.x - 50.0);

    // A key that is held as the focus goes must not stay held.
    desktop.act("key f keydown s");
    EXPECT_TRUE(
        eventually([&] { return find(desktop.screenshot(), is_red).count < 0.9 * block.count; }));
    desktop.take_focus();
    const scene::Image stopped = after("keyup s windowfocus WINDOW");
    EXPECT_LT(find(stopped, is_red).count, 0.95 * block.count);
    EXPECT_EQ(unlike(stopped, desktop.screenshot()), 0.0);
    quit();
}

TEST_F(Window, DebugViewsAndTheWipe) {
    start("auto");
    const auto green = [](glm::ivec4 c) { return c.g > c.r + 40 && c.g > c.b + 20; };
    const scene::Image normals = after("key 3");
    EXPECT_GT(find(normals, green).count, 30000);  // the ground's normal
    const scene::Image visibility = after("key 6");
    EXPECT_GT(find(where(normals, green, visibility), is_black).centre.x, 160.0);
    const auto purple = [](glm::ivec4 c) { return c.b > c.g + 10; };
    EXPECT_GT(find(after("key r"), purple).count, 500);  // the cost of rays
    const auto tinted = [](glm::ivec4 c) {
        return std::max({c.r, c.g, c.b}) > std::min({c.r, c.g, c.b}) + 40;
    };
    EXPECT_GT(find(after("key 7"), tinted).count, 30000);
    EXPECT_GT(find(after("key 8"), green).count, 30000);  // all is cached
    const auto redrawn = [](glm::ivec4 c) { return c.r > c.g + 40; };
    const scene::Image stepped = after("key period");
    EXPECT_GT(find(stepped, redrawn).count, 1000);
    EXPECT_GT(find(stepped, green).count, 20000);
    desktop.act("key comma");
    const scene::Image maps = after("key 9");
    EXPECT_GT(find(maps, [](glm::ivec4 c) { return c.r == c.b && c.r > 60; }).count, 100);
    EXPECT_GT(unlike(after("mousemove 460 180 click --repeat 3 4"), maps), 0.05);

    // With its shadow off, the light is wrong wherever the truth is dark.
    EXPECT_LT(unlike(after("key 0"), visibility), 0.02);
    EXPECT_LT(number_after(desktop.viewer().output(), "wrong "), 0.1);
    const Patch missing = find(after("key x"), is_blue);
    EXPECT_GT(missing.count, 500);
    EXPECT_GT(number_after(desktop.viewer().output(), "wrong "), 1.0);
    desktop.drag(kMiddle, {599, 180});
    EXPECT_EQ(find(desktop.screenshot(), is_blue).count, 0);
    quit();
}

TEST_F(Window, LightsAndPresetsAreEditedInThePanel) {
    start();
    desktop.click(kLightsTab);
    desktop.click(kAddPoint);
    const Patch before = find(after("key 6"), is_black);
    EXPECT_LT(before.centre.x, 125.0);

    // The new light stands 0.3 of the picture's height to the right of its centre, and 0.35 above.
    desktop.drag(kMiddle + glm::ivec2(108, -126), kMiddle + glm::ivec2(-108, -126));
    EXPECT_GT(find(desktop.screenshot(), is_black).centre.x, before.centre.x + 25.0);
    desktop.act("key ctrl+c");
    desktop.click(kRemoveLight);
    desktop.click(kShadowTab);
    const scene::Image sun = desktop.screenshot();
    EXPECT_TRUE(contains(desktop.clipboard(), "light1.type = gnomon::LightType::Point;"));
    EXPECT_GT(find(sun, is_black).count, 500);

    // The fifth preset keeps visibility at 0.2 or more.
    desktop.click(kPresetList);
    desktop.click(kPresetList + glm::ivec2(0, 108));
    const scene::Image preset = after("key ctrl+c");
    EXPECT_EQ(find(preset, is_black).count, 0);
    EXPECT_GT(find(preset, [](glm::ivec4 c) { return c.r == 51; }).count, 500);
    const std::string text = desktop.clipboard();
    EXPECT_TRUE(contains(text, "light0.filter.min_visibility = 0.2F;")) << text;
    EXPECT_FALSE(contains(text, "light1"));
    quit();
}

TEST_F(Window, AnimationPlaysAndOnlyGoodFilesReplaceTheScene) {
    const double rest = find(start(), is_red).centre.x;
    desktop.act("key space");
    EXPECT_TRUE(
        eventually([&] { return find(desktop.screenshot(), is_red).centre.x > rest + 10.0; }));
    const scene::Image paused = after("key space");
    EXPECT_EQ(unlike(paused, desktop.screenshot()), 0.0);
    desktop.click(kTimelineEnd);
    const scene::Image scrubbed = desktop.screenshot();
    EXPECT_NEAR(find(scrubbed, is_red).centre.x, rest + 100.0, 8.0);

    std::vector<uint8_t> truncated = scene::read_file("yard.glb");
    truncated.resize(truncated.size() / 2);
    scene::write_file("broken.glb", truncated);
    desktop.drop("broken.glb");
    EXPECT_TRUE(eventually([&] { return contains(desktop.viewer().output(), "gnomon: "); }));
    EXPECT_EQ(unlike(desktop.screenshot(), scrubbed), 0.0);
    EXPECT_EQ(desktop.title(), "yard.glb - gnomon");

    builtin::Builder bare;
    bare.add(builtin::sphere(1.0, 12), bare.material({0.02F, 0.04F, 0.9F}));
    scene::write_file("blue ball.glb", scene::encode_glb(bare.finish()));
    desktop.drop("blue ball.glb");
    EXPECT_TRUE(eventually([&] { return desktop.title() == "blue ball.glb - gnomon"; }));
    EXPECT_GT(find(desktop.screenshot(), is_blue).count, 5000);

    desktop.click(kPathBox);
    desktop.act("type yard.glb");
    desktop.act("key Return");
    EXPECT_TRUE(eventually([&] { return desktop.title() == "yard.glb - gnomon"; }));
    quit();
}

TEST_F(Window, SurvivesAnySizeAndMinimising) {
    start();
    const auto shows = [&](const scene::Image& picture) {
        // A notice covers a little of the picture.
        return eventually([&] { return unlike(desktop.capture(), picture) < 0.2; });
    };
    for (const char* size : {"1 1", "321 2", "30 200"}) {
        desktop.act(std::string("windowsize WINDOW ") + size);
        EXPECT_EQ(desktop.screenshot().height, desktop.capture().height);
    }
    const scene::Image wide = after("key h windowsize WINDOW 400 240");
    EXPECT_EQ(glm::ivec2(wide.width, wide.height), glm::ivec2(400, 240));
    EXPECT_NEAR(find(wide, is_red).centre.x, 200.0, 2.0);
    EXPECT_TRUE(shows(wide));
    desktop.set_minimised(true);
    desktop.set_minimised(false);
    EXPECT_TRUE(shows(wide));
    quit();
}

TEST_F(Window, WhatCannotStartEndsWithOneLine) {
    std::ofstream("empty.gltf").flush();
    for (const std::vector<std::string>& words :
         {std::vector<std::string>{GNOMON_PROGRAM, "view", "empty.gltf"},
          {"env", "-u", "DISPLAY", GNOMON_PROGRAM, "view", "yard.glb"}}) {
        Process viewer(words, "failure.log");
        EXPECT_EQ(viewer.wait(), 1);
        EXPECT_EQ(std::ranges::count(viewer.output(), '\n'), 1) << viewer.output();
    }
}

}  // namespace
}  // namespace gnomon::viewer_test
