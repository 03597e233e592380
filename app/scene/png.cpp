#include <png.h>

#include <cstring>

#include "scene/codecs.h"

namespace gnomon::scene {
namespace {

// libpng reports an error by a long jump, so whatever has a destructor lives here, outside it.
class PngReader {
public:
    explicit PngReader(std::span<const uint8_t> encoded)
        : rest_(encoded),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                      [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Image read(Decode wanted) {
        if (info_ == nullptr) throw std::bad_alloc();
        if (setjmp(png_jmpbuf(png_)) != 0) {
            // libpng 1.6.48 finds the end out of place when the pixels were passed over.
            if (wanted == Decode::Size && at_sound_end()) return std::move(image_);
            fail_damaged_image(error_);
        }
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // blank_image names ours
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        if (wanted == Decode::Size) pass_over_pixels();
        png_read_info(png_, info_);
        image_ = blank_image(png_get_image_width(png_, info_), png_get_image_height(png_, info_),
                             wanted);
        if (wanted == Decode::Pixels) read_pixels();
        png_read_end(png_, info_);
        return std::move(image_);
    }

private:
    // The last chunk's name has just been read, and its checksum follows.
    bool at_sound_end() const {
        return image_.width > 0 && rest_.size() >= 4 &&
               std::memcmp(rest_.data() - 4, "IEND\xAE\x42\x60\x82", 8) == 0;
    }

    // As unknown chunks, the pixels have their checksums tested without being inflated.
    void pass_over_pixels() {
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER,
                                    reinterpret_cast<png_const_bytep>("IDAT"), 1);
        png_set_chunk_malloc_max(png_, rest_.size());
        png_set_read_user_chunk_fn(png_, nullptr,
                                   [](png_structp, png_unknown_chunkp) { return 1; });
    }

    void read_pixels() {
        png_set_expand(png_);
        png_set_strip_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (size_t at = 0; at < image_.rgba.size(); at += size_t{4} * image_.width) {
                png_read_row(png_, &image_.rgba[at], nullptr);
            }
        }
    }

    static void on_read(png_structp png, png_bytep out, size_t length) {
        std::span<const uint8_t>& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (length > rest.size()) png_error(png, "it ends early");
        std::memcpy(out, rest.data(), length);
        rest = rest.subspan(length);
    }

    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
        png_longjmp(png, 1);
    }

    std::span<const uint8_t> rest_;
    std::string error_;
    Image image_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

Image read_png(std::span<const uint8_t> encoded, Decode wanted) {
    return PngReader(encoded).read(wanted);
}

}  // namespace gnomon::scene
