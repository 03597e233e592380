#include "scene/files.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <mutex>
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

// While it lives, signals that would end the program wait, so that a draft can be removed first.
class HeldSignals {
public:
    HeldSignals() {
        for (size_t i = 0; i < kSignals.size(); ++i) {
            before_[i] = std::signal(kSignals[i], [](int number) { held = number; });
            if (before_[i] == SIG_IGN) std::signal(kSignals[i], SIG_IGN);
        }
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals() {
        for (size_t i = 0; i < kSignals.size(); ++i) std::signal(kSignals[i], before_[i]);
        if (const int number = held.exchange(0)) std::raise(number);
    }

    static bool any() { return held != 0; }

private:
    static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    static inline std::atomic<int> held = 0;
    static inline std::mutex one_at_a_time;

    std::lock_guard<std::mutex> lock_{one_at_a_time};
    std::array<void (*)(int), kSignals.size()> before_{};
};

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
        signals_.emplace();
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
        if (draft_.empty()) return;
        if (HeldSignals::any()) fail(std::errc::interrupted);
        std::error_code error;
        fs::rename(draft_, target_, error);
        if (error) fail_to("write", target_, error);
    }

private:
    [[noreturn]] void fail(std::errc cause) const {
        fail_to("write", target_, std::make_error_code(cause));
    }

    std::optional<HeldSignals> signals_;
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
