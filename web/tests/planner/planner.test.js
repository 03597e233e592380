// The planner's API, in Node, from the packed package.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { mat4 } from 'wgpu-matrix';

import { unpacked } from '../../scripts/paths.js';
import { overhead, terrain } from '../harness/shapes.js';

const { commandShader, createPlanner, GnomonError, receiverLibrary } = await import(
  pathToFileURL(join(unpacked, 'dist/index.js')).href
);

const frame = { cameras: [overhead()] };
const maps = { api: 'webgpu', methods: ['atlas'], memoryBudget: 8 << 20 };
const triangle = { positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] };

/** The rays' buffer as a host would hold it after one more frame. */
function uploaded(planner, buffer = new Uint32Array()) {
  const plan = planner.plan(frame);
  const words = plan.resized ? new Uint32Array(plan.bufferSize / 4) : buffer;
  for (let i = 0; i < plan.uploadCount; ++i) {
    const { offset, first, count } = plan.upload(i);
    words.set(plan.words.subarray(first, first + count), offset / 4);
  }
  planner.commit();
  return words;
}

async function bufferWith(build, options) {
  const planner = await createPlanner(options);
  planner.addLight();
  await build(planner);
  return uploaded(planner);
}

function drawn(planner) {
  const plan = planner.plan(frame);
  const lists = [];
  for (let i = 0; i < plan.commandCount; ++i) {
    const { kind, casters, casterCount } = plan.command(i);
    if (kind === 'draw') lists.push(casters.slice(0, casterCount));
  }
  planner.commit();
  return lists;
}

const refusal = (code, text) => (error) => {
  assert.ok(error instanceof GnomonError, error.stack);
  assert.equal(error.code, code);
  assert.match(error.message, text);
  return true;
};

test('a mesh gives the same bytes from any kind of array, and by either call', async () => {
  const { positions, indices } = terrain(8);
  const interleaved = new Float32Array(1 + (5 * positions.length) / 3).fill(NaN);
  positions.forEach((n, i) => (interleaved[1 + 5 * Math.floor(i / 3) + (i % 3)] = n));
  const forms = [
    { positions: [...positions], indices: [...indices] },
    { positions: new Float64Array(positions), indices: new Uint16Array(indices) },
    { positions: interleaved.subarray(1, -2), positionStride: 5, indices },
  ];
  const using = (call, data) =>
    bufferWith(async (planner) => planner.addCaster({}, { mesh: await planner[call](data) }));
  const expected = await using('addMesh', { positions, indices });
  assert.ok(expected.filter(Boolean).length > 128);
  for (const data of forms) {
    assert.deepEqual(await using('addMesh', data), expected);
    assert.deepEqual(await using('addMeshAsync', data), expected);
  }
});

test('skinning a mesh, whole or in parts, is the same as giving its pose', async () => {
  for (const cells of [4, 140]) {
    const data = terrain(cells);
    data.positions = data.positions.map((n) => n + 0); // a sum has no negative zero
    const joints = Array.from({ length: data.positions.length / 3 }, (_, i) => i % 2);
    const posing = (pose) =>
      bufferWith(async (planner) => {
        pose(planner, planner.addCaster({}, { mesh: await planner.addMeshAsync(data) }));
      });
    const skinned = await posing((planner, caster) => {
      const skin = planner.addSkin({
        positions: data.positions,
        joints,
        weights: joints.map(() => 1),
        influences: 1,
      });
      planner.setSkinnedPose(caster, skin, [...mat4.identity(), ...mat4.scaling([1, 2, 1])]);
    });
    const stretched = data.positions.map((n, i) => (i % 6 === 4 ? 2 * n : n));
    assert.deepEqual(
      skinned,
      await posing((planner, caster) => planner.setPose(caster, stretched)),
    );
    assert.notDeepEqual(
      skinned,
      await posing((planner, caster) => planner.setPose(caster, data.positions)),
    );
  }
});

