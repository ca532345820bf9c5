// The contract, as one account reaches it through one wallet.
import type { StakeChain } from "@wire";
import {
  type Address,
  BaseError,
  ContractFunctionZeroDataError,
  createClient,
  custom,
  encodeFunctionData,
  getAddress,
  type Hash,
  parseEventLogs,
  toHex,
} from "viem";
import {
  getBalance,
  getBlock,
  getBlockNumber,
  getChainId,
  getTransactionCount,
  readContract,
  simulateContract,
} from "viem/actions";
import { abi } from "./abi";
import { ether, type Listing, marksOf, type StakedGame, type Terms, unpack } from "./games";
import type { Provider } from "./wallets";

export type Call =
  | { functionName: "createGame"; args: [string]; value: bigint }
  | { functionName: "joinGame"; args: [Address]; value: bigint }
  | { functionName: "play"; args: [Address, number] }
  | { functionName: "claimWin" | "withdraw" | "withdrawFees"; args: [Address] }
  | { functionName: "cancelGame" };

export interface Snapshot {
  terms: Terms;
  balance: bigint;
  credit: bigint;
  fees: bigint;
  /** The chain's Unix time, and this machine's in milliseconds when that was read. */
  now: number;
  readAt: number;
  listings: Listing[];
  game: StakedGame | null;
}

export class WrongChain extends Error {}

const PATIENCE_MS = 180_000;
const PAUSE_MS = 400;
/** The cost depends on the block's time and on whether the fees were just emptied. Unused gas is not charged. */
const SPARE_GAS = 25_000n;
/** The latest blocks are searched again, since a node may have been behind or the chain reorganised. */
const UNSETTLED_BLOCKS = 12n;
/** A search of this few blocks that fails is not failing for its size. */
const FEWEST_BLOCKS = 8n;

export class Venue {
  private readonly client;
  private readonly contract;
  private terms?: Terms;
  private readonly live = new Map<Address, Listing>();
  private searched = 0n;

  constructor(
    readonly chain: StakeChain,
    provider: Provider,
    readonly account: Address,
  ) {
    // With no retries, no payment is ever asked for twice.
    this.client = createClient({ transport: custom(provider, { retryCount: 0 }), cacheTime: 0, ccipRead: false });
    this.contract = { abi, address: getAddress(chain.contract) };
  }

  /** With a `creator` it reads that game, and without one the list of games. */
  async read(creator: Address | null): Promise<Snapshot> {
    const { client, contract, account } = this;
    await this.checkChain();
    this.terms ??= await this.readTerms();
    const [balance, credit, fees, block, stored] = await Promise.all([
      getBalance(client, { address: account }),
      readContract(client, { ...contract, functionName: "credits", args: [account] }),
      readContract(client, { ...contract, functionName: "fees" }),
      // An idle local chain's latest block may be hours old, but not every node has a pending one.
      getBlock(client, { blockTag: "pending" }).catch(() => getBlock(client)),
      creator && readContract(client, { ...contract, functionName: "games", args: [creator] }),
    ]);
    const readAt = Date.now();
    if (!creator) await this.search(this.terms.firstBlock);
    const [listings, game] = [[...this.live.values()].reverse(), creator && stored && unpack(creator, stored)];
    return { terms: this.terms, balance, credit, fees, now: Number(block.timestamp), readAt, listings, game };
  }

  /** Tries the call, has the wallet send it once, and waits for its block. */
  async send(call: Call): Promise<void> {
    const { client, contract, account } = this;
    await this.checkChain();
    const nonce = await this.nonce("latest");
    if ((await this.nonce("pending")) > nonce) {
      throw new Error("Your last transaction is still unconfirmed, so nothing was sent. Wait for it first.");
    }
    const value = "value" in call ? call.value : 0n;
    const balance = await getBalance(client, { address: account });
    if (balance <= value) {
      throw new Error(`Too little ether: you have ${ether(balance)}, and this needs ${ether(value)} plus gas.`);
    }
    const request = { ...contract, ...call, account };
    await simulateContract(client, { ...request, blockTag: this.chain.local ? "pending" : "latest" } as never);
    const draft = {
      from: account,
      to: contract.address,
      data: encodeFunctionData(request as never),
      value: toHex(value),
    };
    const estimate = BigInt(await client.request({ method: "eth_estimateGas", params: [draft] }));
    const params = [{ ...draft, gas: toHex(estimate + SPARE_GAS), chainId: toHex(this.chain.id) }];
    await this.confirm(await client.request({ method: "eth_sendTransaction", params } as never), nonce);
  }

