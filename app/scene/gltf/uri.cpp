#include "scene/gltf/uri.h"

#include <array>
#include <charconv>

namespace gnomon::scene::gltf {
namespace {

constexpr std::array<int, 256> kBase64Values = [] {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> values{};
    values.fill(kNone);
    for (int i = 0; i < 64; ++i) values[static_cast<uint8_t>(kDigits[i])] = i;
    return values;
}();

}  // namespace

bool is_data_uri(const Json& uri) {
    return uri.text().starts_with("data:");
}

std::vector<uint8_t> decode_data_uri(const Json& uri) {
    constexpr std::string_view kMarker = ";base64,";
    const size_t marker = uri.text().find(kMarker);
    if (marker == std::string_view::npos) uri.fail("holds data that is not base64");
    const std::string_view digits = uri.text().substr(marker + kMarker.size());
    std::vector<uint8_t> bytes(digits.size() * 3 / 4);
    uint8_t* next = bytes.data();
    uint32_t bits = 0;
    int held = 0;
    for (const char digit : digits) {
        const int value = kBase64Values[static_cast<uint8_t>(digit)];
        if (value == kNone) {
            if (digit == '=' || digit == '\r' || digit == '\n') continue;
            uri.fail("holds data that is not base64");
        }
        bits = bits << 6 | value;
        if (++held < 4) continue;
        for (const int shift : {16, 8, 0}) *next++ = static_cast<uint8_t>(bits >> shift);
        held = 0;
    }
    for (int left = 6 * held - 8; left >= 0; left -= 8)
        *next++ = static_cast<uint8_t>(bits >> left);
    bytes.resize(next - bytes.data());
    return bytes;
}

std::optional<std::u8string> relative_path_of(const Json& uri) {
    const std::string_view text = uri.text();
    std::u8string path;
    for (size_t i = 0; i < text.size(); ++i) {
        // Exporters often leave names unescaped, so a % without two hex digits stands for itself.
        auto byte = static_cast<uint8_t>(text[i]);
        if (byte == '%' && i + 2 < text.size()) {
            uint8_t escaped = 0;
            const char* end = text.data() + i + 3;
            if (std::from_chars(end - 2, end, escaped, 16).ptr == end) {
                byte = escaped;
                i += 2;
            }
        }
        path.push_back(byte == '\\' ? u8'/' : static_cast<char8_t>(byte));
    }
    if (path.starts_with(u8'/') || path.find(u8":/") != std::u8string::npos) return std::nullopt;
    return path;
}

}  // namespace gnomon::scene::gltf