test('a plan can be read after memory has grown', async () => {
  const build = (planner) => planner.addCaster({}, { mesh: planner.addMesh(terrain(8)) });
  const planner = await createPlanner();
  planner.addLight();
  build(planner);
  const plan = planner.plan(frame);
  const copy = () => {
    const { first, count } = plan.upload(plan.uploadCount - 1);
    return plan.words.slice(first, first + count);
  };
  const [before, size] = [copy(), planner.memoryBytes];
  const zeros = new Float32Array(3 << 20);
  planner.addSkin({ positions: zeros, joints: zeros, weights: zeros, influences: 3 });
  assert.ok(planner.memoryBytes > 2 * size);
  assert.ok(before.length > 0);
  assert.deepEqual(copy(), before);
});

test('a mesh in parts is one caster, wherever it moves and whatever mesh it takes next', async () => {
  const planner = await createPlanner(maps);
  planner.addLight({ type: 'spot', position: [0, 5, 0], coneAngle: 1, update: 'every-frame' });
  const [large, small] = [await planner.addMeshAsync(terrain(200)), planner.addMesh(triangle)];
  const caster = planner.addCaster({}, { mesh: large });
  assert.deepEqual(drawn(planner).flat(), [caster]);

  planner.setGeometry(caster, { mesh: small });
  planner.moveCaster(caster, mat4.translation([500, 0, 0]));
  planner.setGeometry(caster, { mesh: large });
  assert.deepEqual(drawn(planner).flat(), []);
  assert.throws(() => planner.removeMesh(large), GnomonError);

  planner.setCaster(caster, {});
  assert.deepEqual(drawn(planner).flat(), [caster]);
  planner.removeCaster(caster);
  planner.removeMesh(large);
  assert.deepEqual(drawn(planner).flat(), []);
});

test('an aborted mesh leaves nothing behind', async () => {
  const planner = await createPlanner();
  planner.addLight();
  const stop = new AbortController();
  const adding = planner.addMeshAsync(terrain(200), {
    signal: stop.signal,
    onProgress: () => stop.abort(),
  });
  await assert.rejects(adding, { name: 'AbortError' });
  uploaded(planner);
  assert.equal(planner.stats().trianglesStored, 0);
});

test('an alpha map may be alpha alone or RGBA', async () => {
  const alpha = Uint8Array.of(0, 255, 255, 0);
  const using = (data) =>
    bufferWith((planner) => {
      const mesh = planner.addMesh({ ...triangle, uvs: [0, 0, 1, 0, 0, 1] });
      planner.addCaster(
        {},
        { mesh, alphaCutoff: 0.5, alphaMap: planner.addAlphaMap({ data, width: 2, height: 2 }) },
      );
    });
  const rgba = new Uint8ClampedArray([...alpha].flatMap((a) => [9, 9, 9, a]));
  assert.deepEqual(await using(rgba), await using(alpha));
  assert.notDeepEqual(await using(alpha.toReversed().fill(255, 3)), await using(alpha));
});

test('every preset and quality gives options that the atlas draws', async () => {
  const planner = await createPlanner({ ...maps, memoryBudget: 256 << 20 });
  planner.addCaster({}, { mesh: planner.addMesh(terrain(2)) });
  const spot = { type: 'spot', position: [0, 5, 0], coneAngle: 1 };
  const presets = 'babylon-pcf babylon-esm babylon-cascades wgpu id-game-engine ogpu spark';
  const all = [
    ...presets.split(' ').map((name) => planner.withPreset(name === 'wgpu' ? spot : {}, name)),
    ...['low', 'medium', 'high', 'ultra'].map((name) => planner.withQuality({}, name)),
  ];
  assert.equal(new Set(all.map((options) => JSON.stringify(options))).size, all.length);
  for (const options of all) {
    assert.equal(planner.canServe('rays', options), false);
    const light = planner.addLight(options);
    assert.ok(drawn(planner).length > 0);
    assert.equal(planner.lightState(light).method, 'atlas');
    assert.ok(planner.views().some((view) => view.light === light && view.rect.width > 0));
    planner.removeLight(light);
  }
});