  private async confirm(hash: Hash, nonce: number): Promise<void> {
    for (const began = Date.now(); Date.now() - began < PATIENCE_MS; ) {
      const isSpent = (await this.nonce("latest").catch(() => nonce)) > nonce;
      const asked = this.client.request({ method: "eth_getTransactionReceipt", params: [hash] });
      const receipt = await asked.catch(() => undefined);
      if (receipt?.status === "0x0") {
        throw new Error("The transaction failed, probably because the game changed first. Only its gas was spent.");
      }
      // A spent nonce with no receipt means that the wallet replaced the transaction.
      if (receipt || (isSpent && receipt === null)) return;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    throw new Error(
      "The transaction is not confirmed yet, and may still be. Look in your wallet before you pay again.",
    );
  }

  private nonce(blockTag: "latest" | "pending"): Promise<number> {
    return getTransactionCount(this.client, { address: this.account, blockTag });
  }

  private async checkChain(): Promise<void> {
    const found = await getChainId(this.client);
    if (found !== this.chain.id) {
      throw new WrongChain(`Your wallet is on chain ${found}, but these games are on chain ${this.chain.id}.`);
    }
  }

  private async readTerms(): Promise<Terms> {
    const { client, contract } = this;
    const number = (functionName: "stake" | "fee" | "moveTimeout" | "firstBlock") =>
      readContract(client, { ...contract, functionName });
    const [owner, stake, fee, seconds, firstBlock] = await Promise.all([
      readContract(client, { ...contract, functionName: "owner" }),
      number("stake"),
      number("fee"),
      number("moveTimeout"),
      number("firstBlock"),
    ]).catch((cause) => {
      const isEmpty =
        cause instanceof BaseError && cause.walk((inner) => inner instanceof ContractFunctionZeroDataError);
      throw isEmpty ? new Error(`There is no contract at ${contract.address} on chain ${this.chain.id}.`) : cause;
    });
    return { owner, stake, prize: 2n * (stake - fee), refund: stake - fee, moveSeconds: Number(seconds), firstBlock };
  }

  /** Brings the live games up to date from the contract's events. */
  private async search(firstBlock: bigint): Promise<void> {
    const last = await getBlockNumber(this.client);
    let from = this.searched - UNSETTLED_BLOCKS > firstBlock ? this.searched - UNSETTLED_BLOCKS : firstBlock;
    for (let span = last - from; from <= last; ) {
      const to = span < last - from ? from + span : last;
      const filter = { address: this.contract.address, fromBlock: toHex(from), toBlock: toHex(to) };
      try {
        const logs = await this.client.request({ method: "eth_getLogs", params: [filter] });
        for (const { eventName, args } of parseEventLogs({ abi, logs })) {
          if (eventName === "GameCreated") {
            this.live.set(args.creator, { creator: args.creator, opponent: null, marks: marksOf(args.creatorIsX) });
          } else if (eventName === "GameJoined") {
            const listing = this.live.get(args.creator);
            if (listing) this.live.set(args.creator, { ...listing, opponent: args.opponent });
          } else if (eventName === "GameEnded") {
            this.live.delete(args.creator);
          }
        }
        [this.searched, from] = [to, to + 1n];
      } catch (cause) {
        // Hosted nodes limit the blocks of one search, and each to its own figure.
        if (span < FEWEST_BLOCKS) throw cause;
        span /= 2n;
      }
    }
  }
}
