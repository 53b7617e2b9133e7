import { useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import { useFile, useNear } from "../../kit/display/loading.ts";
import { Display, FileBar, type FileItem, Placeholder } from "../../kit/display/display.tsx";

export default function Media({ item }: { item: FileItem }) {
  const t = useWords();
  const { file } = item;
  const [box, near] = useNear();
  const loaded = useFile(file, near);
  const [failed, setFailed] = useState(false);
  const error = t(
    "This file is damaged, or this browser lacks its codec. Download it to play it elsewhere.",
  );
  const Player = file.mime?.startsWith("audio/") ? "audio" : "video";
  return (
    <Display item={item} box={box}>
      <div class="frame">
        {loaded.url && !failed
          ? (
            <Player
              class="player"
              aria-label={item.label ?? file.name}
              src={loaded.url}
              controls
              preload="metadata"
              onError={() => setFailed(true)}
            />
          )
          : <Placeholder file={file} loaded={failed ? { done: 1, error } : loaded} />}
        {file.size && <FileBar file={file} />}
      </div>
    </Display>
  );
}
