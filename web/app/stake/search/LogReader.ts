// Reads logs one request at a time, within the node's limit.
import { type Address, encodeEventTopics, type RpcLog, toHex } from "viem";
import { abi } from "../abi";
import type { Contract } from "../chain/Contract";
import { type DecodedLog, decodeLogs } from "../chain/events";
import { kindOf, PlainError } from "../chain/failures";
import { lengthOf, type Range } from "./ranges";
import { Span } from "./Span";

type Topics = ReturnType<typeof encodeEventTopics>;

export const EVERY_EVENT = [] as unknown as Topics;

export const topicsOf = (eventName: "GameCreated" | "GameEnded", creator: Address): Topics =>
  encodeEventTopics({ abi, eventName, args: { creator } });

/** The blocks that were read, and their logs. */
export interface Slice extends Range {
  logs: DecodedLog[];
}

export class LogReader {
  readonly span = new Span();

  constructor(private readonly contract: Contract) {}

  /** Reads as much of the range's end as the node may allow. */
  newest({ from, to }: Range, topics: Topics): Promise<Slice | null> {
    return this.read({ from: Math.max(from, to - this.span.blocks + 1), to }, topics);
  }

  /** Reads as much of the range's start as the node may allow. */
  oldest({ from, to }: Range, topics: Topics): Promise<Slice | null> {
    return this.read({ from, to: Math.min(to, from + this.span.blocks - 1) }, topics);
  }

  /** Null when the node finds the range too wide, after which the span is narrower. */
  async read(range: Range, topics: Topics): Promise<Slice | null> {
    const { rpc, address } = this.contract;
    const blocks = lengthOf(range);
    try {
      const filter = { address, topics, fromBlock: toHex(range.from), toBlock: toHex(range.to) };
      const logs = await rpc.read<RpcLog[]>("eth_getLogs", filter);
      this.span.accepted(blocks);
      return { ...range, logs: decodeLogs(logs, address) };
    } catch (cause) {
      const kind = kindOf(cause);
      // An error that outlasts its retries may be a limit in words that we do not know, or a time-out.
      if (kind === "tooWide" || kind === "unknown") this.span.refused(blocks);
      if (kind !== "tooWide") throw cause;
      if (blocks === 1) throw new PlainError("Your wallet’s node will not search the chain for games.");
      return null;
    }
  }
}
