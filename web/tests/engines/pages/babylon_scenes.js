// What Babylon.js's users do to a scene. Each export is one test, given the kind of engine.
import '@babylonjs/core/Animations/animatable.js';
import '@babylonjs/core/Loading/loadingScreen.js';
import '@babylonjs/loaders/glTF/2.0/glTFLoader.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/EXT_mesh_gpu_instancing.js';
import '@babylonjs/loaders/glTF/2.0/Extensions/KHR_lights_punctual.js';

import { Bone } from '@babylonjs/core/Bones/bone.js';
import { Skeleton } from '@babylonjs/core/Bones/skeleton.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { RectAreaLight } from '@babylonjs/core/Lights/rectAreaLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import { AppendSceneAsync } from '@babylonjs/core/Loading/sceneLoader.js';
import { BackgroundMaterial } from '@babylonjs/core/Materials/Background/backgroundMaterial.js';
import { LightBlock } from '@babylonjs/core/Materials/Node/Blocks/Dual/lightBlock.js';
import { FragmentOutputBlock } from '@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.js';
import { InputBlock } from '@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.js';
import { TransformBlock } from '@babylonjs/core/Materials/Node/Blocks/transformBlock.js';
import { NodeMaterial } from '@babylonjs/core/Materials/Node/nodeMaterial.js';
import { OpenPBRMaterial } from '@babylonjs/core/Materials/PBR/openpbrMaterial.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { ShadowDepthWrapper } from '@babylonjs/core/Materials/shadowDepthWrapper.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { MorphTarget } from '@babylonjs/core/Morph/morphTarget.js';
import { MorphTargetManager } from '@babylonjs/core/Morph/morphTargetManager.js';
import { Scene } from '@babylonjs/core/scene.js';
import { addShadows } from 'gnomon-shadows/babylon';

import { draw, makeEngine, render, Yard } from './babylon_rig.js';
import {
  flipRows,
  heldBytes,
  holds,
  maskOf,
  near,
  nextTask,
  same,
  stopClock,
  uploadsOf,
  warningsOf,
} from './common.js';

const size = 64;
const hard = { quality: 'hard' };
const engines = {};
let yard;

async function open(kind, options, build) {
  yard?.scene.dispose();
  return (yard = await Yard.open(
    (engines[kind] ??= await makeEngine(kind, size, size)),
    options,
    build,
  ));
}

// Places on the floor, clear of the tiles that shade them.
const [A, B, C] = [
  [2, -2],
  [2, 0],
  [2, 2],
];

export async function followsObjects(kind) {
  await open(kind, hard, (yard) => yard.tile(...A));
  near('the first frame', yard.look(A, B, C), [0, 1, 1]);
  const tile = yard.tile(...B);
  near('added', yard.look(A, B, C), [0, 0, 1]);
  tile.position.z = 2;
  near('moved', yard.look(B, C), [1, 0]);
  tile.parent = new TransformNode('parent');
  tile.parent.setEnabled(false);
  near('its parent disabled', yard.look(C), 1);
  tile.parent.setEnabled(true);
  yard.generator.removeShadowCaster(tile);
  near('off the list', yard.look(C), 1);
  yard.generator.addShadowCaster(tile);
  yard.generator.darkness = 0.75;
  near('darkness', yard.look(C), 0.75);
  yard.generator.darkness = 0;
  const instance = yard.add(tile.createInstance('instance'), ...B);
  near('an instance', yard.look(B, C), [0, 0]);
  instance.dispose();
  tile.thinInstanceSetBuffer(
    'matrix',
    Float32Array.from(Matrix.Translation(0, 0, -2).m),
    16,
    false,
  );
  near('a thin instance', yard.look(B, C), [0, 1]);
  tile.dispose();
  near('disposed', yard.look(A, B), [0, 1]);
  same('what is left', [yard.shadows.report.casters, yard.shadows.report.triangles], [1, 2]);
  yard.tile(...C, yard.material, 100);
  near('in a larger texture', yard.look(A, B, C), [0, 1, 0]);
  yard.floor.receiveShadows = false;
  await yard.settle();
  near('receiveShadows off', yard.look(A), 1);
}

