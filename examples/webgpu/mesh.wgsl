// Poses and places a vertex. Every pass uses it, so all agree on where a surface is.
struct Light {
    position: vec3f,
    range: f32,
    direction: vec3f,
    cone_angle: f32,
    colour: vec3f,
    kind: u32,
}

struct Object {
    model: mat4x4f,
    colour: vec3f,
    motion: u32,
    mesh: u32,
    image_lit: u32,
}

struct World {
    joints: array<mat4x4f, 2>,
    eyes: array<vec4f, 2>,
    lights: array<Light, 3>,
    time: f32,
    show_visibility: u32,
    objects: array<Object>,
}

struct View {
    clip_from_world: mat4x4f,
    camera: u32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) object: u32,
}

const kSkinned = 2u;
const kDisplaced = 3u;

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> world: World;

@vertex
fn place(@location(0) position_and_weight: vec4f, @location(1) normal: vec3f,
         @builtin(instance_index) object: u32) -> Surface {
    var rest = position_and_weight.xyz;
    let weight = position_and_weight.w;
    var model = world.objects[object].model;
    if (world.objects[object].motion == kSkinned) {
        model *= (1.0 - weight) * world.joints[0] + weight * world.joints[1];
    } else if (world.objects[object].motion == kDisplaced) {
        rest.z += weight * sin(4.0 * rest.x - 5.0 * world.time);
    }
    let position = model * vec4f(rest, 1.0);
    return Surface(view.clip_from_world * position, position.xyz, (model * vec4f(normal, 0.0)).xyz, object);
}
