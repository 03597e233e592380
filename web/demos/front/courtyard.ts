// The first scene: things that shadow maps find hard. It is built here, so that it shows at once.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

import { type Model, shaded, sunOnlyLayer } from './model.js';

type Point = [number, number, number];
type Shape = THREE.BufferGeometry;

const times = <T>(count: number, make: (i: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));
const random = (): number => THREE.MathUtils.seededRandom();
const box = (size: Point, at: Point): Shape => new THREE.BoxGeometry(...size).translate(...at);

function rod(from: Point, to: Point, radius: number): Shape {
  const path = new THREE.LineCurve3(new THREE.Vector3(...from), new THREE.Vector3(...to));
  return new THREE.TubeGeometry(path, 1, radius, 6);
}

const hoop = (radius: number, thickness: number, arc?: number): Shape =>
  new THREE.TorusGeometry(radius, thickness, 6, 32, arc);

function mesh(shapes: Shape[], parameters: THREE.MeshStandardMaterialParameters): THREE.Mesh {
  const geometry = mergeGeometries(
    shapes.map((shape) => (shape.index ? shape.toNonIndexed() : shape)),
  );
  return new THREE.Mesh(
    geometry,
    new THREE.MeshStandardMaterial({ roughness: 0.9, ...parameters }),
  );
}

function arcade(): Shape {
  const wall = new THREE.Shape().moveTo(-9, 0);
  for (let x = -7.7; x < 8; x += 2.2) {
    wall
      .lineTo(x - 0.8, 0)
      .absarc(x, 1.9, 0.8, Math.PI, 0, true)
      .lineTo(x + 0.8, 0);
  }
  wall.lineTo(9, 0).lineTo(9, 3.3).lineTo(-9, 3.3);
  return new THREE.ExtrudeGeometry(wall, {
    depth: 0.35,
    bevelEnabled: false,
    curveSegments: 12,
  }).translate(0, 0, -6.6);
}

function chair(): Shape[] {
  const ring = (angle: number, radius: number, y: number): Point => [
    radius * Math.cos(angle),
    y,
    radius * Math.sin(angle),
  ];
  return [
    hoop(0.21, 0.011)
      .rotateX(Math.PI / 2)
      .translate(0, 0.45, 0),
    hoop(0.19, 0.011, Math.PI).translate(0, 0.72, -0.17),
    ...times(4, (i) =>
      rod(
        ring(((i + 0.5) * Math.PI) / 2, 0.19, 0.45),
        ring(((i + 0.5) * Math.PI) / 2, 0.27, 0),
        0.011,
      ),
    ),
    ...times(9, (i) => {
      const x = (i - 4) * 0.045;
      const half = Math.sqrt(0.21 ** 2 - x * x);
      return rod([x, 0.45, -half], [x, 0.45, half], 0.008);
    }),
    ...times(7, (i) => {
      const x = ((i - 3) * 0.19) / 3;
      return rod(
        [x * 0.7, 0.45, -0.17],
        [x, 0.72 + Math.sqrt(Math.max(0.19 ** 2 - x * x, 0)), -0.17],
        0.007,
      );
    }),
  ];
}

function table(): Shape[] {
  return [
    hoop(0.4, 0.014)
      .rotateX(Math.PI / 2)
      .translate(0, 0.73, 0),
    ...times(22, (i) => {
      const x = ((i % 11) - 5) * 0.07;
      const half = Math.sqrt(0.4 ** 2 - x * x);
      return rod([x, 0.73, -half], [x, 0.73, half], 0.008).rotateY(
        i < 11 ? 0.5 : 0.5 + Math.PI / 2,
      );
    }),
    ...times(3, (i) => rod([0.38, 0.73, 0], [-0.3, 0, 0.1], 0.013).rotateY((i * 2 * Math.PI) / 3)),
  ];
}

