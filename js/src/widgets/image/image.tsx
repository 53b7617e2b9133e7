import { Display, type FileItem } from "../../kit/display/display.tsx";
import { Figure } from "../../kit/pictures/figure.tsx";
import type { WidgetDefinition } from "../../form/widget.ts";

function Image({ item }: { item: FileItem & { caption?: string } }) {
  return (
    <Display item={item}>
      <Figure file={item.file} caption={item.caption} />
    </Display>
  );
}

export default { Draw: Image } satisfies WidgetDefinition;
