// Runs of bytes that stay in their file until asked for, so that a large file is never held whole.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

namespace gnomon::scene::gltf {

using Bytes = std::span<const uint8_t>;

// Keeps the last file read open, since a scene may have more files than a process may open.
class FileReader;
std::shared_ptr<FileReader> make_file_reader();

// Cheap to copy.
class Blob {
public:
    Blob() = default;
    explicit Blob(std::vector<uint8_t> bytes);
    Blob(const std::filesystem::path& path, std::shared_ptr<FileReader> reader);

    size_t size() const { return size_; }
    // The caller has checked the range.
    Blob part(size_t offset, size_t length) const;
    // Reads into `room`, unless the bytes are in memory already.
    Bytes fetch(std::vector<uint8_t>& room) const;

private:
    struct Store;
    std::shared_ptr<const Store> store_;
    size_t offset_ = 0;
    size_t size_ = 0;
};

}  // namespace gnomon::scene::gltf
