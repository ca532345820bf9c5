import { requestFile } from "./http";

/** Time for the browser to ask where the file should go. */
const KEPT_MS = 60_000;

/** Saves what a route answers as a file. A plain link would not carry the token. */
export async function download(path: string, fileName: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await requestFile(path));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}
