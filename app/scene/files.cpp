#include "scene/files.h"

#include <cerrno>
#include <fstream>
#include <random>

#include <fmt/core.h>

namespace gnomon::scene {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to(const char* verb, const fs::path& path, std::error_code cause) {
    throw std::runtime_error(fmt::format("cannot {} {}: {}", verb, path.string(), cause.message()));
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

// An output that takes its name only once it is complete.
class PendingFile {
public:
    explicit PendingFile(const fs::path& path) : target_(path) {
        std::error_code error;
        if (fs::is_directory(path, error)) fail(std::errc::is_a_directory);
        if (!path.has_filename()) fail(std::errc::no_such_file_or_directory);
        // A device or a pipe cannot be replaced, and keeps nothing partial.
        if (fs::is_other(path, error)) return;
        if (fs::exists(path, error)) {
            if (!std::ofstream(path, std::ios::app)) fail_to("write", path, last_error());
            if (fs::is_symlink(path, error)) target_ = fs::canonical(path);
        }
        draft_ = target_.parent_path() / fmt::format(".gnomon-{:08x}", std::random_device()());
        if (!std::ofstream(draft_)) fail_to("write", path, last_error());
    }
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile() {
        std::error_code ignored;
        fs::remove(draft_, ignored);
    }

    void commit(std::span<const uint8_t> bytes) const {
        std::ofstream stream(draft_.empty() ? target_ : draft_, std::ios::binary);
        stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        stream.close();
        if (!stream) fail_to("write", target_, last_error());
        std::error_code error;
        if (!draft_.empty()) fs::rename(draft_, target_, error);
        if (error) fail_to("write", target_, error);
    }

private:
    [[noreturn]] void fail(std::errc cause) const {
        fail_to("write", target_, std::make_error_code(cause));
    }

    fs::path target_;
    fs::path draft_;
};

}  // namespace

size_t file_length(const fs::path& path) {
    std::error_code error;
    const size_t length = fs::file_size(path, error);
    if (error) fail_to("read", path, error);
    return length;
}

std::ifstream open_file(const fs::path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) fail_to("read", path, last_error());
    return stream;
}

std::vector<uint8_t> read_file(const fs::path& path) {
    std::vector<uint8_t> bytes(file_length(path));
    std::ifstream stream = open_file(path);
    stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    if (!stream) fail_to("read", path, last_error());
    return bytes;
}

void write_file(const fs::path& path, std::span<const uint8_t> bytes) {
    PendingFile(path).commit(bytes);
}

void check_writable(const fs::path& path) {
    const PendingFile trial(path);
}

}  // namespace gnomon::scene