test('shader text holds what the planner does', async () => {
  const text = async (options) => receiverLibrary(await createPlanner(options), 'wgsl');
  assert.match(await text(), /gnomon_words/);
  assert.doesNotMatch(await text(), /gnomon_load/);
  assert.match(await text(maps), /pcss/);
  assert.match(await text({ ...maps, methods: ['rays', 'atlas'] }), /gnomon_words[^]*gnomon_load/);
  assert.doesNotMatch(await text({ ...maps, filters: ['hard'] }), /fn \w*pcss/);
  assert.match(await commandShader('essl300', 'blur'), /^#version 300 es/);
});

test('misuse is refused by name, and changes nothing', async () => {
  const [planner, other] = [await createPlanner(), await createPlanner()];
  const light = planner.addLight();
  const mesh = planner.addMesh(triangle);
  const caster = planner.addCaster({}, { mesh });
  const gone = planner.addLight();
  planner.removeLight(gone);
  uploaded(planner);
  const settled = uploaded(planner, new Uint32Array(1 << 20));

  const big = terrain(140);
  const invalid = [
    [() => planner.addLight({ directon: [0, -1, 0] }), /no field named directon/],
    [() => planner.addLight({ type: 'directional' }), /one of sun, spot, point/],
    [() => planner.addLight({ filter: 'pcf' }), /filter must be an object/],
    [() => planner.addLight({ direction: [0, -1] }), /direction must be/],
    [() => planner.addLight({ direction: { x: 1 } }), /direction/],
    [() => planner.setLight(light, { resolution: 1.5 }), /resolution must be a whole number/],
    [() => planner.setLight(caster, {}), /takes a light/],
    [() => planner.removeLight(undefined), /takes a light/],
    [() => planner.addCaster({}, mesh), /geometry has no field/],
    [() => planner.addCaster({}, {}), /takes a mesh/],
    [() => planner.moveCaster(caster, { elements: [] }), /16 numbers/],
    [() => planner.moveCaster(caster, Array(16).fill(NaN)), /NaN/],
    [() => planner.setPose(caster, [0, 0, 0]), /1 vertices, but the mesh has 3/],
    [() => planner.addMesh({}), /positions must be an array/],
    [() => planner.addMesh({ ...triangle, normals: [] }), /no field named normals/],
    [() => planner.addMesh({ ...triangle, uvs: [0, 0] }), /uvs holds 1 vertices/],
    [() => planner.addMesh({ ...triangle, vertexCount: 9 }), /positions holds 3/],
    [() => planner.addMesh({ ...triangle, indices: [0, 1, 3] }), /ind/],
    [() => planner.addMesh({ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1, 5] }), /three numbers/],
    [() => planner.addMeshAsync({ positions: Array(9).fill(NaN) }), /NaN/],
    [() => planner.addMeshAsync({ ...big, indices: big.indices.with(7, 1e6) }), /index 1000000/],
    [() => planner.addMeshAsync({ ...big, positions: big.positions.with(7, NaN) }), /NaN/],
    [
      () => planner.addAlphaMap({ data: new Uint8Array(12), width: 2, height: 2 }),
      /one byte, or of four/,
    ],
    [() => planner.addSkin({ ...triangle, joints: [0], weights: [1] }), /4 joints and weights/],
    [() => planner.plan({}), /array of cameras/],
    [() => planner.plan({ cameras: [{ ...overhead(), view: [1] }] }), /view must be/],
    [() => createPlanner({ methods: ['atlas'] }), /option api/],
    [() => createPlanner({ methods: ['pages'] }), /one of rays, atlas/],
    [() => createPlanner({ memoryBudget: -1 }), /memoryBudget/],
  ];
  for (const [call, text] of invalid) {
    await assert.rejects(async () => call(), refusal('invalid-argument', text), String(call));
  }
  assert.throws(() => planner.setLight(gone, {}), refusal('stale-handle', /has been removed/));
  assert.throws(() => other.removeMesh(mesh), refusal('stale-handle', /another planner/));
  assert.throws(() => planner.commit(), refusal('out-of-order', /plan/));
  assert.deepEqual(uploaded(planner, settled.slice()), settled);

  const adding = planner.addMeshAsync(triangle);
  planner.dispose();
  assert.equal(planner.memoryBytes, 0);
  const late = [
    () => adding,
    () => planner.plan(frame),
    () => planner.moveCaster(caster, mat4.identity()),
    () => planner.addMesh(triangle),
    () => planner.removeLight(light),
    () => planner.stats(),
  ];
  for (const call of late)
    await assert.rejects(async () => call(), refusal('out-of-order', /disposed/));
});