/** A rose window on a stand: the lead, and the panes with their colours. */
function roseWindow(): { lead: Shape[]; panes: Shape[] } {
  const colors = ['#e3243b', '#ffb000', '#00a86b', '#1f6feb', '#a23bd6'].map(
    (color) => new THREE.Color(color),
  );
  const radii = [0.12, 0.42, 0.75];
  const step = Math.PI / 6;
  const panes = times(24, (i) => {
    const ring = Math.floor(i / 12);
    const pane = new THREE.RingGeometry(radii[ring], radii[ring + 1], 4, 1, i * step, step);
    const color = colors[(i + 2 * ring) % colors.length].toArray();
    return pane.setAttribute(
      'color',
      new THREE.Float32BufferAttribute(times(10, () => color).flat(), 3),
    );
  });
  const lead = [
    ...radii.map((radius, i) => hoop(radius, i === 2 ? 0.025 : 0.012)),
    ...times(12, (i) => rod([0.12, 0, 0], [0.75, 0, 0], 0.01).rotateZ(i * step)),
    ...[-1, 1].map((side) => rod([0.75 * side, 0, 0], [0.75 * side, -1.05, 0], 0.022)),
  ];
  for (const shape of [...lead, ...panes]) shape.scale(1.2, 1.2, 1.2);
  return { lead, panes };
}

function leafTexture(): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.fillStyle = '#fff';
  context.fill(new Path2D('M32 2C56 20 54 46 32 62C10 46 8 20 32 2'));
  return new THREE.CanvasTexture(canvas);
}

function tree(x: number, z: number): { wood: Shape[]; leaves: Shape[] } {
  const tips = times(9, (i): Point => [
    x + 0.7 * Math.cos(i * 2.4),
    1.7 + 0.11 * i,
    z + 0.7 * Math.sin(i * 2.4),
  ]);
  const leaves = tips.flatMap((tip) =>
    times(30, () =>
      new THREE.PlaneGeometry(0.2, 0.24)
        .rotateX(6 * random())
        .rotateY(6 * random())
        .translate(...(tip.map((value) => value + 0.7 * (random() - 0.5)) as Point)),
    ),
  );
  return {
    wood: [rod([x, 0, z], [x, 1.3, z], 0.045), ...tips.map((tip) => rod([x, 1.25, z], tip, 0.014))],
    leaves,
  };
}

export function courtyard(): Model {
  THREE.MathUtils.seededRandom(7);
  const placed = (shapes: Shape[], turn: number, at: Point): Shape[] =>
    shapes.map((shape) => shape.rotateY(turn).translate(...at));
  const rose = roseWindow();
  // Its shadow falls across the wipe.
  const roseAt: Point = [-0.5, 1.26, -1.1];
  const places = [
    [-3.6, -3.3],
    [2.2, -3.3],
  ];
  const trees = places.map(([x, z]) => tree(x, z));
  const iron = [
    ...[-2.35, 1.75].flatMap((x) => [
      ...placed(table(), 0, [x, 0, 0.9]),
      ...placed(chair(), -0.5, [x + 0.62, 0, 0.35]),
    ]),
    ...placed(rose.lead, 0, roseAt),
  ];
  const pots = places.map(([x, z]) =>
    new THREE.CylinderGeometry(0.36, 0.26, 0.5, 24).translate(x, 0.25, z),
  );
  const balls = [-0.9, 0.7].map((x) =>
    new THREE.SphereGeometry(0.18, 32, 20).translate(x, 0.18, 2.1),
  );

  // The camera sees back-lit glass, which glows. The sun sees the same panes transmit its light.
  const panes = mergeGeometries(placed(rose.panes, 0, roseAt));
  const glow = new THREE.Mesh(
    panes,
    new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.DoubleSide }),
  );
  const glass = new THREE.Mesh(
    panes,
    new THREE.MeshPhysicalMaterial({ transmission: 1, vertexColors: true, side: THREE.DoubleSide }),
  );
  glass.layers.set(sunOnlyLayer);
  const root = new THREE.Group().add(
    mesh([box([18, 0.2, 18], [0, -0.1, 0])], { color: '#f0e2c8' }),
    mesh([arcade()], { color: '#f2e4cf' }),
    mesh([box([18, 3.3, 0.2], [0, 1.65, -8.9]), ...pots, ...balls], { color: '#dd8054' }),
    mesh(iron, { color: '#1f6a74', roughness: 0.5 }),
    mesh(
      trees.flatMap(({ wood }) => wood),
      { color: '#5d4330' },
    ),
    mesh(
      trees.flatMap(({ leaves }) => leaves),
      { color: '#86b23f', map: leafTexture(), alphaTest: 0.5, side: THREE.DoubleSide },
    ),
    glass,
  );
  return {
    root: shaded(root).add(glow),
    eye: new THREE.Vector3(0, 3.5, 6.2),
    target: new THREE.Vector3(0, 0.55, 0),
    sun: new THREE.Vector3(-0.25, 0.62, -0.75),
    fov: 40,
  };
}
