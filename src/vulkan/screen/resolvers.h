// The pipelines that make masks. Each holds the code of one kind of light and no more, which saves
// registers.
#pragma once

#include "vulkan/pipelines.h"

namespace gnomon::vulkan {

class Resolvers {
public:
    struct Ability {
        MethodSet methods = 0;
        FilterSet filters = 0;
        bool soft = false;
        bool translucent = false;

        bool covers(const Ability& need) const;
    };

    // Makes enough of them for any light that the options allow.
    Status create(const Pipelines& pipelines, const BackendOptions& options);
    // The least able that will do.
    const Pipeline& find(const Ability& need) const;
    bool empty() const { return resolvers_.empty(); }

private:
    struct Resolver {
        Ability ability;
        Pipeline pipeline;
    };

    detail::List<Resolver> resolvers_;  // the least able first
};

}  // namespace gnomon::vulkan
