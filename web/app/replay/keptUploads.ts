import type { Upload } from "@wire";

/** The server keeps nothing of an upload, so the browser does, for the sake of reload and other tabs. */

export type Opened = Upload & { file: string };

const MOST_KEPT = 5;
const STORE = "uploads";

/** Storage may be forbidden or full, and then the latest upload lasts as long as the page. */
let latest: { key: string; opened: Opened } | null = null;

function answerOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function withStore<T>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => Promise<T>): Promise<T> {
  const opening = indexedDB.open("parlor-uploads");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await answerOf(opening);
  try {
    const transaction = database.transaction(STORE, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore(STORE)), committed]);
    return result;
  } finally {
    database.close();
  }
}

/** Resolves to the key under which it is kept. The oldest uploads make room. */
export async function keepUpload(opened: Opened): Promise<string> {
  // Keys sort by age.
  const key = Date.now().toString(36);
  latest = { key, opened };
  await withStore("readwrite", async (store) => {
    const earlier = await answerOf(store.getAllKeys());
    for (const old of earlier.slice(0, 1 - MOST_KEPT)) store.delete(old);
    store.put(opened, key);
  }).catch(() => {});
  return key;
}

/** Resolves to null if this browser does not have it. */
export async function findUpload(key: string): Promise<Opened | null> {
  if (latest?.key === key) return latest.opened;
  const read = withStore("readonly", (store) => answerOf<Opened | undefined>(store.get(key)));
  return (await read.catch(() => null)) ?? null;
}
