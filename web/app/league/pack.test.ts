import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { pack } from "./pack";

function picked(name: string, content: BlobPart = name) {
  const path = name.split("/");
  return { path, file: new File([content], path.at(-1) ?? "") };
}

test("one loose file goes as it is", async () => {
  const only = picked("bot.py");
  expect(await pack([only])).toBe(only.file);
});

test("a folder goes as a zip of its name", async () => {
  const upload = await pack([picked("mine/bot.py"), picked("mine/lib/search.py")]);
  const files = unzipSync(new Uint8Array(await upload.arrayBuffer()));
  expect(upload.name).toBe("mine.zip");
  expect(Object.keys(files)).toEqual(["mine/bot.py", "mine/lib/search.py"]);
  expect(Object.values(files).map((bytes) => strFromU8(bytes))).toEqual(Object.keys(files));
});

test("nothing, and too much, are refused before they are sent", async () => {
  await expect(pack([])).rejects.toThrow("no files");
  await expect(pack([picked("big.zip", new Uint8Array(9 * 2 ** 20))])).rejects.toThrow("over the limit of 8 MiB");
});
