// What three.js's users do to a scene. Each export is one test, given the kind of renderer.
import { addShadows } from 'gnomon-shadows/three';
import * as THREE from 'three';
import { SunLight } from 'three/addons/lights/SunLight.js';
import { MeshBasicNodeMaterial, TSL } from 'three/webgpu';

import {
  heldBytes,
  holds,
  near,
  nextTask,
  readCanvas,
  same,
  stopClock,
  uploadsOf,
  warningsOf,
} from './common.js';
import { draw, loadRectangleLights, makeRenderer, square, Yard } from './three_rig.js';

const size = 64;
const hard = { quality: 'hard' };
// Tests share these and leave their scenes on them, so that each program is compiled once.
const renderers = {};
const open = async (kind, options, build) =>
  Yard.open((renderers[kind] ??= await makeRenderer(kind, size, size)), options, build);

// Places on the floor, clear of the tiles that shade them.
const [A, B, C] = [
  [2, -2],
  [2, 0],
  [2, 2],
];

export async function followsObjects(kind) {
  const yard = await open(kind, hard, (yard) => yard.tile(...A));
  near('the first frame', await yard.look(A, B, C), [0, 1, 1]);
  const tile = yard.tile(...B);
  near('added', await yard.look(A, B, C), [0, 0, 1]);
  tile.position.z = 2;
  near('moved', await yard.look(B, C), [1, 0]);
  const group = new THREE.Group();
  yard.scene.add(group.add(tile));
  group.visible = false;
  near('its parent hidden', await yard.look(C), 1);
  group.visible = true;
  tile.castShadow = false;
  near('castShadow off', await yard.look(C), 1);
  tile.castShadow = true;
  tile.layers.set(3);
  near("out of the camera's layers", await yard.look(C), 1);
  yard.camera.layers.enable(3);
  near("in the camera's layers", await yard.look(C), 0);
  yard.sun.shadow.intensity = 0.25;
  near('shadow.intensity', await yard.look(C), 0.75);
  yard.sun.shadow.intensity = 1;
  tile.scale.x = 0;
  near('with no width', await yard.look(C), 1);
  tile.scale.x = -1;
  near('mirrored', await yard.look(C), 0);
  tile.removeFromParent().geometry.dispose();
  near('disposed', await yard.look(A, C), [0, 1]);
  same('what is left', [yard.shadows.report.casters, yard.shadows.report.triangles], [1, 2]);
  yard.floor.receiveShadow = false;
  near('receiveShadow off', await yard.look(A), 1);
}

export async function followsInstancesAndBatches(kind) {
  const yard = await open(kind, hard);
  const at = (z) => new THREE.Matrix4().makeTranslation(0, 0, z);
  const instanced = yard.add(new THREE.InstancedMesh(square(), yard.material, 2), ...B);
  instanced.setMatrixAt(0, at(-2));
  instanced.setMatrixAt(1, at(2));
  near('instances', await yard.look(A, B, C), [0, 1, 0]);
  same('their triangles', yard.shadows.report.triangles, 2);
  instanced.setMatrixAt(0, at(0));
  instanced.instanceMatrix.needsUpdate = true;
  instanced.count = 1;
  near('fewer, and moved', await yard.look(A, B, C), [1, 0, 1]);
  instanced.removeFromParent();

  const batch = yard.add(new THREE.BatchedMesh(4, 100, 100, yard.material), ...B);
  const first = batch.addGeometry(square());
  const second = batch.addGeometry(square(2).translate(0, 0, 2));
  const ids = [first, second, first].map((geometry) => batch.addInstance(geometry));
  batch.setMatrixAt(ids[2], at(-2));
  near('a batch', await yard.look(A, B, C), [0, 0, 0]);
  batch.setVisibleAt(ids[0], false);
  batch.deleteInstance(ids[2]);
  near('hidden and deleted', await yard.look(A, B, C), [1, 1, 0]);
  batch.setGeometryAt(second, square(2).translate(0, 0, -2));
  near('its geometry replaced', await yard.look(A, B, C), [0, 1, 1]);
}

