// A real anvil, and the committed contract on it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import {
  type Abi,
  type Address,
  createTestClient,
  decodeErrorResult,
  encodeDeployData,
  encodeFunctionData,
  getAddress,
  type Hex,
  http,
  parseEventLogs,
  publicActions,
  type TransactionReceipt,
  toHex,
  walletActions,
} from "viem";

const compiled = (name: string) =>
  readFileSync(new URL(`../../crates/stake/compiled/${name}`, import.meta.url), "utf8");
export const abi: Abi = JSON.parse(compiled("abi.json"));
const bytecode = compiled("bytecode.hex").trim() as Hex;

async function startAnvil(): Promise<string> {
  const launcher = fileURLToPath(new URL("../node_modules/@foundry-rs/anvil/bin.mjs", import.meta.url));
  const anvil = spawn(process.execPath, [launcher, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  after(() => void anvil.kill());
  return new Promise((resolve, reject) => {
    anvil.on("exit", () => reject(new Error("anvil stopped before it listened")));
    createInterface(anvil.stdout).on("line", (line) => {
      if (line.startsWith("Listening on ")) resolve(`http://${line.split(" ")[2]}`);
    });
  });
}

export const chain = createTestClient({ mode: "anvil", transport: http(await startAnvil(), { timeout: 120_000 }) })
  .extend(publicActions)
  .extend(walletActions);

type Accounts = [Address, Address, Address, Address, Address];
export const [owner, alice, bob, carol, dave] = (await chain.getAddresses()) as Accounts;

const gasBills = new Map<Address, bigint>();

/** The balance with every gas bill added back, so that only the contract's payments move it. */
export async function wealth(address: Address): Promise<bigint> {
  return (await chain.getBalance({ address })) + (gasBills.get(address) ?? 0n);
}

/** Asserts exactly how much each address gains or loses while `action` runs. */
export async function assertGains(expected: [Address, bigint][], action: () => Promise<unknown>): Promise<void> {
  const before = await Promise.all(expected.map(([address]) => wealth(address)));
  await action();
  const gains = expected.map(async ([address], index) => [address, (await wealth(address)) - (before[index] ?? 0n)]);
  assert.deepEqual(await Promise.all(gains), expected);
}

export interface Transaction {
  from: Address;
  to?: Address;
  data: Hex;
  value?: bigint;
  gas?: bigint;
}

/** Mines the transaction even if it reverts: its gas is given, so nothing is estimated first. */
export async function mine({ value = 0n, gas = 3_000_000n, ...rest }: Transaction): Promise<TransactionReceipt> {
  const params = [{ ...rest, value: toHex(value), gas: toHex(gas) }];
  const hash: Hex = await chain.request({ method: "eth_sendTransaction", params } as never);
  for (;;) {
    const receipt = await chain.getTransactionReceipt({ hash }).catch((error: Error) => {
      if (error.name !== "TransactionReceiptNotFoundError") throw error;
    });
    if (!receipt) continue;
    gasBills.set(rest.from, (gasBills.get(rest.from) ?? 0n) + receipt.gasUsed * receipt.effectiveGasPrice);
    return receipt;
  }
}

/** The name of the error with which a mined transaction reverted, or "ok". */
export async function outcome(receipt: TransactionReceipt): Promise<string> {
  if (receipt.status === "success") return "ok";
  const params = [receipt.transactionHash, { tracer: "callTracer" }];
  const { output }: { output?: Hex } = await chain.request({ method: "debug_traceTransaction", params } as never);
  return output && output !== "0x" ? decodeErrorResult({ abi, data: output }).errorName : "unnamed";
}

export function events(receipt: TransactionReceipt): [string, unknown][] {
  return parseEventLogs({ abi, logs: receipt.logs }).map((log) => [log.eventName, log.args]);
}

export function deployed(receipt: TransactionReceipt): Address {
  assert.ok(receipt.status === "success" && receipt.contractAddress);
  return getAddress(receipt.contractAddress);
}

export const call = (functionName: string, ...args: unknown[]) => encodeFunctionData({ abi, functionName, args });

/** An account, or a contract that an account steers. */
export type Sender = Address | { address: Address; wrap(data: Hex, value: bigint): Transaction };
export const addressOf = (sender: Sender) => (typeof sender === "string" ? sender : sender.address);

/** Cells in the order played. */
export const CREATOR_WINS = [0, 3, 1, 4, 2];
export const OPPONENT_WINS = [0, 3, 1, 4, 8, 5];
export const DRAW = [0, 1, 2, 4, 3, 5, 7, 6, 8];

export const deployment = (stake: bigint, moveTimeout: bigint) =>
  mine({ from: owner, data: encodeDeployData({ abi, bytecode, args: [stake, moveTimeout] }) });

export class Contract {
  private constructor(readonly address: Address) {}

  static async deploy(stake = 0n, moveTimeout = 0n): Promise<Contract> {
    return new Contract(deployed(await deployment(stake, moveTimeout)));
  }

  read<T = bigint>(functionName: string, ...args: unknown[]): Promise<T> {
    return chain.readContract({ address: this.address, abi, functionName, args }) as Promise<T>;
  }

  attempt(from: Sender, data: Hex, value = 0n): Promise<TransactionReceipt> {
    return mine(typeof from === "string" ? { from, to: this.address, data, value } : from.wrap(data, value));
  }

  async send(from: Sender, data: Hex, value = 0n): Promise<TransactionReceipt> {
    const receipt = await this.attempt(from, data, value);
    assert.equal(await outcome(receipt), "ok");
    return receipt;
  }

  async refuses(error: string, from: Sender, data: Hex, value = 0n): Promise<void> {
    assert.equal(await outcome(await this.attempt(from, data, value)), error);
  }

  /** Creates, joins and plays `cells`; one receipt for each. */
  async game(creator: Sender, opponent: Sender, cells: number[] = [], mark = "X"): Promise<TransactionReceipt[]> {
    const stake = await this.read("stake");
    const receipts = [
      await this.send(creator, call("createGame", mark), stake),
      await this.send(opponent, call("joinGame", addressOf(creator)), stake),
    ];
    for (const [ply, cell] of cells.entries()) {
      receipts.push(await this.send(ply % 2 ? opponent : creator, call("play", addressOf(creator), cell)));
    }
    return receipts;
  }

  async deadline(creator: Address): Promise<number> {
    return (await this.read<[Address, number]>("games", creator))[1];
  }

  /** Dates the next block `seconds` after the game's deadline. */
  async skipToDeadline(creator: Address, seconds: number): Promise<void> {
    await chain.setNextBlockTimestamp({ timestamp: BigInt((await this.deadline(creator)) + seconds) });
  }
}
