// A loopback proxy in front of anvil, which answers as hosted Ethereum nodes do.
//
//   node proxy.mjs ANVIL_URL [SEED]     prints "Listening on HOST:PORT", and ends with its input
//
// Tests steer it by JSON-RPC methods of its own:
//   proxy_set [{…}]                  changes the settings below
//   proxy_reorganise [depth, fate]   replaces the last blocks; their transactions' fate is "pool" or "lost"
//   proxy_counts []                  the requests and the faults since it was last asked
import { createServer } from "node:http";

const [anvilUrl, seed = "1"] = process.argv.slice(2);

const settings = {
  /** The most blocks of one eth_getLogs, and whether more get a plain 413 or a JSON-RPC error. */
  span: null,
  plain413: false,
  /** Answer this many more requests with 429; only those of `throttleMethod`, if that is set. */
  throttleNext: 0,
  throttleMethod: null,
  /** Answer everything with 429 for this long, from the next transaction on. */
  throttleSendMs: 0,
  /** Pass on this many more transactions, and hang up without answering. */
  dropSendAnswers: 0,
  /** Answer this many more transactions with a hash, and pass nothing on. */
  swallowSends: 0,
  /** Refuse to read the state of any block but the last 128, as a node with no archive does. */
  pruned: false,
  /** Word reverts as older versions of Nethermind do. */
  nethermind: false,
  /** Replace a waiting transaction only by geth's rule, which is stricter than anvil's. */
  gethReplacement: false,
  /** The answer to eth_maxPriorityFeePerGas, in place of anvil's. */
  tip: null,
  /** The chances, for each request, of a burst of 429s, a lost request, a lost answer and an error that passes. */
  throttleRate: 0,
  loseRequestRate: 0,
  loseAnswerRate: 0,
  errorRate: 0,
  /** The chance that the block of a transaction is replaced, soon after it is first reported. */
  reorganiseRate: 0,
};

const BURST_MS = 1000;
const KEPT_STATES = 128;
const SENDS = ["eth_sendRawTransaction", "eth_sendTransaction"];
const BLOCK_ARGUMENT = { eth_call: 1, eth_getBalance: 1, eth_getCode: 1, eth_getTransactionCount: 1 };

let counts = {};
let throttledUntil = 0;
let reorganising = Promise.resolve();
const reported = new Set();

let state = Number(seed);
/** Park and Miller's generator. */
function random() {
  state = (state * 48_271) % 2_147_483_647;
  return state / 2_147_483_647;
}

function count(name) {
  counts[name] = (counts[name] ?? 0) + 1;
}

/** Counts down a setting, and says whether any of it was left. */
function spend(name) {
  if (settings[name] <= 0) return false;
  settings[name] -= 1;
  return true;
}

async function exchange(request) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(anvilUrl, { method: "POST", headers, body: JSON.stringify(request) });
  return response.json();
}

async function anvil(method, ...params) {
  const answer = await exchange({ jsonrpc: "2.0", id: 1, method, params });
  if (answer.error) throw new Error(`${method}: ${answer.error.message}`);
  return answer.result;
}

const height = async () => Number(await anvil("eth_blockNumber"));
const failure = (code, message, data) => ({ error: { code, message, data } });

async function reorganise(depth, fate) {
  const last = await height();
  const dropped = [];
  for (let number = last - depth + 1; number <= last; number++) {
    const block = await anvil("eth_getBlockByNumber", `0x${number.toString(16)}`, false);
    for (const hash of block.transactions) dropped.push(await anvil("eth_getRawTransactionByHash", hash));
  }
  await anvil("anvil_reorg", depth, []);
  count("reorganised");
  if (fate !== "pool") return;
  // Their sender may have sent them again by then.
  const putBack = async () => {
    for (const bytes of dropped) await anvil("eth_sendRawTransaction", bytes).catch(() => {});
  };
  setTimeout(putBack, BURST_MS);
}

/** Requests wait meanwhile, since a real node changes its chain at one stroke. */
function reorganiseAlone(work) {
  reorganising = reorganising.then(work).catch((cause) => console.error(cause));
  return reorganising;
}

function maybeReorganise(receipt) {
  if (!receipt || reported.has(receipt.transactionHash)) return;
  reported.add(receipt.transactionHash);
  if (random() >= settings.reorganiseRate) return;
  const fate = random() < 0.5 ? "pool" : "lost";
  reorganiseAlone(async () => {
    const depth = (await height()) - Number(receipt.blockNumber) + 1;
    if (depth >= 1 && depth <= 2) await reorganise(depth, fate);
  });
}

/** The items of a transaction's RLP list, as far as its fees: chain, nonce, tip and cap. */
function feesOf(hex) {
  const bytes = Buffer.from(hex.slice(2), "hex");
  let at = 2 + bytes[1] - 0xf7;
  const next = () => {
    const first = bytes[at++];
    if (first < 0x80) return BigInt(first);
    at += first - 0x80;
    return BigInt(`0x0${bytes.subarray(at - (first - 0x80), at).toString("hex")}`);
  };
  const [, nonce, tip, cap] = [next(), next(), next(), next()];
  return { nonce, tip, cap };
}

