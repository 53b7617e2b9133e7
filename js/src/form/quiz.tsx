// The foot of a quiz question: the verdict on the last try, Skip, and the tries that are left.
import { useStore } from "./context.ts";
import { revealed } from "./invisible.ts";

export function Verdict() {
  const { heading, tone, html, tries } = useStore().remark.value!;
  return (
    <div class="verdict-room" role="status">
      {heading && (
        <div key={tries} class="notice marked" data-tone={tone}>
          <strong>{heading}</strong>
          {/* deno-lint-ignore react-no-danger */}
          <div class="prose" dir="auto" dangerouslySetInnerHTML={{ __html: revealed(html) }} />
        </div>
      )}
    </div>
  );
}

export function QuizActions({ onRefused }: { onRefused(): void }) {
  const store = useStore();
  const { t, view, remark } = store;
  // A double click must not spend two tries, nor skip the question that takes this one's place.
  const single = (event: MouseEvent) => event.detail < 2 || event.preventDefault();
  return (
    <div class="actions">
      <button
        type="submit"
        class="button primary"
        onClick={single}
        onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      >
        {view.submit ?? t("Submit")}
      </button>
      <button
        type="button"
        class="button"
        onClick={(event) => single(event) && store.decline("", onRefused)}
      >
        {t("Skip")}
      </button>
      <span class="progress" role="status">{remark.value!.note}</span>
    </div>
  );
}
