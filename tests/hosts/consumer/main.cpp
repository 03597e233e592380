// Calls into each part of the library, to show that it links and runs.
#include <cstdio>

#include <gnomon/planner.h>
#include <gnomon/shaders.h>
#ifndef WITHOUT_VULKAN
#include <gnomon/vulkan.h>
#endif

int main() {
    const auto text = gnomon::shaders::receiver_library(gnomon::shaders::Language::Hlsl);
    const auto planner =
        gnomon::Planner::create({.conventions = gnomon::kDirect3dConventions,
                                 .shader_version = gnomon::shaders::version_of(text.value)});
    bool works = planner && planner.value->add_light({});
#ifndef WITHOUT_VULKAN
    works =
        works && gnomon::vulkan::Backend::create({}).status.error == gnomon::Error::InvalidArgument;
#endif
    std::puts(works ? "gnomon works" : "gnomon does not work");
    return works ? 0 : 1;
}
