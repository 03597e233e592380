// Writes every text into a folder, to be installed for hosts that compile their shaders ahead.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <tuple>

#include "gnomon/shaders.h"

namespace {

bool write(const std::filesystem::path& path, const gnomon::Result<std::string>& text) {
    std::error_code ignored;  // opening the file fails too
    std::filesystem::create_directories(path.parent_path(), ignored);
    const bool written = text && std::ofstream(path, std::ios::binary) << text.value << std::flush;
    if (!written) {
        std::cerr << "cannot write " << path << " " << text.status.message << "\n";
    }
    return written;
}

}  // namespace

int main(int argc, char** argv) {
    using namespace gnomon::shaders;
    if (argc != 2) {
        std::cerr << "usage: gnomon_write_shaders FOLDER\n";
        return 2;
    }
    bool written = true;
    for (const auto& [language, name, suffix] : {std::tuple{Language::Glsl, "glsl", "glsl"},
                                                 {Language::Hlsl, "hlsl", "hlsl"},
                                                 {Language::Wgsl, "wgsl", "wgsl"},
                                                 {Language::Glsl330, "glsl330", "glsl"},
                                                 {Language::Essl300, "essl300", "glsl"}}) {
        const std::filesystem::path folder = std::filesystem::path(argv[1]) / name;
        written &=
            write((folder / "receiver").replace_extension(suffix), receiver_library(language));
        for (const auto& [shader, part] : {std::pair{CommandShader::Cover, "cover"},
                                           {CommandShader::Clear, "clear"},
                                           {CommandShader::Copy, "copy"},
                                           {CommandShader::Blur, "blur"}}) {
            written &=
                write((folder / part).replace_extension(suffix), command_shader(language, shader));
        }
    }
    return written ? 0 : 1;
}
