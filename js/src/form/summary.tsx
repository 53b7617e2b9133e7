// "There is a problem": every message again, each as a link to its field.
import { useStore } from "./context.ts";
import { messagesOf, seek } from "./field.tsx";

export function Summary() {
  const store = useStore();
  const general = store.problems.value;
  const fields = store.fields.visible.value.filter(({ problems }) => problems.value.length);
  if (!general.length && !fields.length) return null;
  return (
    <div class="summary" data-tone="bad" tabIndex={-1} role="alert" aria-labelledby="summary">
      <h3 id="summary">There is a problem</h3>
      <ul>
        {messagesOf(general).map(({ message }) => <li key={message}>{message}</li>)}
        {fields.flatMap(({ item, problems }) =>
          messagesOf(problems.value).map((problem) => (
            <li key={item.id + problem.message}>
              <a
                href={`#${item.id}`}
                onClick={(event) => {
                  event.preventDefault();
                  event.stopPropagation();
                  seek(event.currentTarget.closest("form")!, item, problem);
                }}
              >
                {problem.message}
              </a>
            </li>
          ))
        )}
      </ul>
    </div>
  );
}