/** It compares nonces alone, so only one account may have a transaction waiting. */
async function isUnderpriced(hex) {
  const offer = feesOf(hex);
  const { pending } = await anvil("txpool_content");
  const waiting = Object.values(pending).flatMap((byNonce) => Object.values(byNonce));
  const old = waiting.find(({ nonce }) => BigInt(nonce) === offer.nonce);
  if (!old || old.hash === (await anvil("web3_sha3", hex))) return false;
  const beats = (fee, oldFee) => fee > BigInt(oldFee) && fee * 100n >= BigInt(oldFee) * 110n;
  return !(beats(offer.tip, old.maxPriorityFeePerGas) && beats(offer.cap, old.maxFeePerGas));
}

function isThrottled(method) {
  if (SENDS.includes(method) && settings.throttleSendMs > 0) {
    throttledUntil = Date.now() + settings.throttleSendMs;
    settings.throttleSendMs = 0;
  }
  if (random() < settings.throttleRate) throttledUntil = Date.now() + BURST_MS;
  if (Date.now() < throttledUntil) return true;
  return (settings.throttleMethod ?? method) === method && spend("throttleNext");
}

async function blockNumberOf(tag) {
  if (tag === "earliest") return 0;
  return typeof tag === "string" && tag.startsWith("0x") ? Number(tag) : height();
}

/** A status and a body, or null to hang up. */
async function answerAsHosted(request) {
  const { method, params = [] } = request;
  const fault = (name, answer) => {
    count(name);
    return answer;
  };
  count("requests");
  count(method);
  if (isThrottled(method)) return fault("throttled", [429, failure(-32005, "Too Many Requests")]);
  if (random() < settings.loseRequestRate) return fault("lost", null);
  if (random() < settings.errorRate) {
    const isLookUp = method === "eth_getTransactionReceipt" || method === "eth_getTransactionByHash";
    return fault("errors", isLookUp ? [200, failure(-32000, "transaction indexing is in progress")] : [502, ""]);
  }
  await reorganising;
  if (method === "eth_getLogs" && settings.span) {
    const blocks = (await blockNumberOf(params[0].toBlock)) - (await blockNumberOf(params[0].fromBlock)) + 1;
    const refusal = failure(-32005, `eth_getLogs is limited to a ${settings.span} block range`);
    if (blocks > settings.span) return fault("tooWide", settings.plain413 ? [413, ""] : [400, refusal]);
  }
  if (settings.pruned && method in BLOCK_ARGUMENT) {
    const age = (await height()) - (await blockNumberOf(params[BLOCK_ARGUMENT[method]]));
    if (age > KEPT_STATES) return [200, failure(-32000, "missing trie node")];
  }
  if (method === "eth_maxPriorityFeePerGas" && settings.tip) return [200, { result: settings.tip }];
  if (method === "eth_sendRawTransaction") {
    if (spend("swallowSends")) return [200, { result: await anvil("web3_sha3", params[0]) }];
    if (settings.gethReplacement && (await isUnderpriced(params[0]))) {
      return fault("underpriced", [200, failure(-32000, "replacement transaction underpriced")]);
    }
  }

  const answer = await exchange({ jsonrpc: "2.0", id: 1, method, params });
  if (SENDS.includes(method) && spend("dropSendAnswers")) return fault("lost", null);
  if (random() < settings.loseAnswerRate) return fault("lost", null);
  if (method === "eth_getTransactionReceipt") maybeReorganise(answer.result);
  if (settings.nethermind && answer.error?.data) {
    return [200, failure(-32015, "VM execution error.", `Reverted ${answer.error.data}`)];
  }
  return [200, answer];
}

const controls = {
  proxy_set(changes) {
    const unknown = Object.keys(changes).find((name) => !(name in settings));
    if (unknown) throw new Error(`no setting ${unknown}`);
    return Object.assign(settings, changes);
  },
  async proxy_reorganise(depth, fate) {
    await reorganiseAlone(() => reorganise(depth, fate));
    return true;
  },
  proxy_counts() {
    const taken = counts;
    counts = {};
    return taken;
  },
};

async function serve(incoming, response) {
  const headers = { "access-control-allow-origin": "*", "access-control-allow-headers": "content-type" };
  if (incoming.method === "OPTIONS") return response.writeHead(204, headers).end();
  const request = JSON.parse(Buffer.concat(await incoming.toArray()));
  const control = controls[request.method];
  const answer = control ? [200, { result: await control(...request.params) }] : await answerAsHosted(request);
  if (!answer) return response.destroy();
  const [status, body] = answer;
  response.writeHead(status, headers).end(body && JSON.stringify({ ...body, jsonrpc: "2.0", id: request.id }));
}

const server = createServer((incoming, response) =>
  serve(incoming, response).catch((cause) => response.writeHead(500).end(String(cause))),
);
server.listen(0, "127.0.0.1", () => console.log(`Listening on 127.0.0.1:${server.address().port}`));
process.stdin.on("end", () => process.exit()).resume();
