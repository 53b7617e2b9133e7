// The parts of one message, as core/widgets/catalog/chat.py describes them.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useReducer } from "preact/hooks";
import { useStore, useWords } from "../../form/context.ts";
import type { FileView } from "../../form/files.ts";
import { Icon } from "../../form/icon.tsx";
import { revealed } from "../../form/invisible.ts";
import type { Item } from "../../form/protocol.ts";
import { Figure } from "../../kit/pictures/figure.tsx";

/** `html` is empty for a text that is best left plain, and `true` until it has been asked for. */
type Said = { kind: "text"; text: string; html?: string | true };
type Result = { kind: "result"; id: string; failed: boolean; parts: Part[] };
export type Named = [name: string, text: string];

export type Part =
  | Said
  | { kind: "reasoning" | "refusal"; text: string }
  | { kind: "image"; file?: FileView; url?: string; address?: string }
  | { kind: "call"; id: string; name: string; given: Named[]; result?: Result }
  | Result
  | { kind: "unknown"; type: string; text: string };

export const ChatContext = createContext<{ item: Item; plain: boolean }>(null as never);

const FIRST = { characters: 2000, lines: 14 };
/** Each press shows so much more, since laying out megabytes would freeze the page. */
const STEP = 100_000;
/** A longer reply starts as plain text that is cut short. */
const LONGEST_FORMATTED = 20_000;

/** By the part, since a message is drawn anew whenever it scrolls back into view. */
const opened = new WeakMap<object, number>();

function useOpened(part: object): [number | undefined, (to: number) => void] {
  const [, redraw] = useReducer((turn: number, _: void) => turn + 1, 0);
  return [opened.get(part), (to) => (opened.set(part, to), redraw())];
}

export function Parts({ parts }: { parts: Part[] }) {
  return <>{parts.map((part, at) => <Drawn key={at} part={part} />)}</>;
}

function Drawn({ part }: { part: Part }) {
  const t = useWords();
  switch (part.kind) {
    case "text":
      return <Speech part={part} />;
    case "reasoning":
      if (!part.text) {
        return <p class="hint">{t("Reasoning, which the provider does not disclose")}</p>;
      }
      return (
        <Fold of={part} title={t("Reasoning")} preview={part.text}>
          <Plain of={[part, 0]} text={part.text} />
        </Fold>
      );
    case "refusal":
      return (
        <div class="notice" data-tone="warn">
          <b>{t("Refused:")}</b>
          <Plain of={[part, 0]} text={part.text} />
        </div>
      );
    case "image":
      return <Image {...part} />;
    case "call":
      return (
        <div class="chat-tool">
          <div class="chat-tool-head">
            <span class="hint">{t("Tool call")}</span>
            <bdi class="mono">{part.name}</bdi>
            <bdi class="hint chat-id">{part.id}</bdi>
          </div>
          {part.given.length > 0 && <Values values={part.given} />}
          {part.result && <Outcome result={part.result} />}
        </div>
      );
    case "result":
      return (
        <div class="chat-tool">
          <Outcome result={part} id={part.id} />
        </div>
      );
    case "unknown":
      return (
        <Fold
          of={part}
          title={part.type || t("Data")}
          preview={part.text}
          open={part.text.length < 400}
        >
          <div class="chat-code" dir="ltr">
            <Plain of={[part, 0]} text={part.text} />
          </div>
        </Fold>
      );
  }
}

function Speech({ part }: { part: Said }) {
  const store = useStore();
  const { item, plain } = useContext(ChatContext);
  const [, redraw] = useOpened(part);
  useEffect(() => {
    if (part.html !== true || part.text.length > LONGEST_FORMATTED) return;
    // Not for a message that is only scrolled past.
    const timer = setTimeout(async () => {
      const response = await store.request(item, "format", { text: part.text }).catch(() => {});
      if (!response) return;
      part.html = JSON.parse(await new Blob([response]).text());
      redraw(1);
    }, 60);
    return () => clearTimeout(timer);
  }, [part]);
  if (plain || !part.html || part.html === true) {
    return <Plain of={[part, 0]} text={part.text} roomy={part.html !== undefined} />;
  }
  // Python escapes any HTML in the text.
  // deno-lint-ignore react-no-danger
  return <div class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: revealed(part.html) }} />;
}

/** How much of each long text is shown, by what holds it. */
const lengths = new WeakMap<object, number[]>();

function Plain(
  { of: [holder, at], text, roomy }: { of: [object, number]; text: string; roomy?: boolean },
) {
  const t = useWords();
  const [, redraw] = useReducer((turn: number, _: void) => turn + 1, 0);
  const first = roomy
    ? LONGEST_FORMATTED
    : text.slice(0, FIRST.characters).split("\n", FIRST.lines).join("\n").length;
  let end = lengths.get(holder)?.[at] ?? first;
  if (text.length - end < 200) end = text.length;
  else if (text.codePointAt(end - 1)! > 0xffff) end++;
  const left = text.length - end;
  function toggle() {
    const shown = lengths.get(holder) ?? [];
    shown[at] = left ? end + STEP : first;
    lengths.set(holder, shown);
    redraw();
  }
  return (
    <div>
      <p class="chat-text" dir="auto">{text.slice(0, end)}</p>
      {(left > 0 || text.length - first >= 200) && (
        <button type="button" class="link chat-more" onClick={toggle}>
          {t(left ? "Show more ({count} characters left)" : "Show less", { count: left })}
        </button>
      )}
    </div>
  );
}

interface FoldProps {
  of: object;
  title: string;
  preview: string;
  open?: boolean;
  children: ComponentChildren;
}

export function Fold({ of, title, preview, open: atFirst, children }: FoldProps) {
  const [state, set] = useOpened(of);
  const open = state === undefined ? !!atFirst : state > 0;
  return (
    <div class="chat-fold">
      <button type="button" aria-expanded={open} onClick={() => set(+!open)}>
        <Icon name={open ? "down" : "right"} />
        <bdi>{title}</bdi>
        {!open && <bdi class="chat-preview">{preview.slice(0, 200).toWellFormed()}</bdi>}
      </button>
      {open && <div class="chat-folded">{children}</div>}
    </div>
  );
}

export function Values({ values }: { values: Named[] }) {
  return (
    <div class="chat-values chat-code" dir="ltr">
      {values.flatMap(([name, text], at) => [
        <bdi key={`name${at}`} class="chat-key">{name}</bdi>,
        <Plain key={at} of={[values, at]} text={text} />,
      ])}
    </div>
  );
}

function Outcome({ result: { failed, parts }, id }: { result: Result; id?: string }) {
  const t = useWords();
  return (
    <div class="chat-result" data-tone={failed ? "bad" : undefined}>
      <div class="chat-tool-head">
        <span class="hint">{t(failed ? "Error" : parts.length ? "Result" : "Empty result")}</span>
        {id && <bdi class="hint chat-id">{id}</bdi>}
      </div>
      {parts.length > 0 && (
        <div class="chat-parts">
          <Parts parts={parts} />
        </div>
      )}
    </div>
  );
}

function Image({ file, url, address }: Part & { kind: "image" }) {
  const t = useWords();
  if (file || url) {
    return (
      <div class="chat-image">
        {file ? <Figure file={file} /> : <img src={url} alt={t("Image in the message")} />}
      </div>
    );
  }
  return (
    <p class="hint chat-unloaded">
      <Icon name="file" />
      {address
        ? (
          <span>
            {t.rich("Image not loaded: {address}", { address })}
          </span>
        )
        : t("An image whose data is damaged, or is no image")}
    </p>
  );
}
