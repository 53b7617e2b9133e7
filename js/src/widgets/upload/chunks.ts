// One file, sent in chunks. Whatever carries them repeats a lost one, and Python ignores repeats.

/** What Python says of a file once all of it has arrived. */
export interface Arrived {
  name: string;
  type: string;
}

export interface Route {
  chunkBytes: number;
  send(index: number, data: string): Promise<Arrived | null>;
  /** The share of the file that has arrived, from 0 to 1. */
  onProgress(done: number): void;
  wanted(): boolean;
}

/** Chunks on their way at once, which hides the time of a round trip. */
const LANES = 4;

export class Unreadable extends Error {}

/** Resolves with nothing if the file stops being `wanted`. */
export async function sendFile(file: Blob, route: Route): Promise<Arrived | undefined> {
  const count = Math.max(1, Math.ceil(file.size / route.chunkBytes));
  let [next, done, failed] = [0, 0, false];
  let arrived: Arrived | undefined;

  async function lane(end: number) {
    try {
      while (next < end && !failed && !arrived && route.wanted()) {
        const index = next++;
        const start = index * route.chunkBytes;
        const data = await base64(file.slice(start, start + route.chunkBytes));
        if (!route.wanted()) return;
        arrived = await route.send(index, data) ?? arrived;
        route.onProgress(++done / count);
      }
    } catch (error) {
      failed = true;
      throw error;
    }
  }

  await lane(1); // alone, since Python may refuse the file by its first bytes
  await Promise.all(Array.from({ length: LANES }, () => lane(count)));
  return arrived;
}

function base64(chunk: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const url = reader.result as string;
      resolve(chunk.size ? url.slice(url.indexOf(",") + 1) : "");
    };
    reader.onerror = () => reject(new Unreadable());
    reader.readAsDataURL(chunk);
  });
}
