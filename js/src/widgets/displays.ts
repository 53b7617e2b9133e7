// The widgets that show text, code and files.
import { type ComponentType, h } from "preact";
import { Callout } from "./callout/callout.tsx";
import { Code } from "./code/code.tsx";
import { Compare } from "./compare/compare.tsx";
import { Diff } from "./diff/diff.tsx";
import { FileList } from "./file-list/file-list.tsx";
import { Gallery, restorePicks } from "./gallery/gallery.tsx";
import { Image } from "./image/image.tsx";
import { Json } from "./json/json.tsx";
import { Markdown } from "./markdown/markdown.tsx";
import { Media } from "./media/media.tsx";
import { Pdf } from "./pdf/pdf.tsx";
import type { WidgetTable } from "../form/widget.ts";

/** Draws nothing, not even the label, where the data has no value to show. */
function unlessAbsent<I>(Draw: ComponentType<{ item: I }>) {
  return ({ item }: { item: I & { absent?: true } }) => item.absent ? null : h(Draw, { item });
}

export const DISPLAYS: WidgetTable = {
  markdown: { Draw: unlessAbsent(Markdown) },
  callout: { Draw: unlessAbsent(Callout) },
  image: { Draw: unlessAbsent(Image) },
  gallery: { Draw: Gallery, restore: restorePicks, wide: true },
  compare: { Draw: unlessAbsent(Compare) },
  pdf: { Draw: unlessAbsent(Pdf) },
  media: { Draw: unlessAbsent(Media) },
  code: { Draw: unlessAbsent(Code), wide: true },
  diff: { Draw: unlessAbsent(Diff), wide: true },
  json: { Draw: unlessAbsent(Json) },
  "file-list": { Draw: FileList },
};
