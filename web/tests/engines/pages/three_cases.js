// Whole glTF scenes in three.js, as the stock loader gives them.
import { addShadows } from 'gnomon-shadows/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { maskOf, readCanvas } from './common.js';
import { draw, makeRenderer } from './three_rig.js';

const renderers = {};

export async function loadCase(url, time, aspect) {
  const gltf = await new GLTFLoader().loadAsync(url);
  const scene = new THREE.Scene().add(gltf.scene);
  const lights = [];
  scene.traverse((object) => {
    if (object.isLight) lights.push(object);
    object.castShadow = object.receiveShadow = true;
    object.frustumCulled = false;
  });
  // The truth is the first light's.
  for (const light of lights.slice(1)) light.visible = false;
  const mixer = new THREE.AnimationMixer(gltf.scene);
  if (gltf.animations.length > 0) mixer.clipAction(gltf.animations[0]).play();
  mixer.setTime(time);
  const [camera] = gltf.cameras;
  camera.aspect = aspect;
  camera.updateProjectionMatrix();
  return { scene, camera, light: lights[0] };
}

export async function maskOfCase(kind, url, time, width, height, options) {
  const renderer = (renderers[kind] ??= await makeRenderer(kind, width, height));
  const { scene, camera, light } = await loadCase(url, time, width / height);
  await addShadows(renderer, scene, options);
  const shadowed = await draw(renderer, scene, camera);
  // With no caster in its layers, the light shades nothing, and nothing is compiled again.
  light.shadow.camera.layers.set(31);
  const open = await draw(renderer, scene, camera);
  // It is not disposed, so that the next scene finds its programs compiled.
  return maskOf(shadowed, open, width, height);
}

/** Smooth shapes under MSAA, with a low sun from the side. Gives the picture with and without shadows. */
export async function smoothShapes(kind, size, shapes, quality) {
  const renderer = await makeRenderer(kind, size, size, { antialias: true });
  renderer.outputColorSpace = THREE.SRGBColorSpace;
  const scene = new THREE.Scene();
  const camera = new THREE.PerspectiveCamera(30, 1, 0.1, 100);
  camera.position.set(0, 0, 9);
  const sun = new THREE.DirectionalLight(0xffffff, 3);
  sun.position.set(1, 0.6, 0.25);
  sun.castShadow = true;
  scene.add(sun, new THREE.AmbientLight(0xffffff, 0.1));
  const material = new THREE.MeshStandardMaterial({ roughness: 0.6 });
  // No sphere is in another's shadow.
  const geometries =
    shapes === 'knot'
      ? [new THREE.TorusKnotGeometry(1.2, 0.38, 96, 14)]
      : [
          new THREE.SphereGeometry(1, 16, 10).translate(-1, 1.2, 0),
          new THREE.SphereGeometry(1, 48, 24).translate(1, -1.2, 0),
          new THREE.IcosahedronGeometry(0.5, 2).translate(-1.4, -1.2, 1.5),
        ];
  for (const geometry of geometries) {
    scene.add(
      Object.assign(new THREE.Mesh(geometry, material), { castShadow: true, receiveShadow: true }),
    );
  }
  const picture = () => {
    renderer.render(scene, camera);
    return Array.from(readCanvas(renderer.domElement).filter((_, i) => i % 4 === 1));
  };
  const shadows = await addShadows(renderer, scene, { quality });
  const shadowed = picture();
  shadows.dispose();
  const open = picture();
  renderer.dispose();
  return { shadowed, open };
}
