// The functions through which the receiver library reads the host's resources.
#pragma once

#include "gnomon/shaders.h"

namespace gnomon::shaders {

inline bool holds_method(const ReceiverOptions& options, Method method) {
    return (options.methods & method_bit(method)) != 0;
}

// In the translator's subset, each with a comment.
std::string accessor_prototypes(Language language, const ReceiverOptions& options);

// Their resources and bodies in `language`, for Accessors::Buffer or Accessors::Texture.
std::string ready_made_accessors(Language language, const ReceiverOptions& options);

}  // namespace gnomon::shaders
