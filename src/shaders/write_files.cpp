// Writes every text into a folder, to be installed for hosts that compile their shaders ahead.
#include <filesystem>
#include <fstream>
#include <iostream>

#include "gnomon/shaders.h"

namespace {

bool write(const std::filesystem::path& path, const gnomon::Result<std::string>& text) {
    std::error_code ignored;  // opening the file fails too
    std::filesystem::create_directories(path.parent_path(), ignored);
    const bool written = text && std::ofstream(path, std::ios::binary) << text.value << std::flush;
    if (!written) {
        std::cerr << "cannot write " << path << "\n";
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
    for (const auto& [language, suffix] :
         {std::pair{Language::Glsl, "glsl"}, {Language::Hlsl, "hlsl"}, {Language::Wgsl, "wgsl"}}) {
        const std::filesystem::path folder = std::filesystem::path(argv[1]) / suffix;
        written &=
            write((folder / "receiver").replace_extension(suffix), receiver_library(language));
        for (const auto& [shader, name] : {std::pair{CommandShader::Cover, "cover"},
                                           {CommandShader::Clear, "clear"},
                                           {CommandShader::Copy, "copy"},
                                           {CommandShader::Blur, "blur"}}) {
            written &=
                write((folder / name).replace_extension(suffix), command_shader(language, shader));
        }
    }
    return written ? 0 : 1;
}
