// A mesh's triangles come in clusters of 64 that lie close together, each with a box in the mesh's
// space. Eight clusters of a caster make a part, and 64 parts make a group.

uint triangles_in(CasterRecord caster, uint cluster) {
    return min(caster.index_count / 3u - cluster * kClusterTriangles, kClusterTriangles);
}

uint clusters_in(CasterRecord caster, uint first) {
    return min((caster.index_count / 3u + kClusterTriangles - 1u) / kClusterTriangles - first, kPartClusters);
}

uint vertex_of(CasterRecord caster, uint cluster, uint corner) {
    return Words(frame.arena).at[caster.first_index + cluster * 3u * kClusterTriangles + corner];
}

// Its least corner, then its greatest.
mat2x3 cluster_box(CasterRecord caster, uint cluster) {
    uint first = caster.clusters + 6u * cluster;
    return mat2x3(load3(Floats(frame.arena), first), load3(Floats(frame.arena), first + 3u));
}