export async function followsDeformation(kind) {
  const yard = await open(kind, hard);
  const geometry = square();
  const four = (...values) => [values, values, values, values].flat();
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(four(1, 0, 0, 0), 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(four(1, 0, 0, 0), 4));
  geometry.morphAttributes.position = [new THREE.Float32BufferAttribute(four(0, 0, 2), 3)];
  geometry.morphTargetsRelative = true;
  const skinned = yard.add(new THREE.SkinnedMesh(geometry, yard.material), ...A);
  const bones = [new THREE.Bone(), new THREE.Bone()];
  skinned.add(...bones).updateMatrixWorld();
  skinned.bind(new THREE.Skeleton(bones));
  near('at rest', await yard.look(A, B, C), [0, 1, 1]);
  bones[1].position.z = 2;
  near('skinned', await yard.look(A, B, C), [1, 0, 1]);
  skinned.morphTargetInfluences[0] = 1;
  near('morphed too', await yard.look(A, B, C), [1, 1, 0]);
  skinned.removeFromParent();

  const morphed = yard.tile(...A, yard.material, geometry);
  morphed.morphTargetInfluences[0] = 1;
  near('morphed', await yard.look(A, B), [1, 0]);
  morphed.morphTargetInfluences[0] = 0;
  near('back at rest', await yard.look(A, B), [0, 1]);
  morphed.removeFromParent();

  const edited = yard.tile(...A).geometry;
  await yard.look();
  for (const expected of [
    [1, 0, 1],
    [1, 1, 0],
  ]) {
    edited.translate(0, 0, 2);
    near('edited', await yard.look(A, B, C), expected);
  }
  // The first triangle holds the corner of least x and z.
  const halves = [
    [1.75, 1.75],
    [2.25, 2.25],
  ];
  edited.setDrawRange(0, 3);
  near('a draw range', await yard.look(...halves), [0, 1]);
  edited.index.array.copyWithin(0, 3);
  edited.index.needsUpdate = true;
  near('edited indices', await yard.look(...halves), [1, 0]);
}

export async function followsMaterials(kind) {
  const yard = await open(kind, hard);
  const canvas = new OffscreenCanvas(2, 2);
  canvas.getContext('2d').fillRect(0, 0, 2, 1);
  const map = Object.assign(new THREE.CanvasTexture(canvas), { magFilter: THREE.NearestFilter });
  const leaf = yard.tile(...B, new THREE.MeshBasicMaterial({ map, alphaTest: 0.5 }));
  const halves = [
    [2, -0.25],
    [2, 0.25],
  ];
  near('a cut-out', await yard.look(...halves), [0, 1]);
  map.wrapT = THREE.RepeatWrapping;
  map.offset.y = 0.5;
  near('its texture moved', await yard.look(...halves), [1, 0]);
  canvas.getContext('2d').fillRect(0, 0, 2, 2);
  map.needsUpdate = true;
  near('its texture painted', await yard.look(...halves), [0, 0]);
  // The page cannot read this one as bytes, so the GPU does, as it would a compressed one.
  const floats = new THREE.DataTexture(
    new Uint16Array([0, 0, 0, 0, 0, 0x3c00, 0, 0]),
    1,
    2,
    THREE.RGBAFormat,
    THREE.HalfFloatType,
  );
  floats.needsUpdate = true;
  leaf.material = new THREE.MeshBasicMaterial({ alphaMap: floats, alphaTest: 0.5 });
  await yard.shadows.ready();
  near('an alphaMap', await yard.look(...halves), [0, 1]);

  yard.tile(...A, new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.25 }));
  const glass = new THREE.MeshPhysicalMaterial({
    transmission: 1,
    color: new THREE.Color(1, 0.5, 0),
  });
  // The sun sees it, and the camera need not compile it.
  yard.tile(...C, glass).layers.set(1);
  yard.sun.shadow.camera.layers.enable(1);
  near('blended and tinted', await yard.colors(A, C), [
    [0.75, 0.75, 0.75],
    [1, 0.5, 0],
  ]);

  leaf.geometry.addGroup(0, 3, 0);
  leaf.geometry.addGroup(3, 3, 1);
  leaf.material = [new THREE.MeshBasicMaterial({ visible: false }), yard.material];
  near('a material for each group', await yard.look([1.75, -0.25], [2.25, 0.25]), [1, 0]);
}

export async function shadesStockMaterials(kind) {
  const yard = await open(kind, hard, (yard) => yard.tile(...B));
  for (const name of ['MeshPhongMaterial', 'MeshToonMaterial', 'MeshPhysicalMaterial']) {
    yard.floor.material = new THREE[name]();
    const [lit, dark] = await yard.look(A, B);
    holds(`${name} is shaded`, lit > 0.5 && dark === 0);
  }
  yard.floor.material = new THREE.ShadowMaterial({ color: 0xffffff, blending: THREE.NoBlending });
  const picture = await draw(yard.renderer, yard.scene, yard.camera);
  near(
    "ShadowMaterial's alpha",
    [16, 32].map((row) => picture[4 * (row * size + 48) + 3]),
    [0, 1],
  );
}

