// The library with rays alone, which is half the download. The engines have maps of their own.
import { raysWasm } from '../generated/raysWasm.js';
import { compile } from './compile.js';
import { instantiate, type Planner, type PlannerOptions } from './planner.js';

let compiled: Promise<WebAssembly.Module> | undefined;

/** It lacks `withPreset`, `withQuality`, `canServe` and `views`. */
export async function createRaysPlanner(
  options: Omit<PlannerOptions, 'methods'>,
): Promise<Planner> {
  return instantiate(await (compiled ??= compile(raysWasm)), options);
}
