/** Compiles WebAssembly that the build deflated, and wrote in base64. */
export async function compile(embedded: string): Promise<WebAssembly.Module> {
  const text = atob(embedded);
  const deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) deflated[i] = text.charCodeAt(i);
  const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream('deflate-raw'));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}
