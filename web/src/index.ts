// The planner, for hosts that do their own uploads and drawing. `gnomon-shadows/webgpu` and
// `gnomon-shadows/webgl2` do those for you.
export type { AlphaMapData } from './core/alpha_maps.js';
export type { Geometry } from './core/casters.js';
export { type ErrorCode, GnomonError } from './core/errors.js';
export type { AlphaMap, Caster, Light, Mesh, Skin } from './core/handles.js';
export type { Matrix, Vector } from './core/marshal.js';
export type { MeshData } from './core/mesh_data.js';
export type { Loading } from './core/meshes.js';
export {
  type Command,
  dataTextureWidth,
  type Plan,
  type Rect,
  type Span,
  type Upload,
} from './core/plan.js';
export {
  type Camera,
  type Frame,
  type LightState,
  type Planner,
  type PlannerOptions,
  type Stats,
  type ViewInfo,
} from './core/planner.js';
export { createPlanner } from './core/whole.js';
export type { SkinData } from './core/skins.js';
export type {
  Accessors,
  BiasOptions,
  Bounds,
  CasterOptions,
  CommandKind,
  CommandShader,
  Conventions,
  Cull,
  Effort,
  EsmOptions,
  Filter,
  FilterOptions,
  Fit,
  FitOptions,
  LightOptions,
  LightShape,
  LightType,
  Method,
  PcssOptions,
  Preset,
  Quality,
  ReceiverOptions,
  SquareOptions,
  Target,
  Update,
} from './generated/c.js';
export { commandShader, type Language, receiverLibrary } from './shaders/text.js';
