// A real anvil behind the proxy that answers as hosted nodes do, and a server that names its contract.
import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { type Address, encodeFunctionData, getAddress, type Hex, parseEther, toHex } from "viem";
import { abi } from "../../app/stake/abi";
import { ANVIL, connectTo, inRepository, type Run, type Start } from "./stake";

const BYTECODE = readFileSync(inRepository("crates/stake/compiled/bytecode.hex"), "utf8")
  .trim()
  .replace(/^(0x)?/, "0x") as Hex;
const LISTENING = "Listening on ";
export const STAKE = parseEther("1");

export interface ChainOptions {
  id?: number;
  moveSeconds?: number;
}

export interface RpcAnswer {
  result?: unknown;
  error?: unknown;
}

/** Asks a node as a wallet does, which passes on an HTTP status when that is all the node gives. */
export async function ask(url: string, method: string, params: unknown = []): Promise<RpcAnswer> {
  try {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const response = await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body });
    const bare = { code: -32603, message: "Internal JSON-RPC error.", data: { httpStatus: response.status } };
    return await response.json().catch(() => ({ error: bare }));
  } catch {
    return { error: { code: -32603, message: "Failed to fetch" } };
  }
}

export class HostedChain {
  client!: ReturnType<typeof connectTo>;
  contract!: Address;
  accounts!: [owner: Address, ann: Address, bob: Address, cy: Address];
  private id = 0;
  private anvilUrl = "";
  proxyUrl = "";

  constructor(
    private readonly run: Run,
    private readonly start: Start,
  ) {}

  async deploy({ id = 31_337, moveSeconds = 86_400 }: ChainOptions = {}) {
    this.id = id;
    await this.startAnvil();
    this.accounts = (await this.client.getAddresses()) as HostedChain["accounts"];
    const deployment = { abi, bytecode: BYTECODE, args: [STAKE, BigInt(moveSeconds)] as const };
    const hash = await this.client.deployContract({ ...deployment, account: this.accounts[0], chain: null });
    const { contractAddress } = await this.client.waitForTransactionReceipt({ hash });
    this.contract = getAddress(contractAddress ?? "");
  }

  /** Anvil mines some 300 blocks a second, so the chain so far is loaded into one that starts at a later height. */
  async skipTo(height: number) {
    const dump = await this.client.dumpState();
    const state = JSON.parse(gunzipSync(Buffer.from(dump.slice(2), "hex")).toString());
    state.block.number = toHex(height);
    state.best_block_number = height;
    await this.startAnvil("--number", String(height));
    await this.client.loadState({ state: toHex(gzipSync(JSON.stringify(state))) });
    await this.client.mine({ blocks: 1 });
  }

  /** Starts the proxy with these settings, and the site. Gives the page's address. */
  async serve(settings: object = {}): Promise<string> {
    const [proxy, site] = await Promise.all([
      this.run(process.execPath, [inRepository("tests/hosted-node/proxy.mjs"), this.anvilUrl], LISTENING),
      this.start("serve", "--stake-chain", String(this.id), "--stake-contract", this.contract),
    ]);
    this.proxyUrl = `http://${proxy.url}`;
    await this.set(settings);
    return `${site.url}/stake`;
  }

  async set(settings: object) {
    await this.control("proxy_set", settings);
  }

  async reorganise(depth: number, fate: "pool" | "lost") {
    await this.control("proxy_reorganise", depth, fate);
  }

  /** The requests and faults since this was last called. */
  async counts() {
    return (await this.control("proxy_counts")) as Record<string, number | undefined>;
  }

  held() {
    return this.client.getBalance({ address: this.contract });
  }

  create(creator: Address) {
    return this.call(creator, "createGame", ["X"], STAKE);
  }

  cancel(creator: Address) {
    return this.call(creator, "cancelGame", []);
  }

  join(opponent: Address, creator: Address) {
    return this.call(opponent, "joinGame", [creator], STAKE);
  }

  /** The creator wins along the top row. Gives the last move's receipt. */
  async playOut(creator: Address, opponent: Address) {
    for (const [ply, cell] of [0, 3, 1, 4].entries()) {
      await this.call(ply % 2 ? opponent : creator, "play", [creator, cell]);
    }
    return this.call(creator, "play", [creator, 2]);
  }

  private async call(account: Address, functionName: string, args: unknown[], value = 0n) {
    const data = encodeFunctionData({ abi, functionName, args } as never);
    const hash = await this.client.sendTransaction({
      account,
      to: this.contract,
      data,
      value,
      gas: 200_000n,
      chain: null,
    });
    const receipt = await this.client.waitForTransactionReceipt({ hash });
    if (receipt.status !== "success") throw new Error(`${functionName} failed`);
    return receipt;
  }

  private async startAnvil(...words: string[]) {
    const { url } = await this.run(ANVIL, ["--port", "0", "--chain-id", String(this.id), ...words], LISTENING);
    this.anvilUrl = `http://${url}`;
    this.client = connectTo(this.anvilUrl);
  }

  private async control(method: string, ...params: unknown[]) {
    const { result, error } = await ask(this.proxyUrl, method, params);
    if (error) throw new Error(`${method}: ${JSON.stringify(error)}`);
    return result;
  }
}
