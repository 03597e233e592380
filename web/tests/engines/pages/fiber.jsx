import { Canvas, useThree } from '@react-three/fiber';
import { addShadows } from 'gnomon-shadows/three';
import { StrictMode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';

import { readCanvas } from './common.js';

function Shadows() {
  const { gl, scene, invalidate } = useThree();
  useEffect(() => {
    const added = addShadows(gl, scene, { redraw: invalidate });
    return () => void added.then((shadows) => shadows.dispose());
  }, [gl, scene, invalidate]);
  return null;
}

/** The tile is outside the sun's map, so only rays give it a shadow. */
function App({ z, onCreated }) {
  const camera = { position: [0, 40, 0], up: [0, 0, -1], fov: 11.42 };
  return (
    <Canvas
      shadows="percentage"
      flat
      frameloop="demand"
      camera={camera}
      gl={{ preserveDrawingBuffer: true }}
      onCreated={onCreated}
      style={{ width: 64, height: 64 }}
    >
      <Shadows />
      <directionalLight castShadow position={[-8, 4, 0]} intensity={8} shadow-camera-left={4} />
      <mesh receiveShadow rotation-x={-Math.PI / 2}>
        <planeGeometry args={[9, 9]} />
        <meshLambertMaterial />
      </mesh>
      <mesh castShadow position={[0, 1, z]} rotation-x={-Math.PI / 2}>
        <planeGeometry />
      </mesh>
    </Canvas>
  );
}

/** Resolves once the shadow has been seen at each place that the tile is given. */
export async function followsProps() {
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  let canvas;
  for (const z of [0, 2]) {
    root.render(
      <StrictMode>
        <App z={z} onCreated={({ gl }) => (canvas = gl.domElement)} />
      </StrictMode>,
    );
    const green = (z) => readCanvas(canvas)[4 * ((32 + 8 * z) * 64 + 48) + 1];
    for (let frames = 0; !(canvas && green(z) === 0 && green(2 - z) === 255); frames++) {
      if (frames > 1200) throw new Error(`no shadow at ${z}`);
      await new Promise(requestAnimationFrame);
    }
  }
  root.unmount();
}