export async function shadesEveryLight(kind) {
  const yard = await open(kind, { quality: 'antialiased' }, (yard) => {
    loadRectangleLights(yard.renderer);
    yard.floor.material = new THREE.MeshStandardMaterial();
    yard.tile(...B);
    // Each has a colour and a shadow of its own. The first casts none, and shifts the engine's order.
    const idle = new THREE.PointLight(0, 0);
    const point = new THREE.PointLight(0xff0000, 40);
    const spot = new THREE.SpotLight(0x00ff00, 40, 0, 1.3);
    const panel = new THREE.RectAreaLight(0x0000ff, 400, 0.2, 0.2);
    point.position.set(0, 2, 2);
    spot.position.set(0, 2, -2);
    panel.position.set(2, 2, 0);
    panel.lookAt(0, 0, 0);
    for (const light of [point, spot, panel]) light.castShadow = true;
    yard.sun.intensity = 0;
    yard.scene.add(idle, panel, spot, point);
  });
  const lit = async (...points) =>
    (await yard.colors(...points)).map((color) => color.map((value) => +(value > 0.01)));
  same('each light', await lit([0, -2], [0, 2], [-2, 0]), [
    [0, 1, 1],
    [1, 0, 1],
    [1, 1, 0],
  ]);
}

export async function givesLightsASize(kind) {
  const yard = await open(kind, { quality: 'antialiased' }, (yard) => yard.tile(...B));
  const across = [0.3, 0.45, 0.55, 0.7, 1].map((z) => [2, z]);
  near('with no size', await yard.look(...across), [0, 0, 1, 1, 1]);
  yard.shadows.lightSize = (light) => (light === yard.sun ? 0.2 : 0);
  // The share of a disc past a line, for a penumbra of tan(0.1) x the ray's length each way.
  const share = (z) => {
    const t = Math.max(-1, Math.min(1, (z - 0.5) / (Math.tan(0.1) * Math.sqrt(5))));
    return 0.5 + (t * Math.sqrt(1 - t * t) + Math.asin(t)) / Math.PI;
  };
  const centres = across.map(([, z]) => (Math.floor(z * 8) + 0.5) / 8);
  near('a penumbra', await yard.look(...across), centres.map(share), 0.08);
  yard.shadows.quality = 'hard';
  near('hard again', await yard.look(...across), [0, 0, 1, 1, 1]);
}

export async function drawsFromSeveralCameras(kind) {
  const renderer = await makeRenderer(kind, size, size, { antialias: true });
  const yard = await Yard.open(renderer, hard, (yard) => yard.tile(...B));
  const flat = new THREE.OrthographicCamera(-4, 4, 4, -4, 1, 2000);
  flat.quaternion.copy(yard.camera.quaternion);
  flat.position.set(4, 1000, 0);
  renderer.setScissorTest(true);
  [yard.camera, flat].forEach((camera, i) => {
    renderer.setViewport(32 * i, 16, 32, 32);
    renderer.setScissor(32 * i, 16, 32, 32);
    renderer.autoClear = i === 0;
    renderer.render(yard.scene, camera);
  });
  const picture = readCanvas(renderer.domElement);
  const green = ([x, y]) => picture[4 * (y * size + x) + 1] / 255;
  near(
    'two viewports, under MSAA',
    [
      [24, 32],
      [24, 24],
      [40, 32],
      [40, 24],
    ].map(green),
    [0, 1, 0, 1],
  );

  // As a mirror does, from within the frame.
  renderer.setScissorTest(false);
  renderer.autoClear = true;
  const target = new THREE.RenderTarget(size, size, { samples: 4 });
  const screen = yard.tile(0, 2, new THREE.MeshBasicMaterial({ map: target.texture }));
  screen.castShadow = false;
  screen.scale.setScalar(2);
  screen.renderOrder = -1;
  screen.position.y = 0.01;
  screen.onBeforeRender = () => {
    const before = renderer.getRenderTarget();
    screen.visible = false;
    renderer.setRenderTarget(target);
    renderer.render(yard.scene, flat);
    renderer.setRenderTarget(before);
    screen.visible = true;
  };
  near('a view within a view', await yard.look(A, B, [-2.5, 2], [-2.5, 2.5]), [1, 0, 0, 1], 0.3);
  yard.close();
  renderer.dispose();
}

