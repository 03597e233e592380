#include <fstream>
#include <map>

#include "gpu/buffer.h"
#include "gpu/image.h"
#include "gpu/pipeline.h"
#include "shaders/runners.h"

namespace gnomon::test {
namespace {

using shaders::Language;

class VulkanRunner final : public Runner {
public:
    explicit VulkanRunner(Language language) : language_(language) {}

    Depths run(const std::string& fragment, const ShaderInputs& inputs, const Rect& part) override {
        const VkExtent2D size{inputs.source.width, inputs.source.height};
        gpu::Image source(device_, {VK_FORMAT_R32_SFLOAT, size,
                                    VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_DST_BIT});
        source.upload(device_, {reinterpret_cast<const uint8_t*>(inputs.source.texels.data()),
                                inputs.source.texels.size() * sizeof(float)});
        const gpu::Buffer constants =
            gpu::upload_bytes(device_, std::as_bytes(std::span(inputs.constants)),
                              VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        const Rows words = upload(inputs.ray_words);
        const Rows rows = upload(inputs.map_rows);
        const auto sampled = [&](const gpu::Image& image) {
            return VkDescriptorImageInfo{sampler_, image.view(), gpu::kSampled.layout};
        };
        sets_.write(0,
                    {sampled(source), gpu::whole_buffer(constants), gpu::whole_buffer(words.buffer),
                     gpu::whole_buffer(rows.buffer), sampled(source), sampled(source),
                     sampled(words.texture), sampled(rows.texture), sampled(source)});

        gpu::Image target(device_, {gpu::kDepthFormat, size,
                                    VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
        VkPipeline pipeline = pipeline_for(fragment);
        gpu::submit_now(device_, [&](VkCommandBuffer commands) {
            target.overwrite(commands, gpu::kDepthTarget);
            const gpu::Rendering rendering(commands, size, {}, {target.view()});
            const VkRect2D scissor{{int32_t(part.x), int32_t(part.y)}, {part.width, part.height}};
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
            vkCmdSetScissor(commands, 0, 1, &scissor);
            vkCmdSetCullMode(commands, VK_CULL_MODE_NONE);
            vkCmdSetFrontFace(commands, VK_FRONT_FACE_CLOCKWISE);
            gpu::bind_set(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, sets_[0]);
            vkCmdDraw(commands, 3, 1, 0, 0);
        });
        return like(inputs.source, target.download(device_).data());
    }

    Depths dispatch(const std::string& compute, const ShaderInputs& inputs) override {
        const Rows words = upload(inputs.ray_words);
        const gpu::Buffer results(device_, inputs.source.texels.size() * sizeof(float),
                                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, gpu::Memory::Host);
        gpu::DescriptorSets sets(device_, std::vector(4, gpu::kStorageBuffer), 1);
        const auto read = gpu::whole_buffer(words.buffer);
        sets.write(0, {read, read, read, gpu::whole_buffer(results)});
        const auto layout = gpu::make_pipeline_layout(device_, {sets.layout()});
        const auto pipeline = gpu::make_compute_pipeline(device_, layout, compile(compute, "comp"));
        gpu::submit_now(device_, [&](VkCommandBuffer commands) {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
            gpu::bind_set(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, sets[0]);
            vkCmdDispatch(commands, 1, inputs.source.height, 1);
        });
        return like(inputs.source, results.mapped<float>().data());
    }

private:
    struct Rows {
        gpu::Buffer buffer;
        gpu::Image texture;
    };

    Rows upload(std::span<const std::byte> bytes) {
        const std::vector<std::byte> padded = whole_rows(bytes);
        Rows rows{gpu::upload_bytes(device_, padded, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
                  {device_,
                   {VK_FORMAT_R32G32B32A32_UINT,
                    {kDataTextureWidth, texture_height(padded)},
                    VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                        VK_IMAGE_USAGE_TRANSFER_DST_BIT}}};
        rows.texture.upload(device_,
                            {reinterpret_cast<const uint8_t*>(padded.data()), padded.size()});
        return rows;
    }

    std::vector<uint32_t> compile(const std::string& text, const std::string& stage) const {
        const std::string path = GNOMON_WORK_DIR "/shader." + stage;
        std::ofstream(path) << text;
        const std::string command = std::string(GNOMON_GLSLANG " --quiet -V ") +
                                    (language_ == Language::Hlsl ? "-D -e main '" : "'") + path +
                                    "' -o '" + path + ".spv'";
        if (std::system(command.c_str()) != 0) {
            throw std::runtime_error("cannot compile " + path);
        }
        std::ifstream file(path + ".spv", std::ios::binary);
        std::vector<uint32_t> code;
        for (uint32_t word = 0; file.read(reinterpret_cast<char*>(&word), sizeof word);) {
            code.push_back(word);
        }
        return code;
    }

    VkPipeline pipeline_for(const std::string& fragment) {
        if (!pipelines_.contains(fragment)) {
            pipelines_[fragment] = gpu::make_graphics_pipeline(
                device_, {.layout = layout_,
                          .vertex = compile(cover_in(language_), "vert"),
                          .fragment = compile(fragment, "frag"),
                          .depth = gpu::Depth::Write});
        }
        return pipelines_[fragment];
    }

    Language language_;
    gpu::Device device_;
    gpu::DescriptorSets sets_{
        device_,
        {gpu::kTexture, gpu::kUniformBuffer, gpu::kStorageBuffer, gpu::kStorageBuffer,
         gpu::kTexture, gpu::kTexture, gpu::kTexture, gpu::kTexture, gpu::kTexture},
        1};
    gpu::Owned<VkPipelineLayout> layout_ = gpu::make_pipeline_layout(device_, {sets_.layout()});
    gpu::Owned<VkSampler> sampler_ =
        gpu::make_sampler(device_, {.addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                    .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE});
    std::map<std::string, gpu::Owned<VkPipeline>> pipelines_;
};

}  // namespace

std::unique_ptr<Runner> make_vulkan_runner(Language language) {
    return std::make_unique<VulkanRunner>(language);
}

}  // namespace gnomon::test
