// The deferred lighting pass. gnomon's text comes before this, and takes group 1.

struct Spot {
  position: vec3f,
  range: f32,
  direction: vec3f,
  cos_outer: f32,
  color: vec3f,
  cos_inner: f32,
}

struct Frame {
  world_from_view: mat4x4f,
  tangents: vec2f,  // of half the field of view, across and up
  near_plane: f32,
  view: f32,
  spots: array<Spot, 8>,  // each at its gnomon light's index
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var albedo_roughness: texture_2d<f32>;
@group(0) @binding(2) var normals: texture_2d<f32>;
@group(0) @binding(3) var facet_normals: texture_2d<f32>;
@group(0) @binding(4) var depths: texture_2d<f32>;
@group(0) @binding(5) var shown_atlas: texture_2d<f32>;

// In the order of `views` in settings.ts.
const POSITION = 1;
const NORMAL = 2;
const ALBEDO = 3;
const SPECULAR = 4;
const VISIBILITY = 5;
const ATLAS = 6;

const PI = 3.14159265;
const AMBIENT = vec3f(0.050, 0.056, 0.080);
const NIGHT = vec3f(0.008, 0.010, 0.016);
const EXPOSURE = 0.75;

@vertex
fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(i % 2, i / 2)) * 4 - 1, 0, 1);
}

// GGX with Smith's correlated masking, for a dielectric.
fn specular(normal: vec3f, to_eye: vec3f, to_light: vec3f, roughness: f32) -> f32 {
  let between = normalize(to_eye + to_light);
  let a2 = pow(roughness, 4);
  let nh = dot(normal, between);
  let nl = dot(normal, to_light);
  let nv = max(dot(normal, to_eye), 1e-4);
  let d = nh * nh * (a2 - 1) + 1;
  let masking = 0.5 / (nl * sqrt(mix(nv * nv, 1, a2)) + nv * sqrt(mix(nl * nl, 1, a2)));
  let fresnel = mix(0.04, 1, pow(saturate(1 - dot(to_eye, between)), 5));
  return a2 / (PI * d * d) * masking * fresnel;
}

struct Lighting {
  diffuse: vec3f,
  specular: vec3f,
  visibility: vec3f,  // of the first three lights, one in each channel, and so on round
}

fn light(receiver: GnomonReceiver, to_eye: vec3f, roughness: f32) -> Lighting {
  var sum = Lighting(AMBIENT * (0.7 + 0.3 * receiver.smooth_normal.y), vec3f(0), vec3f(1));
  for (var i = 0u; i < 8; i++) {
    let spot = frame.spots[i];
    let distance = length(spot.position - receiver.position);
    let to_light = (spot.position - receiver.position) / distance;
    let facing = dot(receiver.smooth_normal, to_light);
    let cone = saturate((dot(-to_light, spot.direction) - spot.cos_outer) / (spot.cos_inner - spot.cos_outer));
    let falloff = saturate(1 - pow(distance / spot.range, 4)) / (distance * distance);
    if (facing <= 0 || cone * falloff <= 0) {
      continue;
    }
    let visibility = gnomon_visibility(i, receiver);
    let arriving = spot.color * (cone * cone * falloff * facing * visibility);
    sum.diffuse += arriving / PI;
    sum.specular += arriving * specular(receiver.smooth_normal, to_eye, to_light, roughness);
    sum.visibility[i % 3] *= visibility;
  }
  return sum;
}

fn srgb(linear: vec3f) -> vec3f {
  return select(1.055 * pow(linear, vec3f(1 / 2.4)) - 0.055, 12.92 * linear, linear < vec3f(0.0031308));
}

// Narkowicz's fit of the ACES curve.
fn tone_mapped(radiance: vec3f) -> vec3f {
  let x = EXPOSURE * radiance;
  return srgb(saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)));
}

fn atlas_picture(pixel: vec2f, size: vec2f) -> vec3f {
  let texels = vec2f(textureDimensions(shown_atlas));
  let texel = (pixel - size / 2) * max(texels.x / size.x, texels.y / size.y) + texels / 2;
  if (any(texel < vec2f(0)) || any(texel >= texels)) {
    return vec3f(0.08, 0.09, 0.12);
  }
  return vec3f(pow(textureLoad(shown_atlas, vec2u(texel), 0).x, 0.2));
}

fn color_at(pixel: vec2f) -> vec3f {
  let view = i32(frame.view);
  let size = vec2f(textureDimensions(depths));
  if (view == ATLAS) {
    return atlas_picture(pixel, size);
  }
  let texel = vec2u(pixel);
  let depth = textureLoad(depths, texel, 0).x;
  if (depth == 0) {
    return select(tone_mapped(NIGHT), vec3f(1), view == VISIBILITY);
  }
  let in_view = vec3f((2 * pixel / size - 1) * vec2f(1, -1) * frame.tangents, -1) * frame.near_plane / depth;
  let position = (frame.world_from_view * vec4f(in_view, 1)).xyz;
  let material = textureLoad(albedo_roughness, texel, 0);
  let normal = normalize(textureLoad(normals, texel, 0).xyz);

  var receiver = gnomon_receiver(position, normalize(textureLoad(facet_normals, texel, 0).xyz), pixel, 0);
  receiver.smooth_normal = normal;
  let lit = light(receiver, normalize(frame.world_from_view[3].xyz - position), material.a);

  switch (view) {
    case POSITION: { return fract(position * 0.5 + 0.25); }
    case NORMAL: { return normal * 0.5 + 0.5; }
    case ALBEDO: { return srgb(material.rgb); }
    case SPECULAR: { return tone_mapped(8 * lit.specular); }
    case VISIBILITY: { return lit.visibility; }
    default: {
      // The floor fades into the night before its edge.
      let haze = smoothstep(9, 19, length(position.xz));
      return tone_mapped(mix(material.rgb * lit.diffuse + lit.specular, NIGHT, haze));
    }
  }
}

@fragment
fn shade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  return vec4f(color_at(pixel.xy), 1);
}
