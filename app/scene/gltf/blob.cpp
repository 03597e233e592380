#include "scene/gltf/blob.h"

#include <fstream>

#include "scene/files.h"

namespace gnomon::scene::gltf {

class FileReader {
public:
    void read(const std::filesystem::path& path, size_t offset, std::span<uint8_t> out) {
        if (path.native() != open_.native()) {
            stream_ = open_file(path);
            open_ = path;
        }
        stream_.seekg(static_cast<std::streamoff>(offset));
        if (!stream_.read(reinterpret_cast<char*>(out.data()), std::ssize(out))) {
            throw std::runtime_error("cannot read all of " + path.string());
        }
    }

private:
    std::filesystem::path open_;
    std::ifstream stream_;
};

std::shared_ptr<FileReader> make_file_reader() {
    return std::make_shared<FileReader>();
}

struct Blob::Store {
    std::vector<uint8_t> bytes;
    std::filesystem::path path;  // instead, if there is a reader
    std::shared_ptr<FileReader> reader;
};

Blob::Blob(std::vector<uint8_t> bytes)
    : store_(std::make_shared<Store>(Store{std::move(bytes)})), size_(store_->bytes.size()) {}

Blob::Blob(const std::filesystem::path& path, std::shared_ptr<FileReader> reader)
    : store_(std::make_shared<Store>(Store{{}, path, std::move(reader)})),
      size_(file_length(path)) {}

Blob Blob::part(size_t offset, size_t length) const {
    Blob result = *this;
    result.offset_ += offset;
    result.size_ = length;
    return result;
}

Bytes Blob::fetch(std::vector<uint8_t>& room) const {
    if (size_ == 0) return {};
    if (!store_->reader) return Bytes(store_->bytes).subspan(offset_, size_);
    room.resize(size_);
    store_->reader->read(store_->path, offset_, room);
    return room;
}

}  // namespace gnomon::scene::gltf
