// Gives a file's bytes a type that is harmless even in a tab of its own, where a blob: address
// has all the rights of the notebook's page.

export async function viewable(blob: Blob, mime: string): Promise<Blob> {
  if (mime === "image/svg+xml") return await inert(blob);
  if (/^(image|audio|video)\/|^application\/pdf$/.test(mime)) return blob.slice(0, blob.size, mime);
  return new Blob([await textOf(blob)], { type: "text/plain;charset=utf-8" });
}

/** The text of a file in one of the encodings that a snapshot admits. */
export async function textOf(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const marked = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[bytes[0] << 8 | bytes[1]];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** An SVG of ours that holds theirs as an image, in which no script runs and nothing loads. */
async function inert(blob: Blob): Promise<Blob> {
  const type = "image/svg+xml";
  const image = new Image();
  image.src = await new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(blob.slice(0, blob.size, type));
  });
  await image.decode().catch(() => {
    throw new Error("This SVG is not well formed, or lacks its xmlns attribute.");
  });
  const [width, height] = [image.naturalWidth || 300, image.naturalHeight || 150];
  const size = `width="${width}" height="${height}"`;
  return new Blob([
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ${size}>`,
    `<image ${size} href="${image.src}"/></svg>`,
  ], { type });
}
