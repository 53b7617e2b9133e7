import { useWords } from "../../form/context.ts";
import { useFile, useNear } from "../../kit/display/loading.ts";
import { Listing } from "../../kit/pane/listing.tsx";
import { Display, FileBar } from "../../kit/display/display.tsx";
import { type TextItem, WithText } from "../../kit/pane/pane.tsx";
import { useScrolling } from "../../kit/display/scrolling.ts";
import type { WidgetDefinition } from "../../form/widget.ts";
import { revealed } from "../../form/invisible.ts";

interface MarkdownItem extends TextItem {
  /** Made by Python, which escapes raw HTML. Left out where the text is too much to format. */
  html?: string;
}

function Markdown({ item }: { item: MarkdownItem }) {
  const t = useWords();
  if (item.html === undefined) {
    const remark = t("Too long or too tangled to format, so it is shown as text.");
    return (
      <WithText item={item}>
        {(text) => <Listing item={item} text={text} remark={remark} />}
      </WithText>
    );
  }
  return item.file ? <FromFile item={item} /> : (
    <Display item={item}>
      <Prose item={item} />
    </Display>
  );
}

function FromFile({ item }: { item: MarkdownItem }) {
  const [box, near] = useNear();
  const { url } = useFile(item.file, near);
  return (
    <Display item={item} box={box}>
      <div class="frame">
        <Prose item={item} />
        <FileBar file={item.file!} url={url} />
      </div>
    </Display>
  );
}

function Prose({ item }: { item: MarkdownItem }) {
  return (
    // deno-lint-ignore react-no-danger
    <div
      class="prose"
      dir="auto"
      {...useScrolling(item)}
      dangerouslySetInnerHTML={{ __html: revealed(item.html!) }}
    />
  );
}

export default { Draw: Markdown } satisfies WidgetDefinition;
