// Turns code that Python sent into a module.

export const fromBase64 = (text: string) =>
  Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

export async function evaluate<M>(gzipped: BlobPart): Promise<M> {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const source = await new Response(stream).arrayBuffer();
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}
