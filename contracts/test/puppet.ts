import assert from "node:assert/strict";
import { type Address, encodeDeployData, encodeFunctionData, type Hex } from "viem";
import { compile } from "../tools/compile.ts";
import { type Contract, chain, dave, deployed, mine, type Transaction } from "./chain.ts";

const { abi, bytecode } = compile("test", "Puppet");

export const MANNERS = ["Accept", "Reject", "BurnGas", "RevertAtLength", "Reenter"] as const;
export type Manner = (typeof MANNERS)[number];

/** Puppet.sol on the chain. Dave steers it and pays its stakes; its winnings stay with it. */
export class Puppet {
  private constructor(readonly address: Address) {}

  static async deploy(target: Contract, manner: Manner, callback?: Hex): Promise<Puppet> {
    const data = encodeDeployData({ abi, bytecode, args: [target.address] });
    const puppet = new Puppet(deployed(await mine({ from: dave, data })));
    await puppet.behave(manner, callback);
    return puppet;
  }

  async behave(manner: Manner, callback: Hex = "0x"): Promise<void> {
    const data = encodeFunctionData({ abi, functionName: "behave", args: [MANNERS.indexOf(manner), callback] });
    assert.equal((await mine({ from: dave, to: this.address, data })).status, "success");
  }

  wrap(inner: Hex, value: bigint): Transaction {
    const data = encodeFunctionData({ abi, functionName: "forward", args: [inner] });
    return { from: dave, to: this.address, data, value };
  }

  async reentries(): Promise<{ made: unknown; allowed: unknown }> {
    const read = (functionName: string) => chain.readContract({ address: this.address, abi, functionName });
    return { made: await read("reentries"), allowed: await read("reentriesAllowed") };
  }
}
