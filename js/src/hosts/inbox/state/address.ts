// What the address bar says, which is all that decides what is shown.

export interface Place {
  ask: string | null;
  /** The history's search, if the list is the history and not the waiting asks. */
  query: string | null;
}

export const WAITING: Place = { ask: null, query: null };

export function placeOf(
  root: string,
  { pathname, search }: Pick<URL, "pathname" | "search">,
): Place {
  const path = pathname.slice(root.length);
  const query = new URLSearchParams(search).get("q");
  if (path === "history") return { ask: null, query: query ?? "" };
  const ask = /^ask\/(.+)/.exec(path)?.[1];
  return ask ? { ask, query } : WAITING;
}

export function addressOf(root: string, { ask, query }: Place): string {
  const search = query === null ? "" : `?${new URLSearchParams({ q: query })}`;
  if (ask) return `${root}ask/${ask}${search}`;
  return query === null ? root : `${root}history${query && search}`;
}

/** The token in a pasted link. What was pasted may also be the token alone. */
export const tokenIn = (text: string) =>
  (/[?&]token=([\w-]+)/.exec(text) ?? /^\s*([\w-]{20,})\s*$/.exec(text))?.[1];
