// Edits the shaders of Babylon.js's lit materials, once their includes are in and before their
// conditionals are resolved. Each function gives null where the text lacks what it relies on.
import { type Language, rounding } from '../engine/shader.js';

/**
 * What differs between Babylon.js's two languages. Each loop starts at a zero that the compiler
 * cannot see, so that it does not unroll the walk.
 */
const dialects = {
  essl300: {
    main: /void\s+main\s*\(/,
    declare: (type: string, name: string) => `${type} ${name}`,
    type: (name: string) => name,
    uniform: (name: string) => name,
    input: (name: string) => name,
    output: (name: string) => name,
    pixel: 'gl_FragCoord.xy',
    select: (condition: string, yes: string, no: string) => `(${condition} ? ${yes} : ${no})`,
    varyings: `varying highp vec3 vGnomonCentre;
centroid varying highp vec4 vGnomonInside;
centroid varying highp vec3 vGnomonNormal;
uniform highp vec4 gnomonOrigin;
`,
    resources: (slots: number[]) => `uniform highp usampler2D gnomonWords;
uniform highp mat4 gnomonView;
${slots.map((slot) => `uniform float gnomonLight${slot};`).join('\n')}
`,
    loop: (slots: number[]) => `float gnomonLights[${slots.length}];
vec3 gnomonLit[${slots.length}];
${slots.map((slot, i) => `gnomonLights[${i}] = gnomonLight${slot};`).join('\n')}
for (int gnomonSlot = int(min(gnomonOrigin.w, 0.0)); gnomonSlot < ${slots.length}; gnomonSlot++) {
gnomonLit[gnomonSlot] = gnomonLight(gnomonLights[gnomonSlot]);
}
`,
  },
  wgsl: {
    main: /@(?:vertex|fragment)\b/,
    declare: (_: string, name: string) => `var ${name}`,
    type: (name: string) => `${name}f`,
    uniform: (name: string) => `uniforms.${name}`,
    input: (name: string) => `fragmentInputs.${name}`,
    output: (name: string) => `vertexOutputs.${name}`,
    pixel: 'fragmentInputs.position.xy',
    select: (condition: string, yes: string, no: string) => `select(${no}, ${yes}, ${condition})`,
    varyings: `varying vGnomonCentre: vec3f;
perspective centroid varying vGnomonInside: vec4f;
perspective centroid varying vGnomonNormal: vec3f;
uniform gnomonOrigin: vec4f;
`,
    resources: (slots: number[]) => `var gnomonWords: texture_2d<u32>;
uniform gnomonView: mat4x4f;
${slots.map((slot) => `uniform gnomonLight${slot}: f32;`).join('\n')}
`,
    loop: (slots: number[]) => `var gnomonLights: array<f32, ${slots.length}>;
var gnomonLit: array<vec3f, ${slots.length}>;
${slots.map((slot, i) => `gnomonLights[${i}] = uniforms.gnomonLight${slot};`).join('\n')}
for (var gnomonSlot = i32(min(uniforms.gnomonOrigin.w, 0.0)); gnomonSlot < ${slots.length}; gnomonSlot++) {
gnomonLit[gnomonSlot] = gnomonLight(gnomonLights[gnomonSlot]);
}
`,
  },
};

/** Of the include shadowsVertex. It names the variable that holds the world position. */
const vertexAnchor =
  /#ifdef SHADOWS\s+#if defined\(SHADOWCSM\d+\)\s+(?:#.*\s+)?(?:vertexOutputs\.)?vPositionFromCamera\d+\s*=\s*[\w.]+\s*\*\s*([\w.]+)/;
const lightingStart = /\baggShadow\s*(?::\s*f32\s*)?=[^]*?(?=#ifdef LIGHT\d+\s)/;
/** Of the include lightFragment: from a light's look-up to where its shadow is first used. */
const shadowEnd = /#ifdef SHADOW(\d+)\s(?:(?!#ifdef LIGHT\d)[^])*?(?=aggShadow\s*\+=\s*shadow;)/g;
/** OpenPBRMaterial has lighting code of its own. */
const openPbrColor = /\blightColor(\d+)(?:\s*:\s*vec4f)?\s*=\s*light\1\.vLightDiffuse/g;

export function patchVertex(text: string, language: Language): string | null {
  const d = dialects[language];
  const anchor = vertexAnchor.exec(text);
  if (!anchor || !d.main.test(text)) return null;
  const world = anchor[1];
  const before = text.slice(0, anchor.index);
  const origin = `${d.uniform('gnomonOrigin')}.xyz`;
  const local = /finalWorld\s*\*\s*vec4f?\(([\w.]+),\s*1\.0?\)/.exec(before)?.[1];
  // Far from zero a world position is coarse. Taking the origin from the translation first keeps
  // it exact, unless the material has since moved the vertex.
  const exact = `${d.declare('vec3', 'gnomonPivot')} = finalWorld[3].xyz - ${origin};
${d.declare('vec3', 'gnomonArm')} = (finalWorld * ${d.type('vec4')}(${local}, 0.0)).xyz;
if (distance(gnomonPivot + gnomonArm, gnomonPosition) <= ${rounding} * gnomonTerms) {
gnomonPosition = gnomonPivot + gnomonArm;
#if NUM_BONE_INFLUENCERS == 0
gnomonTerms = length(gnomonPivot) + length(gnomonArm);
#endif
}`;
  const outputs = `{
${d.declare('vec3', 'gnomonPosition')} = ${world}.xyz - ${origin};
${d.declare('float', 'gnomonTerms')} = length(${world}.xyz) + length(gnomonPosition);
${local ? exact : ''}
${d.output('vGnomonCentre')} = gnomonPosition;
${d.output('vGnomonInside')} = ${d.type('vec4')}(gnomonPosition, ${rounding} * gnomonTerms);
${d.output('vGnomonNormal')} = ${d.type('vec3')}(0.0);
#ifdef NORMAL
${/\bvNormalW\s*=/.test(before) ? `${d.output('vGnomonNormal')} = ${d.output('vNormalW')};` : ''}
#endif
}
`;
  return (before + outputs + text.slice(anchor.index)).replace(d.main, `\n${d.varyings}$&`);
}

/** `slots` are the numbers of the lights to trace. */
export function patchFragment(source: string, language: Language, slots: number[]): string | null {
  const d = dialects[language];
  const found = new Set<number>();
  const lit = (slot: string): string | null => {
    found.add(Number(slot));
    return slots.includes(Number(slot)) ? `gnomonLit[${slots.indexOf(Number(slot))}]` : null;
  };
  const text = source
    .replace(shadowEnd, (match, slot: string) => {
      const share = lit(slot);
      return share ? match + shade(language, slot, share) : match;
    })
    .replace(openPbrColor, (match, slot: string) => {
      const share = lit(slot);
      return share ? `${match} * ${d.type('vec4')}(${share}, 1.0)` : match;
    });
  if (found.size === 0 || !lightingStart.test(text) || !d.main.test(text)) return null;

  // A node material has only its shading normal.
  const normal =
    /\bvNormalW\b/.test(text) || !/\bnormalW\b/.test(text) ? d.input('vGnomonNormal') : 'normalW';
  const receive = (thin: boolean): string =>
    `gnomonReceive(${d.input('vGnomonCentre')}, ${d.input('vGnomonInside')}, ${normal}, ${d.pixel}, ${d.uniform('gnomonView')}, ${thin});`;
  const trace = `
#ifdef TWOSIDEDLIGHTING
${receive(true)}
#else
${receive(false)}
#endif
${d.loop(slots)}`;
  return text
    .replace(lightingStart, `$&${trace}`)
    .replace(d.main, `\n${d.varyings}${d.resources(slots)}$&`);
}

/** The library goes in last, out of the way of the engine's own preprocessor. */
export function addLibrary(text: string, language: Language, shared: string): string {
  return text.replace(dialects[language].main, (main) => `\n${shared}\n${main}`);
}

/** The engine's `shadow` is one number, so it takes the luminance, and the light takes the hue. */
function shade(language: Language, slot: string, share: string): string {
  const d = dialects[language];
  return `{
#ifdef SHADOWONLY
#ifdef SHADOW${slot}
globalShadow -= shadow;
#else
#ifndef SHADOWINUSE
#define SHADOWINUSE
#endif
shadowLightCount += 1.0;
#endif
#endif
${d.declare('float', 'gnomonGrey')} = dot(${share}, ${d.type('vec3')}(0.2126, 0.7152, 0.0722));
shadow = ${d.select(`${d.uniform('gnomonOrigin')}.w > 0.0`, 'shadow', '1.0')} * gnomonGrey;
#ifdef SHADOWONLY
globalShadow += shadow;
#else
info.diffuse *= ${share} / max(gnomonGrey, 1e-4);
#ifdef SPECULARTERM
info.specular *= ${share} / max(gnomonGrey, 1e-4);
#endif
#endif
}
`;
}
