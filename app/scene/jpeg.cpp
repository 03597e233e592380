#include <array>
#include <csetjmp>
#include <cstdio>

// These two need FILE, and the second needs the first.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "scene/capacity.h"
#include "scene/codecs.h"

namespace gnomon::scene {
namespace {

// libjpeg reports an error by a long jump, so whatever has a destructor lives here, outside it.
class JpegReader {
public:
    JpegReader() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    Image read(std::span<const uint8_t> encoded, Decode wanted) {
        if (setjmp(failed_) != 0) fail_damaged_image(error_.data());
        jpeg_create_decompress(&jpeg_);
        jpeg_mem_src(&jpeg_, encoded.data(), encoded.size());
        jpeg_read_header(&jpeg_, TRUE);
        image_ = blank_image(jpeg_.image_width, jpeg_.image_height, wanted);
        if (wanted == Decode::Pixels) read_pixels();
        return std::move(image_);
    }

private:
    void read_pixels() {
        const bool inks = jpeg_.num_components == 4;
        jpeg_.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
        // Each scan of a progressive image costs a pass over all of it, for a few bytes.
        jpeg_.buffered_image = jpeg_has_multiple_scans(&jpeg_);
        jpeg_start_decompress(&jpeg_);
        if (jpeg_.buffered_image != FALSE) {
            while (jpeg_consume_input(&jpeg_) != JPEG_REACHED_EOI)
                kJpegScans.check(jpeg_.input_scan_number);
            jpeg_start_output(&jpeg_, jpeg_.input_scan_number);
        }
        for (size_t at = 0; at < image_.rgba.size(); at += size_t{4} * image_.width) {
            JSAMPROW row = &image_.rgba[at];
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
        // Adobe stores each ink inverted, as the light that it leaves.
        for (size_t at = 0; inks && at < image_.rgba.size(); at += 4) {
            uint8_t* pixel = &image_.rgba[at];
            for (int i = 0; i < 3; ++i) pixel[i] = (pixel[i] * pixel[3] + 127) / 255;
            pixel[3] = 255;
        }
    }

    static void on_error(j_common_ptr jpeg) {
        auto& reader = *static_cast<JpegReader*>(jpeg->client_data);
        jpeg->err->format_message(jpeg, reader.error_.data());
        std::longjmp(reader.failed_, 1);
    }

    // After these libjpeg would go on with made-up pixels. Its other warnings are of harmless
    // slips.
    static void on_message(j_common_ptr jpeg, int /*level*/) {
        for (const int fatal :
             {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_MUST_RESYNC}) {
            if (jpeg->err->msg_code == fatal) on_error(jpeg);
        }
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf failed_{};
    std::array<char, JMSG_LENGTH_MAX> error_{};
    Image image_;
};

}  // namespace

Image read_jpeg(std::span<const uint8_t> encoded, Decode wanted) {
    return JpegReader().read(encoded, wanted);
}

}  // namespace gnomon::scene
