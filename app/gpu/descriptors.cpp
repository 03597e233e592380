#include "gpu/descriptors.h"

namespace gnomon::gpu {

DescriptorSets::DescriptorSets(const Device& device, std::vector<VkDescriptorType> bindings,
                               size_t count)
    : device_(device), bindings_(std::move(bindings)), sets_(count) {
    const auto set_count = static_cast<uint32_t>(count);
    std::vector<VkDescriptorSetLayoutBinding> slots;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const VkDescriptorType type : bindings_) {
        slots.push_back({static_cast<uint32_t>(slots.size()), type, 1, kShaderStages});
        sizes.push_back({type, set_count});
    }
    const VkDescriptorSetLayoutCreateInfo layout{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = static_cast<uint32_t>(slots.size()),
        .pBindings = slots.data()};
    layout_ = {device, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout, layout,
               "create a descriptor set layout"};
    if (count == 0) return;

    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = set_count,
                                          .poolSizeCount = static_cast<uint32_t>(sizes.size()),
                                          .pPoolSizes = sizes.data()};
    pool_ = {device, vkCreateDescriptorPool, vkDestroyDescriptorPool, pool,
             "create a descriptor pool"};
    const std::vector<VkDescriptorSetLayout> layouts(count, layout_);
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pool_,
                                           .descriptorSetCount = set_count,
                                           .pSetLayouts = layouts.data()};
    check(vkAllocateDescriptorSets(device, &info, sets_.data()), "allocate descriptor sets");
}

void DescriptorSets::write(size_t set, const std::vector<Descriptor>& descriptors) const {
    for (uint32_t binding = 0; binding < bindings_.size(); ++binding) {
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = sets_[set],
                                         .dstBinding = binding,
                                         .descriptorCount = 1,
                                         .descriptorType = bindings_[binding],
                                         .pImageInfo = &descriptors.at(binding).image,
                                         .pBufferInfo = &descriptors.at(binding).buffer};
        vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }
}

}  // namespace gnomon::gpu