/** A tile that its own vertex shader takes from A to C. */
function addMover(yard) {
  const mover = yard.tile(...A);
  if (yard.renderer.isWebGLRenderer) {
    mover.customDepthMaterial = new THREE.MeshDepthMaterial();
    mover.customDepthMaterial.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace(
        '#include <begin_vertex>',
        '$& \ntransformed.z += 4.0;',
      );
    };
  } else {
    mover.material = new MeshBasicNodeMaterial({ side: THREE.DoubleSide });
    mover.material.positionNode = TSL.positionLocal.add(TSL.vec3(0, 0, 4));
  }
  return mover;
}

/** Its map then covers z from 1 up, so B's shadow can come only from rays. */
function narrowMap({ sun }) {
  sun.shadow.camera.left = 1;
}

export async function multipliesWithTheEnginesMap(kind) {
  const yard = await open(kind, hard, narrowMap);
  yard.tile(...B);
  await yard.look();
  same('a map, with no mover', yard.sun.shadow.map, null);
  const mover = addMover(yard);
  mover.frustumCulled = false;
  near('both', await yard.look(A, B, C), [1, 0, 0]);
  same(
    'the casters of each',
    [yard.shadows.report.casters, yard.shadows.report.mapCasters],
    [1, 1],
  );
  mover.removeFromParent();
  near('the mover gone', await yard.look(A, B, C), [1, 0, 1]);
}

export async function holdsTheFrameRate(kind) {
  const yard = await open(kind, {}, (yard) => {
    narrowMap(yard);
    yard.tile(...B);
    yard.tile(...C);
  });
  const { report } = yard.shadows;
  const clock = stopClock();
  let costs = { antialiased: 16, hard: 16, maps: 16 };
  /** The levels that these frames pass through. */
  const play = (frames, moving = true) => {
    const levels = [];
    for (let i = 0; i < frames; i++) {
      if (moving) yard.camera.position.y = 40 + 1e-3 * (i % 7) + 1e-4 * Math.random();
      yard.renderer.setScissor(0, 0, 1, 1);
      yard.renderer.setScissorTest(true);
      yard.renderer.render(yard.scene, yard.camera);
      clock.ms += costs[report.level];
      if (levels.at(-1) !== report.level) levels.push(report.level);
    }
    yard.renderer.setScissorTest(false);
    return levels;
  };
  try {
    yard.sun.shadow.mapSize.set(64, 64);
    same('a fast device', play(30), ['antialiased']);
    costs = { antialiased: 200, hard: 80, maps: 16 };
    same('a slow device', play(40), ['antialiased', 'hard', 'maps']);
    yard.camera.position.y = 40.01;
    near("the engine's own map", await yard.look(B, C), [1, 0]);
    same('at rest', play(30, false), ['maps', 'antialiased']);
    near('at full quality', await yard.look(B, C), [0, 0]);
    same('moving again', play(20), ['maps']);
    same('one trial, which fails', play(600), ['maps', 'hard', 'maps']);
    costs = { antialiased: 16, hard: 16, maps: 16 };
    same('once the load has passed', play(600), ['maps', 'hard', 'antialiased']);
    yard.shadows.quality = 'hard';
    costs.hard = 500;
    same('a stated quality', play(20), ['hard']);
  } finally {
    clock.restore();
  }
  yard.close();
}

export async function uploadsNothingWhenStill(kind) {
  let tile;
  const yard = await open(kind, hard, (yard) => (tile = yard.tile(...B)));
  await yard.look();
  const still = await uploadsOf(async () => {
    for (let i = 0; i < 5; i++) {
      yard.camera.position.x += 0.1;
      await yard.look();
    }
  });
  same('the uploads, as the camera moves', [still, yard.shadows.report.bytesUploaded], [0, 0]);
  tile.position.z = 1;
  holds('a move is uploaded', (await uploadsOf(() => yard.look())) > 0);
}

