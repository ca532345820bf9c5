import { fileSize } from "@ui/league/figures";
import type { PickedFile } from "@ui/league/picked";
import { zipSync } from "fflate";

/** The server's limits, checked here so that nobody waits for a refusal. */
const LARGEST_UPLOAD = 8 * 2 ** 20;
const LARGEST_UNPACKED = 64 * 2 ** 20;
const MOST_FILES = 2000;

/** So that the same files always make the same zip. */
const FIXED_DATE = new Date(2000, 0, 1);

export function checkSize(what: string, size: number, most: number) {
  if (size > most) throw new Error(`${what} is ${fileSize(size)}, which is over the limit of ${fileSize(most)}.`);
}

async function zip(files: readonly PickedFile[]): Promise<File> {
  if (files.length > MOST_FILES) throw new Error(`That is ${files.length} files, and the limit is ${MOST_FILES}.`);
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  checkSize("The code", size, LARGEST_UNPACKED);

  const contents: Record<string, Uint8Array> = {};
  for (const { path, file } of files) contents[path.join("/")] = new Uint8Array(await file.arrayBuffer());
  const [root, ...otherRoots] = new Set(files.map(({ path }) => path[0]));
  const name = otherRoots.length === 0 ? root : "bot";
  // The other form of `zip` needs a worker made from text, which the content security policy forbids.
  const bytes = zipSync(contents, { mtime: FIXED_DATE });
  return new File([bytes as Uint8Array<ArrayBuffer>], `${name}.zip`);
}

/** What to upload: one loose file as it is, and anything more as a zip. */
export async function pack(files: readonly PickedFile[]): Promise<File> {
  const [first] = files;
  if (!first) throw new Error("There are no files in that, apart from hidden ones and what tools have made.");
  const isLoose = files.length === 1 && first.path.length === 1;
  const upload = isLoose ? first.file : await zip(files);
  checkSize(upload.name, upload.size, LARGEST_UPLOAD);
  return upload;
}
