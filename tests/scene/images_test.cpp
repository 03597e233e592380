// PNG and JPEG, in the forms that their libraries write.
#include <cstdio>

#include <jpeglib.h>
#include <png.h>

#include "scene/support.h"

namespace gnomon::scene::test {
namespace {

using Bytes = std::vector<uint8_t>;
using testing::ElementsAre;

// Two pixels in a row. Its gamma of 1 must be ignored.
Bytes png_of(int type, int depth, Bytes row, int interlace = PNG_INTERLACE_NONE) {
    Bytes file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(
        png, &file,
        [](png_structp self, png_bytep data, size_t size) {
            auto& out = *static_cast<Bytes*>(png_get_io_ptr(self));
            out.insert(out.end(), data, data + size);
        },
        nullptr);
    png_set_compression_buffer_size(png, 6);  // makes several chunks of pixels
    png_set_IHDR(png, info, 2, 1, depth, type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        const std::array<png_color, 2> palette{{{1, 2, 3}, {4, 5, 6}}};
        const png_byte first_alpha = 7;
        png_set_PLTE(png, info, palette.data(), 2);
        png_set_tRNS(png, info, &first_alpha, 1, nullptr);
    }
    png_bytep rows = row.data();
    png_set_rows(png, info, &rows);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

// 64 x 64 pixels of one colour.
Bytes jpeg_of(J_COLOR_SPACE space, const Bytes& pixel, bool progressive = false) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    Bytes file(4096);
    uint8_t* start = file.data();
    unsigned long size = file.size();
    jpeg_mem_dest(&jpeg, &start, &size);
    jpeg.image_width = jpeg.image_height = 64;
    jpeg.input_components = static_cast<int>(pixel.size());
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    Bytes row;
    for (int x = 0; x < 64; ++x) row.insert(row.end(), pixel.begin(), pixel.end());
    for (JSAMPROW line = row.data(); jpeg.next_scanline < 64;)
        jpeg_write_scanlines(&jpeg, &line, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file.resize(size);
    return file;
}

Bytes pixels_of(const Bytes& file) {
    const Image image = decode_image(file);
    EXPECT_EQ(measure_image(file), glm::ivec2(image.width, image.height));
    return image.rgba;
}

TEST(Images, EveryKindOfPngComesBackAsRgba) {
    EXPECT_THAT(pixels_of(encode_png(1, 2, 1, Bytes{10, 200})),
                ElementsAre(10, 10, 10, 255, 200, 200, 200, 255));
    EXPECT_THAT(pixels_of(png_of(PNG_COLOR_TYPE_GRAY, 1, {0x40})),
                ElementsAre(0, 0, 0, 255, 255, 255, 255, 255));
    EXPECT_THAT(pixels_of(png_of(PNG_COLOR_TYPE_PALETTE, 4, {0x01})),
                ElementsAre(1, 2, 3, 7, 4, 5, 6, 255));
    EXPECT_THAT(pixels_of(png_of(PNG_COLOR_TYPE_GA, 16, {9, 9, 8, 8, 7, 7, 6, 6})),
                ElementsAre(9, 9, 9, 8, 7, 7, 7, 6));
    EXPECT_THAT(pixels_of(png_of(PNG_COLOR_TYPE_RGB, 8, {1, 2, 3, 4, 5, 6}, PNG_INTERLACE_ADAM7)),
                ElementsAre(1, 2, 3, 255, 4, 5, 6, 255));
}

TEST(Images, EveryKindOfJpegComesBackAsRgba) {
    const auto last_pixel = [](const Bytes& file) {
        const Bytes all = pixels_of(file);
        const uint8_t* pixel = &all.at(all.size() - 4);
        return glm::vec4(pixel[0], pixel[1], pixel[2], pixel[3]);
    };
    const glm::vec4 orange{200, 100, 0, 255};
    EXPECT_THAT(last_pixel(jpeg_of(JCS_GRAYSCALE, {50})), is_near(glm::vec4(50, 50, 50, 255), 0.0));
    EXPECT_THAT(last_pixel(jpeg_of(JCS_RGB, {200, 100, 0})), is_near(orange, 2.0));
    EXPECT_THAT(last_pixel(jpeg_of(JCS_RGB, {200, 100, 0}, true)), is_near(orange, 2.0));
    EXPECT_THAT(last_pixel(jpeg_of(JCS_CMYK, {250, 125, 0, 204})), is_near(orange, 2.0));
}

TEST(Images, EveryTruncationIsRefused) {
    for (Bytes file = png_of(PNG_COLOR_TYPE_GRAY, 8, {1, 2}); file.size() > 4;) {
        file.pop_back();
        ASSERT_THAT([&] { measure_image(file); }, refuses("truncated")) << file.size();
    }
    for (const bool progressive : {false, true}) {
        Bytes file = jpeg_of(JCS_RGB, {1, 2, 3}, progressive);
        for (file.resize(file.size() - 3); file.size() > 2; file.pop_back()) {
            ASSERT_THAT([&] { decode_image(file); }, refuses("truncated")) << file.size();
        }
    }
}

TEST(Images, BadOnesAreRefused) {
    const Bytes pixels(64, 9);
    Bytes png = encode_png(8, 8, 1, pixels);
    EXPECT_THAT([&] { encode_png(8, 9, 1, pixels); }, refuses("do not match"));
    EXPECT_THAT([&] { decode_image(pixels); }, refuses("not a PNG"));
    png[45] ^= 1;  // among the pixels
    EXPECT_THAT([&] { measure_image(png); }, refuses("damaged"));

    Bytes jpeg = jpeg_of(JCS_GRAYSCALE, {1});
    const Bytes frame_marker{0xFF, 0xC0};
    // The height's high byte.
    std::search(jpeg.begin(), jpeg.end(), frame_marker.begin(), frame_marker.end())[5] = 0x50;
    EXPECT_THAT([&] { decode_image(jpeg); }, refuses("the limit is 16384"));
}

}  // namespace
}  // namespace gnomon::scene::test
