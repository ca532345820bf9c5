// A node's JSON-RPC methods, as a wallet passes them on.
import {
  type Address,
  type Hash,
  type Hex,
  type RpcTransaction,
  type RpcTransactionReceipt,
  toHex,
  withTimeout,
} from "viem";
import type { Provider } from "../wallets";
import { kindOf } from "./failures";
import { backoff, type Pace, sleep } from "./pacing";

const ATTEMPTS = 3;
const RETRY_PACE: Pace = { pauseMs: 400, longestBackoffMs: 2000 };
/** A wallet can leave a request unanswered for good. */
const TIMEOUT_MS = 30_000;

export type BlockTag = number | "latest" | "pending";

export interface Block {
  number: number;
  hash: Hash;
  /** In Unix seconds. */
  timestamp: number;
}

export const encodeTag = (block: BlockTag) => (typeof block === "number" ? toHex(block) : block);

export class Rpc {
  /** A throttle is for the whole account, so every request waits it out. */
  private quietUntil = 0;
  private highestSeen = 0;
  /** The latest head, and when it was first and last reported. */
  private standing: { hash: Hash; firstSeen: number; lastSeen: number } | null = null;

  constructor(private readonly provider: Provider) {}

  /** For how long the node has been seen to make no block. */
  get standstillMs(): number {
    return this.standing ? this.standing.lastSeen - this.standing.firstSeen : 0;
  }

  /** Asks exactly once, for as long as it takes: the way to ask for a payment. */
  askOnce<T>(method: string, ...params: unknown[]): Promise<T> {
    return this.provider.request({ method, params }) as Promise<T>;
  }

  /** Asks again after a throttle or an error that may pass. */
  async read<T>(method: string, ...params: unknown[]): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      if (this.quietUntil > Date.now()) await sleep(this.quietUntil - Date.now());
      try {
        return await withTimeout(() => this.askOnce<T>(method, ...params), { timeout: TIMEOUT_MS });
      } catch (cause) {
        const kind = kindOf(cause);
        const mayPass = kind === "throttled" || kind === "unknown";
        if (!mayPass || attempt === ATTEMPTS) throw cause;
        this.quietUntil = Math.max(this.quietUntil, Date.now() + backoff(RETRY_PACE, attempt));
      }
    }
  }

  async block(tag: BlockTag): Promise<Block | null> {
    const block = await this.read<Record<keyof Block, Hex> | null>("eth_getBlockByNumber", encodeTag(tag), false);
    return block && { number: Number(block.number), hash: block.hash, timestamp: Number(block.timestamp) };
  }

  /** One node of a hosted service can be behind another, so a head lower than one already seen is asked for again. */
  async head(): Promise<Block> {
    for (let attempt = 1; ; attempt++) {
      const head = await this.block("latest");
      if (!head) throw new Error("The node has no latest block");
      if (head.number >= this.highestSeen || attempt === ATTEMPTS) {
        this.noteHead(head);
        return head;
      }
      await sleep(backoff(RETRY_PACE, attempt));
    }
  }

  /** Whether a block seen earlier is still part of the chain that ends at `head`. */
  async isCanonical(block: Block, head: Block): Promise<boolean> {
    if (block.number >= head.number) return block.hash === head.hash;
    const present = await this.block(block.number);
    return present?.hash === block.hash;
  }

  /** The chain's time. An idle chain's latest block may be hours old, but not every node has a pending one. */
  async now(head: Block): Promise<number> {
    const ask = () => this.askOnce<{ timestamp: Hex } | null>("eth_getBlockByNumber", "pending", false);
    const pending = await withTimeout(ask, { timeout: TIMEOUT_MS }).catch(() => null);
    return pending ? Number(pending.timestamp) : head.timestamp;
  }

  async balance(address: Address, block: BlockTag = "latest"): Promise<bigint> {
    return BigInt(await this.read<Hex>("eth_getBalance", address, encodeTag(block)));
  }

  /** How many transactions an account has sent. */
  async nonce(address: Address, block: BlockTag = "latest"): Promise<number> {
    return Number(await this.read<Hex>("eth_getTransactionCount", address, encodeTag(block)));
  }

  code(address: Address, block: BlockTag = "latest"): Promise<Hex> {
    return this.read("eth_getCode", address, encodeTag(block));
  }

  /** An account with code can call a contract without sending a transaction, so its nonce proves nothing. */
  async isPlainAccount(address: Address): Promise<boolean> {
    return (await this.code(address)) === "0x";
  }

  transaction(hash: Hash): Promise<RpcTransaction | null> {
    return this.read("eth_getTransactionByHash", hash);
  }

  async receipt(hash: Hash): Promise<RpcTransactionReceipt | null> {
    const receipt = await this.read<RpcTransactionReceipt | null>("eth_getTransactionReceipt", hash);
    // Some nodes give a receipt with no block while the transaction is waiting.
    if (!receipt?.blockNumber) return null;
    this.highestSeen = Math.max(this.highestSeen, Number(receipt.blockNumber));
    return receipt;
  }

  private noteHead({ number, hash }: Block) {
    const firstSeen = this.standing?.hash === hash ? this.standing.firstSeen : Date.now();
    this.standing = { hash, firstSeen, lastSeen: Date.now() };
    this.highestSeen = number;
  }
}
