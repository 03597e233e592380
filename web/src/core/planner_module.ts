import { plannerWasm } from '../generated/plannerWasm.js';
import { compile } from './compile.js';

let compiled: Promise<WebAssembly.Module> | undefined;

/** The library, compiled when it is first needed. */
export function plannerModule(): Promise<WebAssembly.Module> {
  return (compiled ??= compile(plannerWasm));
}
