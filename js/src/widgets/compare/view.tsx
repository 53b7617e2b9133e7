import { useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import type { FileView } from "../../form/files.ts";
import { Icon } from "../../form/icon.tsx";
import { useFile, useNear } from "../../kit/display/loading.ts";
import type { Item } from "../../form/protocol.ts";
import { Display, Placeholder } from "../../kit/display/display.tsx";
import { Figure } from "../../kit/pictures/figure.tsx";

interface CompareItem extends Item {
  before?: FileView;
  after?: FileView;
  beforeLabel: string;
  afterLabel: string;
}

export default function Compare({ item }: { item: CompareItem }) {
  const t = useWords();
  const { beforeLabel, afterLabel } = item;
  const [box, near] = useNear();
  const [before, after] = [useFile(item.before, near), useFile(item.after, near)];
  const [split, setSplit] = useState(50);
  const [ratio, setRatio] = useState(2);
  const [damaged, setDamaged] = useState(false);

  if (damaged || before.error || after.error || !item.before?.size || !item.after?.size) {
    return (
      <Display item={item} box={box}>
        <div class="pair">
          <Figure file={item.before} caption={beforeLabel} />
          <Figure file={item.after} caption={afterLabel} />
        </div>
      </Display>
    );
  }
  const onError = () => setDamaged(true);
  return (
    <Display item={item} box={box}>
      <div class="frame">
        <div class="stage">
          {before.url && after.url
            ? (
              <div class="compare" dir="ltr" style={`--split:${split}%;--ratio:${ratio}`}>
                <img
                  src={after.url}
                  alt={afterLabel}
                  onError={onError}
                  onLoad={({ currentTarget: image }) =>
                    setRatio(image.naturalWidth / image.naturalHeight)}
                />
                <img class="before" src={before.url} alt={beforeLabel} onError={onError} />
                <input
                  type="range"
                  aria-label={t("Divider between {before} and {after}", {
                    before: beforeLabel,
                    after: afterLabel,
                  })}
                  aria-valuetext={`${split}% ${beforeLabel}`}
                  value={split}
                  onInput={(event) => setSplit(event.currentTarget.valueAsNumber)}
                />
                <span class="handle">
                  <Icon name="left" />
                  <Icon name="right" />
                </span>
              </div>
            )
            : <Placeholder file={item.after} loaded={before.url ? after : before} />}
        </div>
        <div class="bar sides" dir="ltr">
          <Side label={beforeLabel} file={item.before} />
          <Side label={afterLabel} file={item.after} />
        </div>
      </div>
    </Display>
  );
}

function Side({ label, file }: { label: string; file: FileView }) {
  return (
    <span class="bar-text">
      <bdi class="bar-name">{label}</bdi>
      <bdi class="hint">{file.name}</bdi>
    </span>
  );
}
