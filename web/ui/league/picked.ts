/** A file that was chosen or dropped, with its folders and its name. */
export interface PickedFile {
  path: string[];
  file: File;
}

const CLUTTER = ["node_modules", "__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"];
/** A folder that holds one of these is a virtual environment or a compiler's cache, whatever its name. */
const MADE_BY_A_TOOL = ["pyvenv.cfg", "CACHEDIR.TAG"];

const isClutter = (name: string) => name.startsWith(".") || CLUTTER.includes(name);

/** Leaves out what is no part of a bot. The outermost name was picked on purpose, so it is not judged. */
export function withoutClutter(files: readonly PickedFile[]): PickedFile[] {
  const marks = files.filter(({ path, file }) => path.length > 2 && MADE_BY_A_TOOL.includes(file.name));
  const madeByTools = marks.map(({ path }) => path.slice(0, -1));
  const isMadeByTool = (path: string[]) => madeByTools.some((folder) => folder.every((name, at) => name === path[at]));
  return files.filter(({ path }) => !path.slice(1).some(isClutter) && !isMadeByTool(path));
}

export function fromInput(files: Iterable<File>): PickedFile[] {
  return withoutClutter([...files].map((file) => ({ path: (file.webkitRelativePath || file.name).split("/"), file })));
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // A browser hands them over in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

/** It does not enter what would be left out, which may hold many thousands of files. */
async function walk(entries: FileSystemEntry[], folders: string[]): Promise<PickedFile[]> {
  const read = async (entry: FileSystemEntry): Promise<PickedFile[]> => {
    const path = [...folders, entry.name];
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      return [{ path, file }];
    }
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    return children.some(({ name }) => MADE_BY_A_TOOL.includes(name)) && !isAlone ? [] : walk(children, path);
  };
  const isAlone = folders.length === 0 && entries.length === 1;
  const wanted = isAlone ? entries : entries.filter(({ name }) => !isClutter(name));
  return (await Promise.all(wanted.map(read))).flat();
}

/** Call it during the event, after which the browser empties `transfer`. */
export async function fromDrop(transfer: DataTransfer): Promise<PickedFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? walk(entries, []) : fromInput(transfer.files);
}
