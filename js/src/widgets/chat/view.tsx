import { useMemo, useState } from "preact/hooks";
import { useWords } from "../../form/context.ts";
import type { Item } from "../../form/protocol.ts";
import { Display } from "../../kit/display/display.tsx";
import { Windowed } from "../../kit/list/windowed.tsx";
import { ChatContext, Fold, type Named, type Part, Parts, Values } from "./parts.tsx";

interface Turn {
  role: string;
  name?: string;
  parts: Part[];
  /** Whatever else the message holds, such as ids and token counts. */
  details?: Named[];
}

const isFormatted = ({ parts }: Turn) => parts.some((part) => part.kind === "text" && part.html);

export default function Chat({ item }: { item: Item & { turns: Turn[] } }) {
  const t = useWords();
  const { turns } = item;
  const [plain, setPlain] = useState(false);
  const context = useMemo(() => ({ item, plain }), [item, plain]);
  const formatted = useMemo(() => turns.some(isFormatted), [turns]);
  const count = turns.length;
  return (
    <Display item={item}>
      {!count ? <p class="hint">{t("There are no messages.")}</p> : (
        <div class="frame">
          <ChatContext.Provider value={context}>
            <Windowed
              as="ol"
              class="chat"
              aria-label={item.label ?? t("Chat")}
              tabIndex={0}
              count={count}
              estimate={90}
            >
              {(at) => (
                <li key={at} data-role={turns[at].role} aria-posinset={at + 1} aria-setsize={count}>
                  <Message turn={turns[at]} before={turns[at - 1]} />
                </li>
              )}
            </Windowed>
          </ChatContext.Provider>
          <div class="bar">
            <span class="bar-text hint">
              {t("{count} turn|{count} turns", { count })}
            </span>
            {formatted && (
              <button
                type="button"
                class="button quiet small"
                aria-pressed={plain}
                onClick={() => setPlain(!plain)}
              >
                {t("Plain text")}
              </button>
            )}
          </div>
        </div>
      )}
    </Display>
  );
}

function Message({ turn: { role, name, parts, details }, before }: { turn: Turn; before?: Turn }) {
  const t = useWords();
  // An assistant's reasoning, calls and reply often come as several messages.
  const continues = role === "assistant" && before?.role === role && before.name === name &&
    before.parts.length > 0 && before.parts.at(-1)!.kind !== "text";
  const roles = new Map([
    ["user", t("user#role")],
    ["assistant", t("assistant#role")],
    ["system", t("system#role")],
    ["developer", t("developer#role")],
    ["tool", t("tool#role")],
    ["", t("Other#role")],
  ]);
  return (
    <div class={continues ? "chat-turn continues" : "chat-turn"}>
      <p class="chat-role">
        <bdi class={continues ? "unseen" : undefined}>{roles.get(role) ?? role}</bdi>
        {name && !continues && <bdi class="hint">{name}</bdi>}
      </p>
      <div class="chat-parts">
        <Parts parts={parts} />
        {!parts.length && !details && <p class="hint">{t("Empty message")}</p>}
        {details && (
          <Fold
            of={details}
            title={t("Details")}
            preview={[...new Set(details.map(([key]) => key))].join(", ")}
            open={!parts.length && !!role}
          >
            <Values values={details} />
          </Fold>
        )}
      </div>
    </div>
  );
}
