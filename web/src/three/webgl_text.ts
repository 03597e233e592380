// Edits the shaders of WebGLRenderer's lit materials, after their own onBeforeCompile has.
import { ShaderChunk, ShaderLib } from 'three';

import { rounding } from '../engine/shader.js';

/** The lights that one shader traces, in this order. All rectangles count, casting or not. */
export const lightTypes = ['point', 'spot', 'sun', 'directional', 'rect'] as const;
export type LightCounts = Record<(typeof lightTypes)[number], number>;

export interface Sources {
  vertexShader: string;
  fragmentShader: string;
}

const vertexAnchor = '#include <shadowmap_vertex>';
const lookUp = /\bget(?:Point|Sun)?Shadow\(\s*(point|spot|sun|directional)ShadowMap(\[[^\]]+\])/g;
const rectangle = /\bRE_Direct_RectArea\(\s*rectAreaLight,/g;
const traceAnchors = [/IncidentLight directLight;/, /float getShadowMask\(\)\s*{/];

export function readsShadows({ vertexShader, fragmentShader }: Sources): boolean {
  return vertexShader.includes(vertexAnchor) && resolved(fragmentShader).search(lookUp) >= 0;
}

/** What this release's own materials lack of the text that `patch` relies on. */
export function missingText(): string | null {
  for (const name of ['physical', 'lambert', 'phong', 'toon', 'shadow']) {
    const { vertexShader = '', fragmentShader = '' } = ShaderLib[name] ?? {};
    const text = resolved(fragmentShader);
    const found = Array.from(text.matchAll(lookUp), (match) => match[1]);
    const lacks = (what: string): string => `${what} in the ${name} shader`;
    if (!vertexShader.includes(vertexAnchor)) return lacks(vertexAnchor);
    for (const type of ['point', 'spot', 'directional']) {
      if (!found.includes(type)) return lacks(`the look-up of a ${type} light's shadow`);
    }
    if (text.includes('sunShadowMap') && !found.includes('sun')) return lacks("the sun's look-up");
    if (!traceAnchors.some((anchor) => anchor.test(text)))
      return lacks('the start of the lighting');
    if (name === 'physical' && text.search(rectangle) < 0) return lacks('RE_Direct_RectArea');
  }
  return null;
}

export function patch(sources: Sources, counts: LightCounts, shared: string, maps: boolean): void {
  sources.vertexShader = patchVertex(sources.vertexShader);
  sources.fragmentShader =
    declarations(counts, shared) + patchFragment(sources.fragmentShader, maps);
}

function varyings(direction: 'in' | 'out'): string {
  return /* glsl */ `
${direction} highp vec3 vGnomonCentre;
centroid ${direction} highp vec4 vGnomonInside;
centroid ${direction} highp vec3 vGnomonNormal;
`;
}

function patchVertex(text: string): string {
  const before = resolved(text.slice(0, text.indexOf(vertexAnchor)));
  // View space is the most exact, since three.js multiplies model by view in doubles.
  let position = '(viewMatrix * worldPosition).xyz';
  if (/\bvec4 mvPosition\b/.test(before)) position = 'mvPosition.xyz';
  if (/\bvViewPosition\s*=\s*-/.test(before)) position = '-vViewPosition';
  const outputs = /* glsl */ `${vertexAnchor}
{
  highp vec3 gnomonSeen = ${position};
  vGnomonCentre = (gnomonFromView * vec4(gnomonSeen, 1.0)).xyz;
  highp float gnomonTerms = length(gnomonSeen) + length(modelViewMatrix[3].xyz);
  #ifdef USE_SKINNING
    gnomonTerms += length(modelMatrix[3].xyz);
  #endif
  vGnomonInside = vec4(vGnomonCentre, ${rounding} * gnomonTerms);
  vGnomonNormal = vec3(0.0);
  #if defined(HAS_NORMAL) && !defined(FLAT_SHADED) && ${+/\bvec3 transformedNormal\b/.test(before)}
    vGnomonNormal = mat3(gnomonFromView) * normalize(transformedNormal);
  #endif
}
`;
  return `uniform highp mat4 gnomonFromView;${varyings('out')}${text.replace(vertexAnchor, outputs)}`;
}

function declarations(counts: LightCounts, shared: string): string {
  let total = 0;
  let slots = '';
  for (const type of lightTypes) {
    // An array, since three.js unrolls a loop by rewriting each `[ i ]`.
    const own = Array.from({ length: counts[type] }, () => total++);
    if (own.length) slots += `const int gnomon_${type}[${own.length}] = int[](${own.join()});\n`;
  }
  return /* glsl */ `
uniform highp usampler2D gnomonWords;
uniform highp mat4 gnomonView;
uniform highp float gnomonLights[${total}];
uniform int gnomonLightCount;
uniform bool gnomonMaps;
${varyings('in')}${shared}${slots}
vec3 gnomonLit[${total}];
void gnomonTrace(bool receives) {
  #ifdef DOUBLE_SIDED
    const bool thin = true;
  #else
    const bool thin = false;
  #endif
  gnomonReceive(vGnomonCentre, vGnomonInside, vGnomonNormal, gl_FragCoord.xy, gnomonView, thin);
  for (int slot = 0; slot < ${total}; slot++) gnomonLit[slot] = vec3(1.0);
  // The count is a uniform, so that no compiler unrolls the walk.
  for (int slot = 0; receives && slot < gnomonLightCount; slot++) {
    gnomonLit[slot] = gnomonLight(gnomonLights[slot]);
  }
}
`;
}

function patchFragment(source: string, maps: boolean): string {
  let text = resolved(source);
  for (const match of Array.from(text.matchAll(lookUp)).reverse()) {
    const end = closingBracket(text, match.index);
    const lit = `gnomonLit[gnomon_${match[1]}${match[2]}]`;
    const mapped = maps ? `(gnomonMaps ? ${text.slice(match.index, end)} : 1.0)` : '1.0';
    const line = text.slice(text.lastIndexOf('\n', match.index), match.index);
    const rest = text.slice(end);
    // A light's colour takes the tint of what it passed through; a mask takes its luminance.
    text =
      text.slice(0, match.index) +
      (/^\s*directLight\.color \*=/.test(line)
        ? mapped + rest.replace(';', `; directLight.color *= ${lit};`)
        : `(${mapped} * dot(${lit}, vec3(0.2126, 0.7152, 0.0722)))${rest}`);
  }
  text = text.replace(rectangle, 'rectAreaLight.color *= gnomonLit[gnomon_rect[ i ]]; $&');
  const anchors = traceAnchors.filter((anchor) => anchor.test(text));
  for (const anchor of anchors) text = text.replace(anchor, '$&\ngnomonTrace(receiveShadow);\n');
  return anchors.length > 0
    ? text
    : text.replace(/void\s+main\s*\(\s*\)\s*{/, '$&\ngnomonTrace(true);\n');
}

/** The place after the bracket that closes the first one from `start`. */
function closingBracket(text: string, start: number): number {
  let at = text.indexOf('(', start) + 1;
  for (let depth = 1; depth > 0 && at < text.length; at++) {
    if (text[at] === '(') depth++;
    if (text[at] === ')') depth--;
  }
  return at;
}

function resolved(text: string): string {
  const chunks: Record<string, string | undefined> = ShaderChunk;
  return text.replace(/^[ \t]*#include +<([\w./]+)>/gm, (line, name: string) => {
    const chunk = chunks[name];
    return chunk === undefined ? line : resolved(chunk);
  });
}
