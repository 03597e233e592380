// Reads glTF files, ours or a visitor's. Nothing that a file names is fetched from elsewhere.
import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';

import { type Model, shaded } from './model.js';

type OnProgress = (share: number) => void;

export async function loadScene(url: string, onProgress: OnProgress): Promise<Model> {
  return modelOf(
    await new GLTFLoader().loadAsync(url, ({ loaded, total }) => onProgress(loaded / total)),
  );
}

/** `files` may hold the buffers and textures that `main` names. `missing` are those that it lacks. */
export async function loadFiles(
  main: File,
  files: File[],
  renderer: THREE.WebGLRenderer,
  onProgress: OnProgress,
): Promise<{ model: Model; missing: string[] }> {
  const urls = new Map(
    files.map((file) => [file.name.normalize().toLowerCase(), URL.createObjectURL(file)]),
  );
  const nothing = URL.createObjectURL(new Blob());
  const missing: string[] = [];
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const name = baseName(url);
    const found = urls.get(name.normalize().toLowerCase());
    if (!found) missing.push(name);
    return found ?? nothing;
  });
  manager.onProgress = (_, loaded, total) => onProgress(loaded / total);
  const draco = new DRACOLoader().setDecoderPath('draco/');
  const ktx2 = new KTX2Loader().setTranscoderPath('basis/').detectSupport(renderer);
  // The transcoder comes from this site, and the textures from the visitor's files.
  const load = ktx2.load.bind(ktx2);
  ktx2.load = (url, ...rest) => load(manager.resolveURL(url), ...rest);
  const loader = new GLTFLoader(manager)
    .setDRACOLoader(draco)
    .setKTX2Loader(ktx2)
    .setMeshoptDecoder(MeshoptDecoder);
  try {
    return { model: modelOf(await loader.parseAsync(await main.arrayBuffer(), '')), missing };
  } catch (error) {
    if (missing.length > 0)
      throw new Error(`it needs ${missing.join(', ')}: open them together`, { cause: error });
    if (error instanceof SyntaxError || error instanceof RangeError) {
      throw new Error('it is not a glTF file, or is cut short', { cause: error });
    }
    throw error;
  } finally {
    for (const url of [nothing, ...urls.values()]) URL.revokeObjectURL(url);
    draco.dispose();
    ktx2.dispose();
  }
}

function baseName(url: string): string {
  const name = url.slice(url.search(/[^/\\]*$/));
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Takes the file's first camera and sun, if it has them, and stands it on a floor. */
function modelOf({ scene, cameras }: GLTF): Model {
  const bounds = scene && new THREE.Box3().setFromObject(scene, true);
  const size = bounds?.getSize(new THREE.Vector3()).length();
  if (!(size > 0 && size < Infinity)) throw new Error('it has nothing to show');
  const centre = bounds.getCenter(new THREE.Vector3());

  const sun = new THREE.Vector3(-0.7, 0.7, -0.2);
  const lights: THREE.Object3D[] = [];
  scene.traverse((object) => object instanceof THREE.Light && lights.push(object));
  lights.find((light) => light instanceof THREE.DirectionalLight)?.getWorldDirection(sun);

  const eye = new THREE.Vector3(0.5, 0.55, 0.95).multiplyScalar(size).add(centre);
  const target = centre.clone();
  const camera = cameras.find((each) => each instanceof THREE.PerspectiveCamera && each.parent) as
    THREE.PerspectiveCamera | undefined;
  if (camera) {
    const ray = new THREE.Raycaster(
      camera.getWorldPosition(eye),
      camera.getWorldDirection(new THREE.Vector3()),
    );
    ray.ray.at(ray.intersectObject(scene)[0]?.distance ?? eye.distanceTo(centre), target);
  }
  for (const light of lights) light.removeFromParent();

  const floor = new THREE.Mesh(
    new THREE.CircleGeometry(size, 96).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial({ color: '#e9dcc4' }),
  );
  floor.position.set(centre.x, bounds.min.y - 1e-3 * size, centre.z);
  const root = new THREE.Group().add(scene);
  // A file that has its own camera has its own ground.
  if (!camera) root.add(floor);
  return { root: shaded(root), eye, target, sun, fov: camera?.fov ?? 40 };
}
