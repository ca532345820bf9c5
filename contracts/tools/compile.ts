import { readFileSync } from "node:fs";
import solc from "solc";
import type { Abi, Hex } from "viem";

export interface Compiled {
  abi: Abi;
  bytecode: Hex;
  /** The deployed code in hexadecimal, with `<name>` for the 32 bytes of each immutable. */
  runtime: string;
}

interface DeployedCode {
  object: string;
  immutableReferences: Record<string, { start: number; length: number }[]>;
}

interface AstNode {
  id: number;
  name?: string;
  nodes?: AstNode[];
}

interface Output {
  errors?: { formattedMessage: string }[];
  contracts: Record<
    string,
    Record<string, { abi: Abi; evm: { bytecode: { object: string }; deployedBytecode: DeployedCode } }>
  >;
  sources: Record<string, { ast: AstNode }>;
}

const settings = {
  // The last version without PUSH0, so that the code also runs on chains that lag behind Ethereum.
  evmVersion: "paris",
  viaIR: true,
  optimizer: { enabled: true, runs: 10_000 },
  // Without the hash of the source, a change to a comment leaves the bytecode as it is.
  metadata: { bytecodeHash: "none" },
  outputSelection: {
    "*": {
      "": ["ast"],
      "*": ["abi", "evm.bytecode.object", "evm.deployedBytecode.object", "evm.deployedBytecode.immutableReferences"],
    },
  },
};

const source = (path: string) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

/** Compiles the contract that has its file's name. A warning is an error. */
export function compile(folder: string, name: string): Compiled {
  const path = `${folder}/${name}.sol`;
  const input = { language: "Solidity", sources: { [path]: { content: source(path) } }, settings };
  const imports = { import: (path: string) => ({ contents: source(path) }) };
  const output: Output = JSON.parse(solc.compile(JSON.stringify(input), imports));
  const contract = output.contracts?.[path]?.[name];
  if (output.errors?.length || !contract) {
    throw new Error(output.errors?.map((error) => error.formattedMessage).join("\n"));
  }
  const members = output.sources[path]?.ast.nodes?.flatMap((node) => node.nodes ?? []) ?? [];
  const runtime = withPlaceholders(contract.evm.deployedBytecode, members);
  return { abi: contract.abi, bytecode: `0x${contract.evm.bytecode.object}`, runtime };
}

function withPlaceholders({ object, immutableReferences }: DeployedCode, members: AstNode[]): string {
  const places = members.flatMap(({ id, name }) => (immutableReferences[id] ?? []).map((at) => ({ ...at, name })));
  let code = object;
  // From the end, so that the places still to come do not move.
  for (const { start, length, name } of places.sort((a, b) => b.start - a.start)) {
    code = `${code.slice(0, 2 * start)}<${name}>${code.slice(2 * (start + length))}`;
  }
  return `0x${code}`;
}
