// Puts the rays into the lighting of node materials. It works on the lights' common node, and not
// on each light's shadow node, so that one loop serves them all and the lights stay as they were.
import type { Light, Object3D } from 'three';
import {
  DoubleSide,
  type ExternalTexture,
  LightsNode,
  type Matrix4,
  type Node,
  type NodeBuilder,
  type Renderer,
  TSL,
  Vector3,
} from 'three/webgpu';

import type { Session } from '../engine/session.js';
import { type Language, rounding } from '../engine/shader.js';
import type { CastingLight } from './follower.js';

/** What the shaders read. The adapter keeps it current. */
export interface Inputs {
  words: ExternalTexture;
  view: Matrix4;
  readonly language: Language;
}

interface LightNode {
  light?: CastingLight;
  shadowNode?: Node<'float'> | null;
}

interface Builder extends NodeBuilder {
  isFlatShading(): boolean;
}

type Direct = (builder: Builder, node: LightNode, data: { lightColor: Node<'vec3'> }) => void;

/** The methods of LightsNode that we wrap. */
interface Lighting {
  customCacheKey(): number;
  getLights(): CastingLight[];
  setupLights(builder: Builder, nodes: LightNode[]): void;
  setupDirectLight: Direct;
  setupDirectRectAreaLight: Direct;
}

export function missingHook(lighting: object): string | null {
  const names = [
    'customCacheKey',
    'getLights',
    'setupLights',
    'setupDirectLight',
    'setupDirectRectAreaLight',
  ];
  const name = names.find((name) => typeof Reflect.get(lighting, name) !== 'function');
  return name ? `LightsNode.${name}` : null;
}

const isCastingRectangle = (light: CastingLight): boolean => light.castShadow && !light.shadow;

/** Runs `run` with these lights not casting: three.js would look for a `shadow` that they lack. */
function withoutCasting<T>(lights: CastingLight[], run: () => T): T {
  for (const light of lights) light.castShadow = false;
  try {
    return run();
  } finally {
    for (const light of lights) light.castShadow = true;
  }
}

export function hookLights(
  renderer: Renderer,
  scene: Object3D,
  session: Session<Light>,
  inputs: Inputs,
): void {
  const { hooks } = session;
  const lighting = LightsNode.prototype as unknown as Lighting;
  const tracer = new Tracer(session, inputs);
  // For the shader that is being set up, if it is one of ours.
  let lit: Map<Light, Node<'vec3'>> | null = null;

  hooks.wrap(
    lighting,
    'customCacheKey',
    (inner) =>
      function (this: Lighting) {
        if (!this.getLights().some(isCastingRectangle)) return inner.call(this);
        const rectangles = this.getLights().filter(isCastingRectangle);
        return withoutCasting(rectangles, () =>
          rectangles.reduce(
            (key, light) => (key * 31 + light.id + 1) >>> 0,
            inner.call(this) >>> 0,
          ),
        );
      },
  );

  hooks.wrap(
    lighting,
    'setupLights',
    (inner) =>
      function (this: Lighting, builder, nodes) {
        if (builder.renderer !== renderer || builder.scene !== scene)
          return inner.call(this, builder, nodes);
        const { object } = builder;
        const { receiveShadow } = object;
        const casting = nodes.flatMap(({ light }) => (light?.castShadow ? [light] : []));
        const receives =
          receiveShadow && renderer.shadowMap.enabled && casting.length > 0 && 'isMesh' in object;
        const before = lit;
        lit = receives ? tracer.trace(builder, casting) : null;
        // With this off, three.js leaves its own look-ups out, and so draws no maps.
        object.receiveShadow &&= session.variant.maps;
        try {
          withoutCasting(casting.filter(isCastingRectangle), () =>
            inner.call(this, builder, nodes),
          );
        } finally {
          object.receiveShadow = receiveShadow;
          lit = before;
        }
      },
  );

  const shade = (inner: Direct): Direct =>
    function (this: Lighting, builder, node, data) {
      const share = node.light && lit?.get(node.light);
      if (!share) return inner.call(this, builder, node, data);
      // ShadowMaterial reads the shadow from the light's node.
      const grey = TSL.dot(share, TSL.vec3(0.2126, 0.7152, 0.0722));
      const shadowNode = session.variant.maps && node.shadowNode ? grey.mul(node.shadowNode) : grey;
      const shaded = Object.create(node, { shadowNode: { value: shadowNode } }) as LightNode;
      inner.call(this, builder, shaded, { ...data, lightColor: data.lightColor.mul(share) });
    };
  hooks.wrap(lighting, 'setupDirectLight', shade);
  hooks.wrap(lighting, 'setupDirectRectAreaLight', shade);
}

