import { useFile, useNear } from "../../kit/display/loading.ts";
import { Display, FileBar, type FileItem, Placeholder } from "../../kit/display/display.tsx";

const NO_VIEWER = {
  done: 1,
  error: "This browser has no PDF viewer. Download the file to read it.",
};

export default function Pdf({ item }: { item: FileItem }) {
  const { file } = item;
  const [box, near] = useNear();
  const loaded = useFile(file, near);
  return (
    <Display item={item} box={box}>
      <div class="frame">
        {loaded.url && navigator.pdfViewerEnabled
          ? <iframe class="pdf" title={file.name} src={`${loaded.url}#navpanes=0&view=FitH`} />
          : <Placeholder file={file} loaded={loaded.url ? NO_VIEWER : loaded} />}
        {file.size && <FileBar file={file} url={loaded.url} />}
      </div>
    </Display>
  );
}