export async function followsDeformation(kind) {
  await open(kind, hard, (yard) => yard.tile(3, 3));
  const tile = yard.tile(...A);
  const rest = tile.getVerticesData('position', true, true);
  const shifted = (z) => rest.map((value, i) => (i % 3 === 2 ? value + z : value));
  near('at rest', yard.look(A, B, C), [0, 1, 1]);
  for (const [z, expected] of [
    [2, [1, 0, 1]],
    [4, [1, 1, 0]],
    [0, [0, 1, 1]],
  ]) {
    tile.updateVerticesData('position', shifted(z));
    near('edited', yard.look(A, B, C), expected);
  }
  const target = new MorphTarget('target', 1);
  target.setPositions(shifted(2));
  tile.morphTargetManager = new MorphTargetManager();
  tile.morphTargetManager.addTarget(target);
  near('morphed', yard.look(A, B, C), [1, 0, 1]);
  const four = (...values) => [values, values, values, values].flat();
  tile.setVerticesData('matricesIndices', four(0, 0, 0, 0));
  tile.setVerticesData('matricesWeights', four(1, 0, 0, 0));
  tile.skeleton = new Skeleton('skeleton', 'skeleton', yard.scene);
  new Bone('bone', tile.skeleton, null, Matrix.Identity()).position = new Vector3(0, 0, 2);
  near('skinned too', yard.look(A, B, C), [1, 1, 0]);
}

export async function followsMaterials(kind) {
  let texture;
  await open(kind, hard, (yard) => {
    texture = RawTexture.CreateRGBATexture(
      new Uint8Array([0, 0, 0, 255, 0, 0, 0, 0]),
      1,
      2,
      yard.scene,
      false,
      false,
      1,
    );
    texture.hasAlpha = true;
    yard.tile(...B, yard.unlit({ diffuseTexture: texture }));
    yard.tile(...A, yard.unlit({ alpha: 0.25 }));
    const glass = Object.assign(new PBRMaterial('glass'), {
      albedoColor: new Color3(1, 0.5, 0),
      unlit: true,
    });
    glass.subSurface.isRefractionEnabled = true;
    yard.tile(...C, glass);
  });
  const halves = [
    [2, -0.25],
    [2, 0.25],
  ];
  near('a cut-out', yard.look(...halves), [0, 1]);
  near('blended and tinted', yard.colors(A, C), [
    [0.75, 0.75, 0.75],
    [1, 0.5, 0],
  ]);
  texture.update(new Uint8Array([0, 0, 0, 0, 0, 0, 0, 255]));
  await yard.shadows.ready();
  near('its texture painted', yard.look(...halves), [1, 0]);
}

export async function shadesStockMaterials(kind) {
  await open(kind, hard, (yard) => {
    yard.tile(...B);
    yard.floor.material = Object.assign(new PBRMaterial('pbr'), { metallic: 0, roughness: 1 });
    yard.floor.material.freeze();
  });
  const [lit, dark] = yard.look(A, B);
  holds('a frozen PBRMaterial is shaded', lit > 0.3 && dark === 0);
  yard.floor.material = Object.assign(new BackgroundMaterial('floor'), {
    shadowOnly: true,
    primaryColor: Color3.White(),
  });
  await yard.settle();
  near('the shadow-only floor', yard.look(A, B), [0, 1]);
}

export async function shadesNodeAndOpenPbrMaterials(kind) {
  await open(kind, hard, async (yard) => {
    yard.narrowMap();
    yard.tile(...B);
    const material = new NodeMaterial('nodes', yard.scene, {
      shaderLanguage: kind === 'Engine' ? 0 : 1,
    });
    material.setToDefault();
    const light = new LightBlock('light');
    // Blocks are known by name once the material is built.
    await new Promise((built) => {
      material.onBuildObservable.addOnce(built);
      material.build();
    });
    material.getBlockByName('WorldPos').output.connectTo(light.worldPosition);
    light.autoConfigure(material);
    const normal = new TransformBlock('normal');
    normal.complementW = 0;
    new InputBlock('normal').setAsAttribute('normal').output.connectTo(normal.vector);
    material.getBlockByName('World').output.connectTo(normal.transform);
    normal.output.connectTo(light.worldNormal);
    const output = new FragmentOutputBlock('lit');
    light.diffuseOutput.connectTo(output.rgb);
    material.removeOutputNode(material.getBlockByName('FragmentOutput')).addOutputNode(output);
    material.build();
    yard.floor.material = material;
  });
  near('a NodeMaterial', yard.look(A, B), [1, 0]);
  // It would fetch its noise from the engine's own site.
  OpenPBRMaterial._noiseTextures[yard.scene.uniqueId] = RawTexture.CreateRGBATexture(
    new Uint8Array(4),
    1,
    1,
    yard.scene,
  );
  yard.floor.material = new OpenPBRMaterial('open', yard.scene);
  await yard.settle();
  const [lit, dark] = yard.look(A, B);
  holds(`an OpenPBRMaterial is shaded (${lit}, ${dark})`, lit > 0.3 && dark === 0);
}

