// Sorts a mesh's triangles into clusters that lie close together, for pages to cull.
#pragma once

#include "base/list.h"
#include "gnomon/vulkan.h"

namespace gnomon::vulkan {

// Writes the indices in their new order, in which each run of kClusterTriangles is a cluster.
// Returns each cluster's box: its least corner, then its greatest.
detail::List<float> make_clusters(const MeshData& data, std::span<uint32_t> indices);

}  // namespace gnomon::vulkan
