import { type CodeItem, Listing } from "../../kit/pane/listing.tsx";
import { WithText } from "../../kit/pane/pane.tsx";
import type { WidgetDefinition } from "../../form/widget.ts";

function Code({ item }: { item: CodeItem }) {
  return <WithText item={item}>{(text) => <Listing item={item} text={text} />}</WithText>;
}

export default { Draw: Code, wide: true } satisfies WidgetDefinition;