export async function shadesEveryLight(kind) {
  await open(kind, { quality: 'antialiased' }, (yard) => {
    // Three lights, each with a colour and a shadow of its own.
    const tile = yard.tile(...B);
    yard.sun.dispose();
    const point = new PointLight('point', new Vector3(0, 2, 2));
    const spot = new SpotLight('spot', new Vector3(0, 2, -2), new Vector3(0, -1, 1), 2.6, 0);
    // The tables of an area light would be fetched from the engine's own site.
    const table = () =>
      RawTexture.CreateRGBATexture(new Uint8Array([255, 0, 0, 255]), 1, 1, yard.scene);
    yard.scene._ltcTextures = { LTC1: table(), LTC2: table() };
    const panel = new RectAreaLight('panel', Vector3.Zero(), 0.2, 0.2);
    panel.parent = new TransformNode('holder');
    panel.parent.position.set(2, 2, 0);
    panel.parent.lookAt(new Vector3(4, 4, 0));
    panel.intensity = 400;
    [point.diffuse, spot.diffuse, panel.diffuse] = [Color3.Red(), Color3.Green(), Color3.Blue()];
    for (const light of [point, spot]) new ShadowGenerator(64, light).addShadowCaster(tile);
  });
  const lit = yard
    .colors([0, -2], [0, 2], [-2, 0])
    .map((color) => color.map((value) => +(value > 0.01)));
  same('each light', lit, [
    [0, 1, 1],
    [1, 0, 1],
    [1, 1, 0],
  ]);
}

export async function needsNoGenerator(kind) {
  await open(kind, { lightSize: 0.2 }, (yard) => {
    yard.generator.dispose();
    yard.generator = null;
    yard.tile(...B);
  });
  const [lit, dark, edge] = yard.look(A, B, [2, 0.55]);
  near('the shadow', [lit, dark], [1, 0]);
  holds(`there is a penumbra (${edge})`, edge > 0.5 && edge < 0.85);
}

export async function drawsFromSeveralCameras(kind) {
  const engine = await makeEngine(kind, size, size, true);
  const { scene } = await Yard.open(engine, hard, (yard) => {
    yard.tile(...B);
    const flat = new FreeCamera('flat', new Vector3(4, 1000, 0), yard.scene);
    Object.assign(flat, { mode: 1, orthoLeft: -4, orthoRight: 4, orthoTop: 4, orthoBottom: -4 });
    flat.rotation.x = Math.PI / 2;
    yard.camera.viewport = new Viewport(0, 0.5, 0.5, 0.5);
    flat.viewport = new Viewport(0.5, 0, 0.5, 0.5);
    yard.scene.activeCameras = [yard.camera, flat];
  });
  const picture = draw(scene);
  const green = ([x, y]) => picture[4 * (y * size + x) + 1] / 255;
  near(
    'two viewports, under MSAA',
    [
      [24, 16],
      [24, 8],
      [40, 48],
      [40, 40],
    ].map(green),
    [0, 1, 0, 1],
  );
  engine.dispose();
}

export async function multipliesWithTheEnginesMap(kind) {
  await open(kind, hard, (yard) => {
    yard.narrowMap();
    yard.tile(...B);
  });
  const material = yard.unlit();
  material.shadowDepthWrapper = new ShadowDepthWrapper(material, yard.scene);
  const mover = yard.tile(...C, material);
  await yard.settle();
  await yard.settle();
  near('both', yard.look(A, B, C), [1, 0, 0]);
  same(
    'the casters of each',
    [yard.shadows.report.casters, yard.shadows.report.mapCasters],
    [1, 1],
  );
  mover.dispose();
  near('the mover gone', yard.look(A, B, C), [1, 0, 1]);
}

export async function holdsTheFrameRate(kind) {
  await open(kind, {}, (yard) => {
    yard.narrowMap();
    yard.tile(...B);
    yard.tile(...C);
  });
  const { report } = yard.shadows;
  const clock = stopClock();
  const costs = { antialiased: 200, hard: 80, maps: 16 };
  const play = (frames, moving) => {
    const levels = [];
    for (let i = 0; i < frames; i++) {
      if (moving) yard.camera.position.y += 1e-3;
      render(yard.scene);
      clock.ms += costs[report.level];
      if (levels.at(-1) !== report.level) levels.push(report.level);
    }
    return levels;
  };
  try {
    same('a slow device', play(20, true), ['antialiased', 'hard', 'maps']);
    await yard.scene.whenReadyAsync(true);
    play(2, true);
    near("the engine's own map", yard.look(B, C), [1, 0]);
    same('at rest', play(30, false).at(-1), 'antialiased');
    near('at full quality', yard.look(B, C), [0, 0]);
    same('the uploads', await uploadsOf(() => play(5, false)), 0);
  } finally {
    clock.restore();
  }
}

