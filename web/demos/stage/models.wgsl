// Draws a skinned model: into the G-buffer, or as a caster into the atlas.

struct Material {
  color: vec3f,
  roughness: f32,
  uv_scale: vec2f,
}

@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;
@group(1) @binding(0) var<storage> joint_matrices: array<mat4x4f>;
@group(1) @binding(1) var<uniform> material: Material;
@group(1) @binding(2) var color_texture: texture_2d<f32>;
@group(1) @binding(3) var color_sampler: sampler;

struct Vertex {
  @location(0) position: vec3f,
  @location(1) joints: vec4f,
  @location(2) weights: vec4f,
  @location(3) normal: vec3f,
  @location(4) uv: vec2f,
  @location(5) color: vec3f,
}

fn world_from_mesh(vertex: Vertex) -> mat4x4f {
  var sum = mat4x4f();
  for (var i = 0; i < 4; i++) {
    sum += joint_matrices[u32(vertex.joints[i])] * vertex.weights[i];
  }
  return sum;
}

@vertex
fn place_caster(vertex: Vertex) -> @builtin(position) vec4f {
  return clip_from_world * (world_from_mesh(vertex) * vec4f(vertex.position, 1));
}

struct Surface {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) color: vec3f,
}

@vertex
fn place_surface(vertex: Vertex) -> Surface {
  let m = world_from_mesh(vertex);
  let position = m * vec4f(vertex.position, 1);
  // The inverse transpose, but for its scale.
  let cofactors = mat3x3f(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz));
  return Surface(clip_from_world * position, position.xyz, cofactors * vertex.normal, vertex.uv, vertex.color);
}

// There is no position here: the lighting pass rebuilds it from depth.
struct GBuffer {
  @location(0) albedo_roughness: vec4f,
  @location(1) normal: vec4f,
  @location(2) facet_normal: vec4f,
}

@fragment
fn store_surface(surface: Surface) -> GBuffer {
  let texel = textureSample(color_texture, color_sampler, surface.uv * material.uv_scale);
  let facet = cross(normalize(dpdy(surface.position)), normalize(dpdx(surface.position)));
  return GBuffer(
    vec4f(material.color * surface.color * texel.rgb, material.roughness),
    vec4f(normalize(surface.normal), 0),
    vec4f(normalize(facet), 0));
}
