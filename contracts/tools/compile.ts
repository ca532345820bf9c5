import { readFileSync } from "node:fs";
import solc from "solc";
import type { Abi, Hex } from "viem";

export interface Compiled {
  abi: Abi;
  bytecode: Hex;
}

interface Output {
  errors?: { formattedMessage: string }[];
  contracts: Record<string, Record<string, { abi: Abi; evm: { bytecode: { object: string } } }>>;
}

const settings = {
  // The last version without PUSH0, so that the code also runs on chains that lag behind Ethereum.
  evmVersion: "paris",
  viaIR: true,
  optimizer: { enabled: true, runs: 10_000 },
  // Without the hash of the source, a change to a comment leaves the bytecode as it is.
  metadata: { bytecodeHash: "none" },
  outputSelection: { "*": { "*": ["abi", "evm.bytecode.object"] } },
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
  return { abi: contract.abi, bytecode: `0x${contract.evm.bytecode.object}` };
}