export async function restoresTheEngine(kind) {
  const renderer = await makeRenderer(kind, size, size);
  renderer.shadowMap.enabled = true;
  const yard = new Yard(renderer);
  narrowMap(yard);
  yard.tile(...B);
  yard.tile(...C);
  near("the engine's own", await yard.look(B, C), [1, 0]);
  const keys = () =>
    [renderer, renderer.shadowMap, yard.floor.material, yard.sun].map((object) =>
      Object.getOwnPropertyNames(object).sort(),
    );
  const before = [keys(), renderer.render];
  await addShadows(renderer, yard.scene, hard);
  const shadows = await addShadows(renderer, yard.scene, hard);
  near('ours, added twice', await yard.look(B, C), [0, 0]);
  shadows.dispose();
  shadows.dispose();
  near("the engine's again", await yard.look(B, C), [1, 0]);
  same('the properties', keys(), before[0]);
  holds('render is its own again', renderer.render === before[1]);
  renderer.dispose();
}

export async function keepsMemoryFlat(kind) {
  const yard = await open(kind, hard);
  yard.renderer.setScissor(0, 0, 1, 1);
  yard.renderer.setScissorTest(true);
  // Seen by the sun alone, so that what is measured is ours.
  yard.sun.shadow.camera.layers.enable(1);
  const rounds = async (count) => {
    for (let i = 0; i < count; i++) {
      const map = new THREE.DataTexture(new Uint8Array(4 * 32 * 32).fill(i), 32, 32);
      const tile = yard.tile(
        ...B,
        new THREE.MeshBasicMaterial({ map, alphaTest: 0.5 }),
        square(8 + (i % 5)),
      );
      tile.layers.set(1);
      yard.renderer.render(yard.scene, yard.camera);
      same('the casters', yard.shadows.report.casters, 1);
      for (const part of [tile.removeFromParent().geometry, tile.material, map]) part.dispose();
      if (i % 50 === 0) await yard.look();
    }
    return { held: await heldBytes(), gpu: yard.shadows.report.gpuBytes };
  };
  // The first rounds grow the heap with compiled code.
  const early = await rounds(1000);
  const middle = await rounds(1000);
  const late = await rounds(1000);
  same("the rays' texture", late.gpu, early.gpu);
  // A leak shows in both thousands. A heap that grows by one step shows in one.
  const growth = Math.min(middle.held - early.held, late.held - middle.held);
  // The heap wanders by 220 KB. One round's texture alone is 4 KB.
  holds(`memory is flat (it grew by ${growth})`, growth < 300_000);
  yard.renderer.setScissorTest(false);
}

export async function leavesWhatItCannotTraceToTheMap(kind) {
  const yard = await open(kind, hard);
  yard.tile(...B);
  const broken = yard.tile(...C, yard.material, square(2));
  broken.geometry.computeBoundingSphere();
  broken.geometry.attributes.position.array[0] = NaN;
  const lost = yard.tile(...A);
  lost.position.x = NaN;
  let seen;
  const warnings = await warningsOf(async () => {
    await yard.look();
    seen = await yard.look(A, B, [2.25, 2.25]);
  });
  near('the shadows', seen, [1, 0, 0]);
  holds(
    `it says why, once: ${warnings}`,
    warnings.length === 1 && /engine's shadow maps.*NaN/.test(warnings[0]),
  );
}

// ---- WebGLRenderer alone ----

export async function keepsOnBeforeCompile(kind) {
  const tint = { value: 0.5 };
  const hook = (shader) => {
    shader.uniforms.tint = tint;
    shader.fragmentShader = `uniform float tint;\n${shader.fragmentShader}`
      .replace('#include <lights_fragment_begin>', THREE.ShaderChunk.lights_fragment_begin)
      .replace('#include <color_fragment>', 'diffuseColor.g *= tint;');
  };
  const yard = await open(kind, hard, (yard) => {
    yard.tile(...B);
    yard.floor.material.onBeforeCompile = hook;
  });
  yard.renderer.compile(yard.scene, yard.camera);
  near('set before', await yard.look(A, B), [0.5, 0]);
  tint.value = 0.25;
  near('its uniform', await yard.look(A, B), [0.25, 0]);
  const { material } = yard.floor;
  holds('it reads back as it was set', material.onBeforeCompile === hook);
  material.onBeforeCompile = (shader) => {
    hook(shader);
    shader.fragmentShader = shader.fragmentShader.replace('*= tint', '*= 3.0 * tint');
  };
  material.needsUpdate = true;
  near('set after', await yard.look(A, B), [0.75, 0]);

  const other = new Yard(yard.renderer);
  other.floor.material = material;
  narrowMap(other);
  other.tile(...B);
  near('shared with a scene that has the maps', await other.look(A, B), [0.75, 0.75]);
  near('and back', await yard.look(A, B), [0.75, 0]);
}

