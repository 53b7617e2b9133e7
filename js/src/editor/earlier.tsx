// The unsaved edits of other runs. Each stays on offer until it is restored or discarded.
import { Icon } from "../form/icon.tsx";
import type { Session } from "./session.ts";

export function EarlierEdits({ session }: { session: Session }) {
  const { kernel } = session;
  const offers = kernel.earlier.value;
  return (
    <div class="earlier" aria-live="polite">
      {offers.map(({ number, text, lines }, at) => (
        <div key={number} class="notice" data-tone="info">
          <Icon name="info" />
          <p id={`earlier-${number}`}>
            {at ? "A run before that" : "An earlier run"} has unsaved edits, in{" "}
            {lines === 1 ? "1 line" : `${lines} lines`}.
          </p>
          <div>
            <button
              type="button"
              class="button small"
              aria-describedby={`earlier-${number}`}
              onClick={({ detail }) =>
                detail < 2 && session.restore(text)}
            >
              Restore
            </button>
            <button
              type="button"
              class="button small"
              aria-describedby={`earlier-${number}`}
              onClick={({ detail }) => {
                if (detail > 1) {
                  return; // The next offer has moved up under the pointer.
                }
                kernel.request({ kind: "discard", number });
                session.focus();
              }}
            >
              Discard
            </button>
          </div>
        </div>
      ))}
    </div>
  );
}