// gnomonBegin hands the loop its first index, since three.js drops a call whose result is unused.
const signatures = {
  wgsl: {
    receive: `fn gnomonBegin(centre: vec3f, inside: vec4f, normal: vec3f, pixel: vec2f, view: mat4x4f, thin: bool, first: i32) -> i32 {
      gnomonReceive(centre, inside, normal, pixel, view, thin);
      return first;
    }`,
    light: 'fn gnomonShare(light: f32) -> vec3f { return gnomonLight(light); }',
  },
  essl300: {
    receive: `int gnomonBegin(vec3 centre, vec4 inside, vec3 normal, vec2 pixel, mat4 view, bool thin, int first) {
      gnomonReceive(centre, inside, normal, pixel, view, thin);
      return first;
    }`,
    light: 'vec3 gnomonShare(float light) { return gnomonLight(light); }',
  },
};

/** An array that a loop can index. */
function variable<Type>(nodes: Node<Type>[]): { element(index: Node | number): Node<Type> } {
  return TSL.array(nodes as unknown as Node<'float'>[]).toVar() as never;
}

class Tracer {
  private readonly words;
  private readonly view;
  private readonly origin;
  /** A uniform, so that no compiler unrolls the walk. */
  private readonly zero = TSL.uniform(0, 'int').setGroup(TSL.renderGroup);
  private readonly indices = new WeakMap<Light, Node<'float'>>();

  constructor(
    private readonly session: Session<Light>,
    private readonly inputs: Inputs,
  ) {
    const { renderGroup, texture, uniform } = TSL;
    const origin = new Vector3();
    this.words = texture(inputs.words).setName('gnomonWords');
    this.view = uniform(inputs.view)
      .setGroup(renderGroup)
      .onRenderUpdate(() => {
        this.words.value = inputs.words;
        return inputs.view;
      });
    this.origin = uniform(origin)
      .setGroup(renderGroup)
      .onRenderUpdate(() => origin.fromArray(session.origin));
  }

  /** Adds the tracing of these lights to the shader, and gives what reaches the surface of each. */
  trace(builder: Builder, lights: Light[]): Map<Light, Node<'vec3'>> {
    const { bool, code, glslFn, Loop, screenCoordinate, vec3, wgslFn } = TSL;
    const { language } = this.inputs;
    this.words.value = this.inputs.words;
    const library = code(this.session.text(language), [this.words]);
    const native = language === 'wgsl' ? wgslFn : glslFn;
    const receive = native(signatures[language].receive, [library]);
    const share = native(signatures[language].light, [library]);

    const { centre, inside, normal } = this.varyings(builder);
    const thin = bool(builder.material?.side === DoubleSide);
    const start = (
      receive(
        centre,
        inside,
        normal,
        screenCoordinate.xy,
        this.view,
        thin,
        this.zero,
      ) as Node<'int'>
    ).toVar();
    const indices = variable(lights.map((light) => this.indexOf(light)));
    const shares = variable<'vec3'>(lights.map(() => vec3(1)));
    Loop({ start, end: lights.length }, ({ i }) => {
      shares.element(i).assign(share(indices.element(i)));
    });
    return new Map(lights.map((light, i) => [light, shares.element(i)]));
  }

  private indexOf(light: Light): Node<'float'> {
    let index = this.indices.get(light);
    if (!index) {
      index = TSL.uniform(-1)
        .setGroup(TSL.renderGroup)
        .onRenderUpdate(() => this.session.indexOf(light));
      this.indices.set(light, index);
    }
    return index;
  }

  private varyings(builder: Builder): Record<'centre' | 'inside' | 'normal', Node> {
    const {
      float,
      modelNormalMatrix,
      modelWorldMatrix,
      normalLocal,
      positionLocal,
      varying,
      vec3,
      vec4,
    } = TSL;
    // The origin comes off the translation first, which keeps a far object's vertices exact.
    const translation = modelWorldMatrix.mul(vec4(0, 0, 0, 1)).xyz;
    const pivot = translation.sub(this.origin);
    const arm = modelWorldMatrix.mul(vec4(positionLocal, 0)).xyz;
    const position = pivot.add(arm);
    let terms = pivot.length().add(arm.length());
    if ('isSkinnedMesh' in builder.object) terms = terms.add(translation.length());
    const smooth = !builder.isFlatShading() && builder.geometry?.hasAttribute('normal');
    const centroid = (node: Node): Node =>
      varying(node).setInterpolation('perspective', 'centroid');
    return {
      centre: varying(position),
      inside: centroid(vec4(position, terms.mul(float(Number(rounding))))),
      normal: smooth ? centroid(modelNormalMatrix.mul(normalLocal).normalize()) : vec3(0),
    };
  }
}