export async function restoresTheEngine(kind) {
  yard?.scene.dispose();
  const engine = (engines[kind] ??= await makeEngine(kind, size, size));
  yard = new Yard(engine);
  yard.narrowMap();
  yard.tile(...B);
  yard.tile(...C);
  await yard.settle();
  near("the engine's own", yard.look(B, C), [1, 0]);
  const state = () => [
    engine.getLoadedTexturesCache().length,
    [engine, yard.sun, yard.generator].map((object) =>
      Object.keys(object).filter((key) => typeof object[key] === 'function'),
    ),
  ];
  const before = state();
  const shadows = await addShadows(yard.scene, hard);
  near('ours', yard.look(B, C), [0, 0]);
  shadows.dispose();
  await yard.settle();
  near("the engine's again", yard.look(B, C), [1, 0]);
  same('the textures and methods', state(), before);
}

export async function keepsMemoryFlat(kind) {
  await open(kind, hard, (yard) => yard.tile(...A));
  const rounds = async (count) => {
    for (let i = 0; i < count; i++) {
      const tile = yard.tile(...B, yard.material, 8 + (i % 5));
      // Seen by the sun alone, so that what is measured is ours.
      tile.layerMask = 0;
      render(yard.scene);
      same('the casters', yard.shadows.report.casters, 2);
      tile.dispose();
      if (i % 50 === 0) yard.look();
    }
    return { held: await heldBytes(), gpu: yard.shadows.report.gpuBytes };
  };
  yard.camera.viewport = new Viewport(0, 0, 0.02, 0.02);
  // The first rounds grow the heap with compiled code.
  const early = await rounds(1000);
  const middle = await rounds(1000);
  const late = await rounds(1000);
  same("the rays' texture", late.gpu, early.gpu);
  // A leak shows in both thousands. A heap that grows by one step shows in one.
  const growth = Math.min(middle.held - early.held, late.held - middle.held);
  holds(`memory is flat (it grew by ${growth})`, growth < 200_000);
}

export async function survivesALostContext(kind) {
  const engine = await makeEngine(kind, size, size);
  const yard = await Yard.open(engine, hard, (yard) => yard.tile(...B));
  yard.look();
  Logger.LogLevels = Logger.ErrorLogLevel;
  const restored = new Promise((resolve) => engine.onContextRestoredObservable.addOnce(resolve));
  const lost = new Promise((resolve) => engine.onContextLostObservable.addOnce(resolve));
  const extension = engine._gl?.getExtension('WEBGL_lose_context');
  if (extension) extension.loseContext();
  else engine._device.destroy();
  await lost;
  await nextTask();
  extension?.restoreContext();
  await restored;
  yard.tile(...C);
  await yard.settle();

  near('afterwards', yard.look(A, B, C), [1, 0, 0]);
  engine.dispose();
}

export async function reportsAChangedEngine(kind) {
  await open(kind, hard, (yard) => yard.tile(...B));
  const store =
    kind === 'Engine' ? ShaderStore.IncludesShadersStore : ShaderStore.IncludesShadersStoreWGSL;
  const { lightFragment } = store;
  store.lightFragment = lightFragment.replace('aggShadow+=shadow;', 'aggShadow=aggShadow+shadow;');
  try {
    const warnings = await warningsOf(() => open(kind, hard, (yard) => yard.tile(...B)));
    const version = yard.scene.getEngine().constructor.Version.split('.', 2).join('.');
    holds(
      `it names the versions: ${warnings}`,
      warnings.length === 1 && warnings[0].includes(version),
    );
    same(
      'the report',
      [yard.shadows.report.level, yard.shadows.report.problem],
      ['maps', warnings[0]],
    );
    await yard.settle();
    near("the engine's shadows", yard.look(A, B), [1, 0]);
  } finally {
    store.lightFragment = lightFragment;
  }
}

export async function maskOfCase(kind, url, time, width, height, options) {
  const engine = (engines[`${kind} for cases`] ??= await makeEngine(kind, width, height));
  const scene = new Scene(engine);
  scene.clearColor = new Color4(0, 0, 0, 1);
  await AppendSceneAsync(url, scene);
  for (const group of scene.animationGroups) group.goToFrame(60 * time).pause();
  const [camera] = scene.cameras;
  scene.activeCamera = camera;
  camera.outputRenderTarget = new RenderTargetTexture('floats', { width, height }, scene, {
    type: 1,
    samplingMode: 1,
  });
  scene.imageProcessingConfiguration.applyByPostProcess = true;
  const generator = new ShadowGenerator(64, scene.lights[0]);
  for (const mesh of scene.meshes) {
    generator.addShadowCaster(mesh, false);
    mesh.alwaysSelectAsActiveMesh = true;
    if (!mesh.isAnInstance) mesh.receiveShadows = true;
  }
  await addShadows(scene, options);
  const picture = async () => {
    render(scene);
    return flipRows(await camera.outputRenderTarget.readPixels(), 4 * width);
  };
  const shadowed = await picture();
  generator.darkness = 1;
  const mask = maskOf(shadowed, await picture(), width, height);
  scene.dispose();
  return mask;
}
