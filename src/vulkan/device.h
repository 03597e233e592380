// The host's device: its functions, its allocator, and owners for what is made with them.
#pragma once

#include <utility>

#include "base/list.h"
#include "vulkan/offer.h"

// Returns a failed Status from the calling function.
#define GNOMON_TRY(expression)                           \
    do {                                                 \
        if (const Status tried = (expression); !tried) { \
            return tried;                                \
        }                                                \
    } while (false)

// clang-format off
#define GNOMON_DEVICE_FUNCTIONS(X) \
    X(AllocateDescriptorSets) X(AllocateMemory) X(BindBufferMemory) X(BindImageMemory) \
    X(CmdBeginRendering) X(CmdBindDescriptorSets) X(CmdBindIndexBuffer) X(CmdBindPipeline) \
    X(CmdClearAttachments) X(CmdCopyBuffer) X(CmdCopyImage) X(CmdDispatch) \
    X(CmdDispatchIndirect) X(CmdDraw) X(CmdDrawIndirect) \
    X(CmdDrawIndexedIndirectCount) X(CmdEndRendering) X(CmdFillBuffer) X(CmdPipelineBarrier2) \
    X(CmdPushConstants) X(CmdResetQueryPool) X(CmdSetCullMode) X(CmdSetFrontFace) X(CmdSetScissor) \
    X(CmdSetViewport) X(CmdUpdateBuffer) X(CmdWriteTimestamp2) X(CreateBuffer) X(CreateComputePipelines) \
    X(CreateDescriptorPool) X(CreateDescriptorSetLayout) X(CreateGraphicsPipelines) X(CreateImage) \
    X(CreateImageView) X(CreatePipelineLayout) X(CreateQueryPool) X(CreateSampler) \
    X(CreateShaderModule) X(DestroyBuffer) X(DestroyDescriptorPool) X(DestroyDescriptorSetLayout) \
    X(DestroyImage) X(DestroyImageView) X(DestroyPipeline) X(DestroyPipelineLayout) \
    X(DestroyQueryPool) X(DestroySampler) X(DestroyShaderModule) X(FreeMemory) \
    X(GetBufferDeviceAddress) X(GetBufferMemoryRequirements) X(GetImageMemoryRequirements) \
    X(GetQueryPoolResults) X(MapMemory) X(UpdateDescriptorSets)
// clang-format on

namespace gnomon::vulkan {

Status to_status(VkResult result);

template <class T>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, T, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, T handle, Destroy destroy)
        : device_(device), handle_(handle), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) {
            destroy_(device_, handle_, nullptr);
        }
    }

    T get() const { return handle_; }

private:
    VkDevice device_ = VK_NULL_HANDLE;
    T handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

class Device;

// What a piece of memory is counted under.
enum class Account : uint8_t {
    Budget,  // PlannerOptions::memory_budget
    Meshes,  // it grows with the host's meshes and casters, and so cannot be held to a budget
};

constexpr uint32_t kMostFramesInFlight = 8;
template <class T>
using PerFrame = std::array<T, kMostFramesInFlight>;  // by Device::slot

// Frees an allocation, through the device that made it.
struct MemoryReleaser {
    Device* device;
    Allocation allocation;
    VkDeviceSize size;
    Account account;

    void operator()(void* /*unused*/) const;
};
using Memory = std::unique_ptr<void, MemoryReleaser>;

struct Buffer {
    Memory memory;
    Owned<VkBuffer> handle;
    VkDeviceSize size = 0;
    VkDeviceAddress address = 0;
    std::byte* mapped = nullptr;
};

struct ImageShape {
    VkFormat format = VK_FORMAT_UNDEFINED;
    uint32_t width = 1;
    uint32_t height = 1;
    uint32_t layers = 0;  // 0 for an image that is no array
};

struct Image {
    Memory memory;
    Owned<VkImage> handle;
    Owned<VkImageView> view;
    Owned<VkImageView> grey_view;  // of layers of one channel, read as all four
    ImageShape shape;
};

enum class Residence : uint8_t { Gpu, Upload, Readback };

struct Access {
    VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
    VkAccessFlags2 access = VK_ACCESS_2_NONE;
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;
};

constexpr VkPipelineStageFlags2 kAnyShader =
    VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT | VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
constexpr VkAccessFlags2 kReadWrite = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;
constexpr Access kTransfer{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                           VK_ACCESS_2_TRANSFER_READ_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT};
constexpr Access kCompute{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                          VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_WRITE_BIT};
constexpr Access kEverything{kAnyShader | kTransfer.stages, kReadWrite};
constexpr Access kSampled{kAnyShader, VK_ACCESS_2_SHADER_READ_BIT,
                          VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};

class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    Status open(const BackendOptions& backend_options);

    // Calls a vkCreate function, and gives the result to its owner.
    template <class Info, class T, class Create>
    Status create(Create function, typename Owned<T>::Destroy destroy, const Info& info,
                  Owned<T>& owner) const {
        T made = VK_NULL_HANDLE;
        GNOMON_TRY(to_status(function(options.device, &info, nullptr, &made)));
        owner = {options.device, made, destroy};
        return {};
    }

    // These replace what is there only on success, and free it once no frame can be using it.
    Status create_buffer(VkDeviceSize size, Residence residence, Buffer& buffer,
                         Account account = Account::Budget);
    Status create_image(const ImageShape& shape, VkImageUsageFlags usage, Image& image);
    // Grows a buffer whose contents need not be kept.
    Status reserve(VkDeviceSize size, Buffer& buffer, Account account = Account::Budget);
    void retire(Buffer&& buffer);
    void zero(VkCommandBuffer commands, const Buffer& buffer,
              VkDeviceSize size = VK_WHOLE_SIZE) const;

    // Frames count from 0, and only those committed count.
    uint64_t frame() const { return frame_; }
    uint32_t slot() const { return static_cast<uint32_t>(frame_ % options.frames_in_flight); }
    void end_frame() { ++frame_; }
    void free_retired(uint64_t frames_finished);

    void barrier(VkCommandBuffer commands, const Access& from, const Access& to) const;
    void barrier(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect,
                 const Access& from, const Access& to) const;
    void begin_label(VkCommandBuffer commands, const char* name) const;
    void end_label(VkCommandBuffer commands) const;

    BackendOptions options;
    Offer offer;
    std::array<VkDeviceSize, 2> memory_bytes{};  // by Account
#define GNOMON_DECLARE(name) PFN_vk##name name = nullptr;
    GNOMON_DEVICE_FUNCTIONS(GNOMON_DECLARE)
#undef GNOMON_DECLARE

private:
    friend MemoryReleaser;
    struct Retired {
        uint64_t frame;
        Buffer buffer;
        Image image;
    };

    std::optional<uint32_t> memory_type(const VkMemoryRequirements& requirements,
                                        VkMemoryPropertyFlags properties) const;
    Status allocate(const VkMemoryRequirements& requirements, Residence residence, Account account,
                    Memory& memory);
    VkResult allocate_directly(const VkMemoryRequirements& requirements,
                               VkMemoryPropertyFlags properties, Allocation& allocation) const;

    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label_ = nullptr;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label_ = nullptr;
    uint64_t frame_ = 0;
    detail::List<Retired> retired_;
};

}  // namespace gnomon::vulkan
