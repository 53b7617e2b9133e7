// Gives a file's bytes a type that is harmless even in a tab of its own, where a blob: address
// has all the rights of the notebook's page.
import type { Rendition } from "../../form/files.ts";
import type { Words } from "../../form/words.ts";

export type Use = "view" | "thumbnail" | "screen" | "upright" | "download";

/** With no `+xml` and no parameter, since in the inbox any job may name the type. */
const NOT_TEXT = /^((image|audio|video)\/[\w.-]+|application\/pdf)$/;

/** What to ask Python for, if not the file as it is. */
export function renditionFor(mime: string, use: Use): Rendition | undefined {
  if (use === "download" || mime === "image/svg+xml") return undefined;
  if (!NOT_TEXT.test(mime)) return "text";
  if (use !== "view") return use;
  return mime === "image/png" || mime === "image/tiff" ? "picture" : undefined;
}

export async function viewable(t: Words, blob: Blob, mime: string): Promise<Blob> {
  if (mime === "image/svg+xml") return await inert(t, blob);
  // A TIFF arrives as a PNG. A thumbnail may be a JPEG, which an image tells by its content.
  const type = NOT_TEXT.test(mime) ? mime.replace("tiff", "png") : "text/plain;charset=utf-8";
  return blob.slice(0, blob.size, type);
}

/** An SVG of ours that holds theirs as an image, in which no script runs and nothing loads. */
async function inert(t: Words, blob: Blob): Promise<Blob> {
  const type = "image/svg+xml";
  const image = new Image();
  image.src = await new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(blob.slice(0, blob.size, type));
  });
  await image.decode().catch(() => {
    throw new Error(t("This SVG is not well formed, or lacks its xmlns attribute."));
  });
  const [width, height] = [image.naturalWidth || 300, image.naturalHeight || 150];
  const size = `width="${width}" height="${height}"`;
  return new Blob([
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" ${size}>`,
    `<image ${size} href="${image.src}"/></svg>`,
  ], { type });
}
