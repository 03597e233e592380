// The whole library: rays, the atlas and the shaders' translator.
import { wholeWasm } from '../generated/wholeWasm.js';
import { compile } from './compile.js';
import { instantiate, type Planner, type PlannerOptions } from './planner.js';

let compiled: Promise<WebAssembly.Module> | undefined;

export const wholeModule = (): Promise<WebAssembly.Module> => (compiled ??= compile(wholeWasm));

/** Compiles the library, if this is the first planner, and gives the planner a memory of its own. */
export async function createPlanner(options: PlannerOptions = {}): Promise<Planner> {
  return instantiate(await wholeModule(), options);
}