/** The listing of docs/engines.md. */
export async function shadesShaderMaterial(kind, listing) {
  const yard = await open(kind, hard, (yard) => yard.tile(...B));
  yard.floor.material = new Function('THREE', `${listing}; return material;`)(THREE);
  near('its mask', await yard.look(A, B), [1, 0]);
  yard.floor.material = yard.floor.material.clone();
  near('a clone', await yard.look(A, B), [1, 0]);
}

export async function shadesSunLight(kind) {
  const yard = await open(kind, hard, (yard) => {
    yard.tile(...B);
    const sun = new SunLight(0xffffff, yard.sun.intensity);
    sun.position.copy(yard.sun.position);
    sun.castShadow = true;
    yard.scene.remove(yard.sun).add(sun);
  });
  near('its shadow', await yard.look(A, B), [1, 0]);
}

export async function survivesALostContext(kind) {
  const renderer = await makeRenderer(kind, size, size);
  const yard = await Yard.open(renderer, hard, (yard) => yard.tile(...B));
  await yard.look();
  const canvas = renderer.domElement;
  const lost = new Promise((resolve) => canvas.addEventListener('webglcontextlost', resolve));
  const restored = new Promise((resolve) =>
    canvas.addEventListener('webglcontextrestored', resolve),
  );
  renderer.forceContextLoss();
  renderer.render(yard.scene, yard.camera);
  await lost;
  yard.tile(...C);
  renderer.render(yard.scene, yard.camera);
  await nextTask();
  renderer.forceContextRestore();
  await restored;
  near('afterwards', await yard.look(A, B, C), [1, 0, 0]);
  yard.close();
  renderer.dispose();
}

export async function reportsAChangedEngine(kind) {
  const chunks = THREE.ShaderChunk;
  const before = { ...chunks };
  for (const name of Object.keys(chunks))
    chunks[name] = chunks[name].replaceAll('getShadow(', 'readShadow(');
  try {
    let yard;
    const warnings = await warningsOf(async () => {
      yard = await Yard.open(await makeRenderer(kind, size, size), hard, (yard) => yard.tile(...B));
    });
    holds(
      `it names the versions: ${warnings}`,
      warnings.length === 1 && warnings[0].includes(`r${THREE.REVISION}`),
    );
    same(
      'the report',
      [yard.shadows.report.level, yard.shadows.report.problem],
      ['maps', warnings[0]],
    );
    near("the engine's shadows", await yard.look(A, B), [1, 0]);
    yard.renderer.dispose();
  } finally {
    Object.assign(chunks, before);
  }
}

export async function redrawsAViewAtRest(kind) {
  const yard = await open(kind, {}, (yard) => yard.tile(...B));
  const { report } = yard.shadows;
  const clock = stopClock();
  const levels = [];
  try {
    for (let i = 0; i < 20; i++) {
      yard.camera.position.y += 0.01;
      yard.renderer.render(yard.scene, yard.camera);
      clock.ms += 300;
      await Promise.resolve();
    }
    same('while it moved', report.level, 'maps');
    yard.scene.onAfterRender = () => levels.push(report.level);
    for (let i = 0; i < 20; i++) await new Promise(requestAnimationFrame);
  } finally {
    clock.restore();
  }
  same('the frames after the page stopped drawing', levels, ['antialiased']);
  yard.close();
}

export async function preparesLargeMeshesInTheBackground(kind) {
  const yard = await open(kind, hard, (yard) => yard.tile(...C));
  yard.sun.shadow.camera.layers.enable(1);
  yard.tile(...B, yard.material, square(150)).layers.set(1);
  await yard.look();
  same('pending', yard.shadows.report.pending, 1);
  await yard.shadows.ready();
  near('once ready, in a larger texture', await yard.look(A, B, C), [1, 0, 0]);
  yard.tile(...A, yard.material, square(150)).layers.set(1);
  await yard.look();
  // With one still on its way.
  yard.close();
  await nextTask();
}

export async function refusesMisuse(kind) {
  const yard = await open(kind, hard);
  const { renderer, scene } = yard;
  const refusal = (...parameters) =>
    addShadows(...parameters).then(
      () => '',
      ({ message }) => message,
    );
  holds(
    'the order is explained',
    /renderer, and then a scene/.test(await refusal(scene, renderer)),
  );
  holds(
    'the qualities are listed',
    /'antialiased'.*'high'/.test(await refusal(renderer, scene, { quality: 'high' })),
  );
  holds('a size is checked', /lightSize/.test(await refusal(renderer, scene, { lightSize: -1 })));
}
