#include "cli/outputs.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "scene/files.h"

namespace gnomon::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kOutputFlags[] = {"--output", "--mask", "--stats",
                                        "--atlas",  "--diff", "--sequence"};

// Any other ending, such as a temporary file's, promises no format.
constexpr std::string_view kKnownFormats[] = {
    "apng", "avif", "bmp",  "dds",   "exr",  "gif",  "hdr", "heic", "heif", "ico", "jfif", "jp2",
    "jpe",  "jpeg", "jpg",  "jxl",   "ktx",  "ktx2", "pam", "pbm",  "pdf",  "pfm", "pgm",  "png",
    "pnm",  "ppm",  "psd",  "qoi",   "svg",  "tga",  "tif", "tiff", "webp", "avi", "mkv",  "mov",
    "mp4",  "webm", "abc",  "blend", "dae",  "fbx",  "glb", "gltf", "obj",  "ply", "stl",  "usd",
    "usda", "usdc", "usdz", "csv",   "json", "tsv",  "xml", "yaml", "yml"};

struct Format {
    std::string_view extension;
    std::string_view reason;
};

Format format_of(Command command, std::string_view flag) {
    if (command == Command::Export) return {"glb", "scenes are binary glTF"};
    if (flag == "--stats") return {"json", "statistics are JSON"};
    return {"png", "pictures are PNG"};
}

void check_extension(const Value& name, const Format& format) {
    std::string extension = fs::path(name.text).extension().string().erase(0, 1);
    for (char& letter : extension)
        letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
    if (extension == format.extension || std::ranges::count(kKnownFormats, extension) == 0) return;
    name.refuse(fmt::format("a .{} name, since {}", format.extension, format.reason));
}

fs::path numbered(const fs::path& pattern, uint32_t frame) {
    std::string name = pattern.filename().string();
    const size_t last = name.rfind('#');
    if (last == std::string::npos) {
        Value{"--sequence", pattern.string()}.refuse(
            "a name with # for the frame, such as f###.png");
    }
    const size_t first = name.find_last_not_of('#', last) + 1;
    const size_t digits = last + 1 - first;
    return pattern.parent_path() /
           name.replace(first, digits, fmt::format("{:0{}}", frame, digits));
}

// The same for any two names of one file.
fs::path identity_of(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

std::vector<uint8_t> png_of(int width, int height, std::span<const uint8_t> pixels) {
    return scene::encode_png(width, height, static_cast<int>(pixels.size() / width / height),
                             pixels);
}

}  // namespace

Outputs::Outputs(const Request& request, const std::string& fallback) {
    std::set<fs::path> taken;
    std::error_code ignored;
    if (request.command != Command::Export && fs::is_regular_file(request.scene(), ignored)) {
        taken.insert(identity_of(request.scene()));
    }
    for (const char* flag : kOutputFlags) {
        const std::optional<Value> value = find(request.flags, flag);
        if (!value) continue;
        if (value->text.empty()) value->refuse("a file name");
        const fs::path& path = paths_[flag] = value->text;
        if (!fs::is_other(path, ignored) && !taken.insert(identity_of(path)).second) {
            value->refuse("a file of its own");
        }
        check_extension(*value, format_of(request.command, flag));
    }
    if (paths_.empty() && !fallback.empty()) paths_["--output"] = fallback_ = fallback;
    for (const auto& [flag, path] : paths_) {
        scene::check_writable(flag == "--sequence" ? numbered(path, 0) : path);
    }
}

void Outputs::announce() const {
    if (!fallback_.empty()) fmt::print("Wrote {}\n", fallback_);
}

void Outputs::write(std::string_view flag, std::span<const uint8_t> bytes) const {
    if (wants(flag)) scene::write_file(paths_.find(flag)->second, bytes);
}

void Outputs::write_png(std::string_view flag, int width, int height,
                        std::span<const uint8_t> pixels) const {
    if (wants(flag)) write(flag, png_of(width, height, pixels));
}

void Outputs::write_frame(uint32_t frame, int width, int height,
                          std::span<const uint8_t> rgba) const {
    scene::write_file(numbered(paths_.at("--sequence"), frame), png_of(width, height, rgba));
}

}  // namespace gnomon::cli
