// A glTF scene's nodes, posed by a looping clip of translations and rotations.
import type { Animation, Node, Scene } from '@gltf-transform/core';
import { type Mat4, mat4, quat, vec3 } from 'wgpu-matrix';

interface Bone {
  parent: Bone | undefined;
  translation: Float32Array<ArrayBuffer>;
  rotation: Float32Array<ArrayBuffer>;
  world: Mat4;
}

interface Track {
  times: number[];
  keys: Float32Array[];
  stepped: boolean;
  target: Float32Array<ArrayBuffer>;
}

function sample({ times, keys, stepped, target }: Track, seconds: number): void {
  let next = 1;
  while (next < times.length - 1 && times[next] <= seconds) ++next;
  const share = stepped ? 0 : (seconds - times[next - 1]) / (times[next] - times[next - 1]);
  if (target.length === 4) quat.slerp(keys[next - 1], keys[next], share, target);
  else vec3.lerp(keys[next - 1], keys[next], share, target);
}

export class Rig {
  /** Parents come before their children. */
  readonly #bones = new Map<Node, Bone>();
  readonly #tracks: Track[];
  readonly #duration: number;

  constructor(scene: Scene, clip: Animation) {
    scene.traverse((node) => {
      this.#bones.set(node, {
        parent: this.#bones.get(node.getParentNode()!),
        translation: new Float32Array(node.getTranslation()),
        rotation: new Float32Array(node.getRotation()),
        world: mat4.identity(),
      });
    });
    this.#tracks = clip.listChannels().map((channel) => {
      const sampler = channel.getSampler()!;
      const bone = this.#bones.get(channel.getTargetNode()!)!;
      const times = [...sampler.getInput()!.getArray()!];
      return {
        times,
        keys: times.map((_, i) => new Float32Array(sampler.getOutput()!.getElement(i, []))),
        stepped: sampler.getInterpolation() === 'STEP',
        target: channel.getTargetPath() === 'rotation' ? bone.rotation : bone.translation,
      };
    });
    this.#duration = Math.max(...this.#tracks.map(({ times }) => times[times.length - 1]));
  }

  /** `pose` keeps it up to date. */
  worldOf(node: Node): Mat4 {
    return this.#bones.get(node)!.world;
  }

  pose(seconds: number): void {
    for (const track of this.#tracks) sample(track, seconds % this.#duration);
    for (const { parent, translation, rotation, world } of this.#bones.values()) {
      mat4.setTranslation(mat4.fromQuat(rotation, world), translation, world);
      if (parent) mat4.multiply(parent.world, world, world);
    }
  }
}
