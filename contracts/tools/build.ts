// Writes the compiled contract where its clients embed it. With --check, only compares.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { compile } from "./compile.ts";

const { abi, bytecode, runtime } = compile("src", "StakedTicTacToe");
const entries = `[\n${abi.map((entry) => `  ${JSON.stringify(entry)}`).join(",\n")}\n]`;

const HEADER = `// Written by \`npm run build\` in contracts/.
// biome-ignore-all format: generated, one entry a line
`;

const files = {
  "crates/stake/compiled/abi.json": `${entries}\n`,
  "crates/stake/compiled/bytecode.hex": `${bytecode}\n`,
  "crates/stake/compiled/runtime.txt": `${runtime}\n`,
  "web/app/stake/runtime.ts": `${HEADER}\nexport const runtime: string = "${runtime}";\n`,
  // The web app is built from web/ alone, and viem infers its types from a constant.
  "web/app/stake/abi.ts": `${HEADER}\nexport const abi = ${entries} as const;\n`,
};

for (const [path, content] of Object.entries(files)) {
  const file = new URL(`../../${path}`, import.meta.url);
  if (!process.argv.includes("--check")) {
    mkdirSync(new URL(".", file), { recursive: true });
    writeFileSync(file, content);
  } else if (!existsSync(file) || readFileSync(file, "utf8").replaceAll("\r\n", "\n") !== content) {
    console.error(`${path} differs from the source. Run \`npm run build\` in contracts/ and commit the result.`);
    process.exitCode = 1;
  }
}
