// The functions that CodinGame gives every JavaScript program.

const { readSync } = require("node:fs");

const chunk = Buffer.alloc(65536);
let unread = "";

function readMore() {
  for (;;) {
    try {
      const count = readSync(0, chunk);
      unread += chunk.toString("latin1", 0, count);
      return count > 0;
    } catch (error) {
      // Touching process.stdin makes the pipe non-blocking.
      if (error.code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

globalThis.readline = () => {
  while (!unread.includes("\n")) {
    if (!readMore()) process.exit(0);
  }
  const end = unread.indexOf("\n");
  const line = unread.slice(0, end);
  unread = unread.slice(end + 1);
  return line;
};
globalThis.print = console.log;
globalThis.printErr = console.error;
