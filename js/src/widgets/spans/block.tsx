// One block of the text. It is cut wherever a span starts or ends, so spans may overlap freely:
// each has a line of its own under the text, and its label's name at its end.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { coloured, hueOf } from "../../kit/regions/labels.tsx";
import type { Mark } from "../../kit/regions/packing.ts";
import { drawn, type Source, type Stretch } from "./text.ts";

/** There is room for this many lines under a line of text. */
const LANES = 3;

export interface Placed {
  mark: Mark;
  from: number;
  to: number;
}

/** The spans that reach into a block, in order, and a text that changes whenever they do. */
export interface Share {
  spans: Placed[];
  key: string;
}

export function shares(source: Source, marks: Mark[]): Share[] {
  const all = source.cuts.slice(1).map((): Share => ({ spans: [], key: "" }));
  for (const mark of marks) {
    const [from, to] = source.stretchOf(mark.at);
    for (let n = Math.max(0, source.blockAt(from)); n < all.length && source.cuts[n] < to; n++) {
      all[n].spans.push({ mark, from, to });
      all[n].key += `${mark.id} ${from} ${to} ${mark.label},`;
    }
  }
  return all;
}

interface Props {
  source: Source;
  index: number;
  share: Share;
  labels: string[];
  chosen?: Mark;
  /** The stretch that is selected by keyboard or by touch, from its anchor to the caret. */
  selection: Stretch;
}

export function Block(props: Props) {
  const { source, index, share, labels, chosen, selection: [anchor, caret] } = props;
  const [start, end] = source.cuts.slice(index, index + 2);
  const within = (at: number) => Math.max(start, Math.min(at, end));
  const [low, high] = [within(Math.min(anchor, caret)), within(Math.max(anchor, caret))];
  const ownCaret = source.blockAt(caret) === index ? caret : -1;
  const ownChosen = share.spans.find(({ mark }) => mark.id === chosen?.id);

  const isByCaret = Math.abs(source.blockAt(caret) - index) < 2;

  const content = useMemo(() => {
    const edges = share.spans.flatMap(({ from, to }) => [from, to]);
    const cuts = [...new Set([start, end, low, high, ownCaret, ...edges].map(within))]
      .sort((a, b) => a - b);
    const [starting, ending] = (["from", "to"] as const)
      .map((edge) => Map.groupBy(share.spans, (span) => span[edge]));
    const nodes: VNode[] = [];
    /** The spans that cover the piece, each on its line. */
    const lanes: (Placed | undefined)[] = share.spans.filter(({ from }) => from < start);

    cuts.forEach((at, n) => {
      if (at === ownChosen?.to && at > start) nodes.push(handle(ownChosen, 1));
      if (at === ownCaret) nodes.push(<span key="caret" class="spans-caret" />);
      for (const span of at > start ? ending.get(at) ?? [] : []) {
        lanes[lanes.indexOf(span)] = undefined;
        if (labels.length) nodes.push(tag(span, labels[span.mark.label] ?? "?"));
      }
      if (at === end) return;
      for (const span of starting.get(at) ?? []) {
        lanes[lanes.includes(undefined) ? lanes.indexOf(undefined) : lanes.length] = span;
      }
      if (at === ownChosen?.from) nodes.push(handle(ownChosen, 0));
      const isChosen = !!ownChosen && lanes.includes(ownChosen);
      const top = isChosen ? ownChosen : shortest(lanes);
      const Piece = top ? "mark" : "span";
      nodes.push(
        <Piece
          key={at}
          class={`${isChosen ? "chosen" : ""}${low <= at && at < high ? " selected" : ""}`}
          data-from={at}
          data-to={cuts[n + 1]}
          data-hue={top && ""}
          style={top && `--hue:${hueOf(top.mark.label)};background-image:${lines(lanes)}`}
        >
          {drawn(source.text.slice(at, cuts[n + 1]))}
        </Piece>,
      );
    });
    return <>{nodes}</>;
  }, [source, share.key, low < high && low, low < high && high, ownCaret, ownChosen?.mark.id]);
  const rows = useMemo(() => rowsIn(source.text.slice(start, end)), [source, index]);

  return (
    <div class={isByCaret ? "spans-block by-caret" : "spans-block"} style={`--rows:${rows}`}>
      {content}
    </div>
  );
}

/** About how many lines a text takes, which stands in for its height until it is in view. */
const rowsIn = (text: string) =>
  text.trimEnd().split("\n").reduce((rows, line) => rows + Math.ceil((line.length + 1) / 70), 0);

export function shortest(spans: (Placed | undefined)[]): Placed | undefined {
  const length = (span?: Placed) => span ? span.to - span.from : Infinity;
  return spans.reduce((best, span) => length(span) < length(best) ? span : best, undefined);
}

const lines = (lanes: (Placed | undefined)[]) =>
  lanes.slice(0, LANES).map((span) =>
    span ? `linear-gradient(oklch(66% .17 ${hueOf(span.mark.label)}) 0 0)` : "none"
  ).join();

/** Its name is an attribute, so that it is no part of a selection or of what is copied. */
const tag = ({ mark }: Placed, name: string) => (
  <span
    key={`tag ${mark.id}`}
    class="spans-tag"
    data-mark={mark.id}
    data-name={drawn(name)}
    {...coloured(mark.label)}
  />
);

const handle = ({ mark }: Placed, edge: number) => (
  <span key={`edge ${edge}`} class="spans-handle" data-edge={edge} {...coloured(mark.label)} />
);
