#include "scene/support.h"

namespace gnomon::scene::test {
namespace {

namespace fs = std::filesystem;
using Files = WithFiles;

TEST_F(Files, WritingReplacesTheFileAndLeavesNothingElse) {
    const fs::path path = put("out", std::string("a longer first version"));
    write_file(path, std::vector<uint8_t>{1, 2, 3});
    EXPECT_THAT(read_file(path), testing::ElementsAre(1, 2, 3));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder()), {}), 1);
}

TEST_F(Files, WritingGoesThroughALink) {
    const fs::path real = put("real", std::string("old"));
    fs::create_symlink(real, folder() / "link");
    write_file(folder() / "link", std::vector<uint8_t>{7});
    EXPECT_THAT(read_file(real), testing::ElementsAre(7));
}

TEST_F(Files, ChecksAndFailuresCreateNothing) {
    check_writable(folder() / "fine.png");
    EXPECT_THAT([&] { check_writable(folder() / "absent/a.png"); }, refuses("absent/a.png"));
    EXPECT_THAT([&] { check_writable(folder()); }, refuses("directory"));
    EXPECT_THAT([&] { write_file(folder() / "absent/a.png", {}); }, refuses("cannot write"));
    EXPECT_THAT([&] { read_file(folder() / "absent"); }, refuses("cannot read"));
    EXPECT_THAT([&] { read_file(folder()); }, refuses("directory"));
    EXPECT_TRUE(fs::is_empty(folder()));
}

TEST(Images, GreyComesBackAsRgba) {
    const Image image = decode_image(encode_png(1, 2, 1, std::vector<uint8_t>{10, 200}));
    EXPECT_EQ(image.width, 1);
    EXPECT_EQ(image.height, 2);
    EXPECT_THAT(image.rgba, testing::ElementsAre(10, 10, 10, 255, 200, 200, 200, 255));
}

TEST(Images, BadOnesAreRefused) {
    const std::vector<uint8_t> pixels(64, 9);
    std::vector<uint8_t> png = encode_png(8, 8, 1, pixels);
    EXPECT_THAT([&] { encode_png(8, 9, 1, pixels); }, refuses("do not match"));
    EXPECT_THAT([&] { decode_image(pixels); }, refuses("not a PNG"));
    EXPECT_THAT([&] { decode_image(std::span(png).first(45)); }, refuses("truncated"));
    png[45] ^= 1;  // among the pixels
    EXPECT_THAT([&] { measure_image(png); }, refuses("damaged"));
    png[17] = 1;  // adds 65,536 to the width
    EXPECT_THAT([&] { decode_image(png); }, refuses("the limit is 16384"));
}

}  // namespace
}  // namespace gnomon::scene::test
