// The GPU's copy of the rows that rays read, kept up to date from each plan's uploads.
#pragma once

#include "vulkan/uploads.h"

namespace gnomon::vulkan {

class WordBuffer {
public:
    explicit WordBuffer(Device& device) : device_(device) {}

    // One buffer serves every frame in flight: the queue runs them in order, and update's barriers
    // put these writes after the last frame's reads. A plan that is abandoned is sent again by the
    // next, `resized` and all.
    Status prepare(const Plan& plan, Uploads& uploads) {
        if (plan.resized && plan.buffer_size != buffer_.size) {
            GNOMON_TRY(
                device_.create_buffer(plan.buffer_size, Residence::Gpu, buffer_, Account::Meshes));
        }
        for (const Upload& upload : plan.uploads) {
            uploads.add(buffer_, upload.offset, upload.bytes);
        }
        return {};
    }

    const Buffer& buffer() const { return buffer_; }

private:
    Device& device_;
    Buffer buffer_;
};

}  // namespace gnomon::vulkan
