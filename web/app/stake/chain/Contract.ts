// Reads the contract's storage. None of this needs a search.
import type { StakeChain } from "@wire";
import {
  type Address,
  type ContractFunctionName,
  decodeFunctionResult,
  encodeFunctionData,
  getAddress,
  type Hex,
} from "viem";
import { abi } from "../abi";
import { type StakedGame, type Terms, unpack } from "../games";
import { isOurCode } from "./code";
import { kindOf, PlainError, WrongChain } from "./failures";
import { type BlockTag, encodeTag, type Rpc } from "./Rpc";

type Getter = ContractFunctionName<typeof abi, "view">;
type StoredGame = [opponent: Address, deadline: number, moves: number, state: number, creatorIsX: boolean];

export class Contract {
  readonly address: Address;

  constructor(
    readonly rpc: Rpc,
    readonly chain: StakeChain,
  ) {
    this.address = getAddress(chain.contract);
  }

  async checkChain(): Promise<void> {
    const found = Number(await this.rpc.read<Hex>("eth_chainId"));
    if (found !== this.chain.id) {
      throw new WrongChain(`Your wallet is on chain ${found}, but these games are on chain ${this.chain.id}.`);
    }
  }

  async terms(): Promise<Terms> {
    const where = `${this.address} on chain ${this.chain.id}`;
    const code = await this.rpc.code(this.address);
    if (code === "0x") throw new PlainError(`There is no contract at ${where}.`);
    const [owner, stake, fee, moveTimeout, firstBlock] = await Promise.all([
      this.get<Address>("owner"),
      this.get<bigint>("stake"),
      this.get<bigint>("fee"),
      this.get<bigint>("moveTimeout"),
      this.get<bigint>("firstBlock"),
    ]).catch((cause) => {
      throw kindOf(cause) === "reverted" ? new PlainError(`The contract at ${where} is not Parlor’s.`) : cause;
    });
    const immutables = { owner, stake, moveSeconds: Number(moveTimeout), firstBlock: Number(firstBlock) };
    const refund = stake - fee;
    return { ...immutables, prize: 2n * refund, refund, isOurCode: isOurCode(code, immutables) };
  }

  /** The creator's latest game as of a block. */
  async game(creator: Address, block: BlockTag = "latest"): Promise<StakedGame | null> {
    const stored = await this.get<StoredGame | null>("games", [creator], block);
    if (!stored) return null;
    const [opponent, deadline, moves, state, creatorIsX] = stored;
    return unpack(creator, { opponent, deadline, moves, state, creatorIsX });
  }

  credit(player: Address, block: BlockTag = "latest"): Promise<bigint> {
    return this.get("credits", [player], block);
  }

  fees(block: BlockTag = "latest"): Promise<bigint> {
    return this.get("fees", [], block);
  }

  private async get<T>(functionName: Getter, args: Address[] = [], block: BlockTag = "latest"): Promise<T> {
    const call = { to: this.address, data: encodeFunctionData({ abi, functionName, args } as never) };
    const data = await this.rpc.read<Hex>("eth_call", call, encodeTag(block));
    // A block before the deployment has no contract to answer, and no games.
    if (data === "0x" && functionName === "games" && block !== "latest") return null as T;
    return decodeFunctionResult({ abi, functionName, data }) as T;
  }
}
