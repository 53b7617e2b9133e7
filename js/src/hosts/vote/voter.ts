// What makes a browser one voter: a random number, which differs for each poll.
const DAYS = 30;
/** What a browser that keeps nothing connects as, only to learn the poll's language. */
export const NOBODY = "0".repeat(32);

const fresh = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0"))
    .join("");

/** The number that is kept for this poll, which is `offer` if there is none yet. Unlike a cookie,
 * this is on the disk at once, and two tabs that open together get the same. */
function agreed(code: string, offer: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("askforms-polls");
    opening.onupgradeneeded = () => opening.result.createObjectStore("voters");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const change = opening.result.transaction("voters", "readwrite", { durability: "strict" });
      const voters = change.objectStore("voters");
      const kept = voters.get(code);
      kept.onsuccess = () => kept.result ?? voters.put(offer, code);
      change.oncomplete = () => resolve(kept.result ?? offer);
      change.onabort = reject;
      opening.result.close();
    };
  });
}

/** Nothing if the browser keeps nothing, since each reload would then be another voter. */
export async function voterFor(root: string, code: string): Promise<string | undefined> {
  // It serves where there is no database, and outlasts a change of port.
  const name = `askforms-${code}`;
  const cookie = () => new RegExp(`${name}=([0-9a-f]{32})`).exec(document.cookie)?.[1];
  const offer = cookie() ?? fresh();
  const kept = await agreed(code, offer).catch(() => {});
  const terms = [`path=${root}p/${code}`, `max-age=${DAYS * 86_400}`, "samesite=strict"];
  document.cookie = [`${name}=${kept ?? offer}`, ...terms].join(";");
  return kept ?? cookie();
}
