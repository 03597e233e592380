// A forward renderer on WebGL 2, with shadows. docs/web.md quotes it.
import { createShadows, type DrawCasters, type ShadowOptions } from 'gnomon-shadows/webgl2';

import type { Scene } from './scene.js';

const vertexGlsl = /* glsl */ `
uniform mat4 clip_from_world;
layout(location = 0) in vec3 vertex;
out vec3 position;
centroid out vec3 inside;

void main() {
  position = inside = vertex;
  gl_Position = clip_from_world * vec4(vertex, 1);
}`;

const fragmentGlsl = /* glsl */ `
uniform vec4 projection[4];
uniform uint light;
in vec3 position;
centroid in vec3 inside;
out vec4 color;

void main() {
  GnomonFragment fragment =
      GnomonFragment(position, dFdx(position), dFdy(position), inside, vec3(0), gl_FragCoord.xy);
  GnomonProjection view =
      GnomonProjection(projection[0], projection[1], projection[2], projection[3]);
  float lit = gnomon_visibility(light, gnomon_raster_receiver(fragment, view));
  color = vec4(vec3(lit), 1);
}`;

/** The renderer, as it was before it had shadows. */
function createHost(gl: WebGL2RenderingContext, scene: Scene) {
  const vertexArrays = scene.meshes.map(({ positions, indices }) => {
    const vertexArray = gl.createVertexArray();
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, positions, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    return vertexArray;
  });
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);

  const createProgram = (vertex: string, fragment: string): WebGLProgram => {
    const program = gl.createProgram();
    for (const [stage, text] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(stage)!;
      gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${text}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
        throw new Error(gl.getShaderInfoLog(shader)!);
    }
    gl.linkProgram(program);
    return program;
  };

  const use = (program: WebGLProgram, clipFromWorld: Float32Array): void => {
    gl.useProgram(program);
    gl.uniformMatrix4fv(gl.getUniformLocation(program, 'clip_from_world'), false, clipFromWorld);
  };

  const drawMesh = (index: number): void => {
    gl.bindVertexArray(vertexArrays[index]);
    gl.drawElements(gl.TRIANGLES, scene.meshes[index].indices.length, gl.UNSIGNED_INT, 0);
  };

  const draw = (program: WebGLProgram, light: number, projection: Float32Array): void => {
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    use(program, scene.clipFromWorld);
    gl.uniform4fv(gl.getUniformLocation(program, 'projection'), projection);
    gl.uniform1ui(gl.getUniformLocation(program, 'light'), light);
    vertexArrays.forEach((_, index) => drawMesh(index));
  };
  return { createProgram, use, drawMesh, draw };
}

export async function start(gl: WebGL2RenderingContext, scene: Scene, options: ShadowOptions) {
  const shadows = await createShadows(gl, options);
  const { planner } = shadows;
  const light = planner.addLight(scene.light(planner));
  const meshOf: number[] = [];
  for (const [i, { positions, indices }] of scene.meshes.entries()) {
    const mesh = await planner.addMeshAsync({ positions, indices });
    meshOf[planner.addCaster({}, { mesh }).index] = i;
  }

  /** Again, after the context has been lost and restored. */
  function createGpuObjects(): () => void {
    const host = createHost(gl, scene);
    const program = host.createProgram(vertexGlsl, shadows.glsl + fragmentGlsl);
    shadows.attach(program);

    const depthOnly = host.createProgram(vertexGlsl, 'void main() {}');
    const drawCasters: DrawCasters = ({ clipFromOrigin, casters, casterCount }) => {
      host.use(depthOnly, clipFromOrigin);
      for (let i = 0; i < casterCount; ++i) host.drawMesh(meshOf[casters[i].index]);
    };

    const frame = { cameras: [scene.camera] };
    return function drawFrame(): void {
      shadows.update(frame, drawCasters);
      host.draw(program, light.index, shadows.projection());
    };
  }
  return { shadows, drawFrame: createGpuObjects(), createGpuObjects };
}
