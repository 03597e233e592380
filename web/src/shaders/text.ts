// Shader text for any request, from the library's translator.
import { Heap } from '../core/heap.js';
import { valueOf } from '../core/marshal.js';
import { wholeModule } from '../core/whole.js';
import * as C from '../generated/c.js';

/** For WebGPU, and for WebGL 2. */
export type Language = 'wgsl' | 'essl300';

let translator: Promise<Heap> | undefined;

async function translate(
  language: Language,
  call: (heap: Heap, language: number) => void,
): Promise<string> {
  const heap = await (translator ??= wholeModule().then((module) => Heap.create(module)));
  call(heap, valueOf(C.languageNames, language, 'language'));
  heap.check();
  const address = heap.word(heap.out);
  const text = heap.text(address);
  heap.c.gnomon_free_text(address);
  return text;
}

/**
 * `gnomon_visibility` and what it needs, to go before your shading code. It holds the planner's
 * methods, filters and soft lights, unless `options` says otherwise.
 */
export function receiverLibrary(
  planner: { readonly options: Pick<C.ReceiverOptions, 'methods' | 'filters' | 'softLights'> },
  language: Language,
  options: C.ReceiverOptions = {},
): Promise<string> {
  return translate(language, (heap, languageValue) => {
    const { methods, filters, softLights } = planner.options;
    heap.c.gnomon_default_receiver_options(heap.a);
    for (const fields of [{ methods, filters, softLights }, options]) {
      C.writeReceiverOptions(heap, heap.a, fields, "the receiver's options");
    }
    heap.c.gnomon_receiver_library(heap.status, languageValue, heap.a, heap.out);
  });
}

/** A whole shader for the atlas's commands, whose entry point is `main`. */
export function commandShader(language: Language, shader: C.CommandShader): Promise<string> {
  return translate(language, (heap, languageValue) => {
    const shaderValue = valueOf(C.commandShaderNames, shader, 'shader');
    heap.c.gnomon_command_shader_text(heap.status, languageValue, shaderValue, heap.out);
  });
}
