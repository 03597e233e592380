// The shader text that every engine shares: the library, and one call on top of it.
import { dataTextureWidth } from '../core/plan.js';
import { raysLibrary } from '../shaders/rays.js';

/** What the engine's shaders hold. Each costs compile time, so is left out until it is needed. */
export interface Variant {
  readonly antialiased: boolean;
  readonly soft: boolean;
  readonly translucent: boolean;
  /** The engine's own look-ups. */
  readonly maps: boolean;
  /** Under 16. */
  readonly key: number;
}

export function variantOf(
  antialiased: boolean,
  soft: boolean,
  translucent: boolean,
  maps: boolean,
): Variant {
  return {
    antialiased,
    soft,
    translucent,
    maps,
    key: +antialiased + 2 * +soft + 4 * +translucent + 8 * +maps,
  };
}

export type Language = 'essl300' | 'wgsl';

/** What a vertex shader's rounding may add to a position, for each unit of the terms it sums. */
export const rounding = '2.4e-7';

/**
 * The adapter declares the texture `gnomonWords`. Its shader calls gnomonReceive once, with what
 * GnomonFragment holds, and then gnomonLight for each light, in a loop so that it is compiled once.
 * `inside.w` is the receiver's tolerance, and `view` a GnomonProjection.
 */
export function sharedText(language: Language, variant: Variant): string {
  const { soft, antialiased, translucent } = variant;
  const edges = soft ? 'soft' : antialiased ? 'antialiased' : 'hard';
  const library = raysLibrary(language, { edges, translucent });
  const width = `${dataTextureWidth}u`;
  const look = (vec3: string): string =>
    translucent
      ? 'gnomon_transmittance(index, gnomonReceiver)'
      : `${vec3}(gnomon_visibility(index, gnomonReceiver))`;
  if (language === 'wgsl') {
    return /* wgsl */ `
fn gnomon_words(row: u32) -> vec4u {
  return textureLoad(gnomonWords, vec2u(row % ${width}, row / ${width}), 0);
}
${library}
var<private> gnomonReceiver: GnomonReceiver;
fn gnomonReceive(centre: vec3f, inside: vec4f, normal: vec3f, pixel: vec2f, view: mat4x4f, thin: bool) {
  gnomonReceiver = gnomon_raster_receiver(
    GnomonFragment(centre, dpdx(centre), dpdy(centre), inside.xyz, normal, pixel),
    GnomonProjection(view[0], view[1], view[2], view[3]));
  gnomonReceiver.tolerance = inside.w;
  gnomonReceiver.thin = thin;
}
fn gnomonLight(light: f32) -> vec3f {
  if (light < 0.0) { return vec3f(1.0); }
  let index = u32(light);
  return ${look('vec3f')};
}
`;
  }
  return /* glsl */ `
highp uvec4 gnomon_words(highp uint row) {
  return texelFetch(gnomonWords, ivec2(row % ${width}, row / ${width}), 0);
}
${library}
GnomonReceiver gnomonReceiver;
void gnomonReceive(highp vec3 centre, highp vec4 inside, highp vec3 normal, highp vec2 pixel, highp mat4 view, bool thin) {
  gnomonReceiver = gnomon_raster_receiver(
    GnomonFragment(centre, dFdx(centre), dFdy(centre), inside.xyz, normal, pixel),
    GnomonProjection(view[0], view[1], view[2], view[3]));
  gnomonReceiver.tolerance = inside.w;
  gnomonReceiver.thin = thin;
}
vec3 gnomonLight(float light) {
  if (light < 0.0) return vec3(1.0);
  uint index = uint(light);
  return ${look('vec3')};
}
`;
}
