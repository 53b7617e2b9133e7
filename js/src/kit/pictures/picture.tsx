// An image file at the size that its box allows, or what stands in for it.
import { useLayoutEffect, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import type { FileView } from "../../form/files.ts";
import type { Words } from "../../form/words.ts";
import type { Loaded } from "../display/loading.ts";
import { Placeholder } from "../display/display.tsx";

/** An image smaller than this, such as a sample of 8 by 8, is blown up with sharp pixels. */
const TINY = 96;

export const unreadable = (t: Words): Loaded => ({
  done: 1,
  error: t("This image is damaged, or this browser cannot read it."),
});

/** `url`, except that a picture stays until the one that takes its place can be painted. */
function useDecoded(url?: string): string | undefined {
  const [shown, setShown] = useState(url);
  useLayoutEffect(() => {
    if (!url || !shown || url === shown) return setShown(url);
    let wanted = true;
    const next = Object.assign(new Image(), { src: url });
    next.decode().catch(() => {}).then(() => wanted && setShown(url));
    return () => wanted = false;
  }, [url]);
  return url && (shown ?? url);
}

export function Picture({ file, loaded, alt }: { file?: FileView; loaded: Loaded; alt: string }) {
  const t = useWords();
  const [size, setSize] = useState<[number, number]>();
  const [damaged, setDamaged] = useState<string>();
  const url = useDecoded(loaded.url);
  if (damaged && damaged === url) {
    return <Placeholder file={file} loaded={unreadable(t)} />;
  }
  if (!url) return <Placeholder file={file} loaded={loaded} />;
  return (
    <img
      class={size && Math.max(...size) < TINY ? "picture tiny" : "picture"}
      style={size && `--width:${size[0]}px;--ratio:${size[0] / size[1]}`}
      src={url}
      alt={alt}
      decoding={size ? "sync" : "async"}
      draggable={false}
      onLoad={({ currentTarget: image }) => setSize([image.naturalWidth, image.naturalHeight])}
      onError={() => setDamaged(url)}
    />
  );
}
