// What the contract should do, written plainly. Each action answers "ok" or the name of the expected error.
import type { Address } from "viem";

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

interface Game {
  players: Address[];
  cells: number[];
  deadline: number;
  over: boolean;
}

export class Model {
  readonly games = new Map<Address, Game>();
  readonly credits = new Map<Address, bigint>();
  /** Everything that the contract has sent to each address. */
  readonly received = new Map<Address, bigint>();
  readonly rejecting = new Set<Address>();
  /** How each game ended, to show that the walk reaches every ending. */
  readonly endings: string[] = [];
  fees = 0n;
  now = 0;

  constructor(
    private readonly owner: Address,
    private readonly stake: bigint,
    private readonly timeout: number,
  ) {}

  create(sender: Address, value: bigint): string {
    if (value !== this.stake) return "WrongAmount";
    if (this.games.get(sender)?.over === false) return "GameStillLive";
    this.games.set(sender, { players: [sender], cells: [], deadline: 0, over: false });
    return "ok";
  }

  join(sender: Address, creator: Address, value: bigint): string {
    if (value !== this.stake) return "WrongAmount";
    const game = this.find(creator, 1);
    if (typeof game === "string") return game;
    if (sender === creator) return "OwnGame";
    game.players.push(sender);
    game.deadline = this.now + this.timeout;
    return "ok";
  }

  play(sender: Address, creator: Address, cell: number): string {
    const game = this.find(creator, 2);
    if (typeof game === "string") return game;
    const seat = game.players.indexOf(sender);
    if (seat < 0) return "NotAPlayer";
    if (seat !== game.cells.length % 2) return "NotYourTurn";
    if (this.now > game.deadline) return "TimeIsUp";
    if (cell > 8) return "InvalidCell";
    if (game.cells.includes(cell)) return "CellTaken";
    game.cells.push(cell);
    game.deadline = this.now + this.timeout;
    const own = game.cells.filter((_, ply) => ply % 2 === seat);
    if (LINES.some((line) => line.every((cell) => own.includes(cell)))) return this.end("win", game, [sender]);
    return game.cells.length === 9 ? this.end("draw", game, game.players) : "ok";
  }

  claim(creator: Address): string {
    const game = this.find(creator, 2);
    if (typeof game === "string") return game;
    if (this.now <= game.deadline) return "TimeIsNotUp";
    return this.end(
      "timeout",
      game,
      game.players.filter((_, seat) => seat !== game.cells.length % 2),
    );
  }

  cancel(sender: Address): string {
    const game = this.find(sender, 1);
    return typeof game === "string" ? game : this.end("cancel", game, [sender]);
  }

  withdraw(sender: Address, to: Address): string {
    const answer = this.release(to, this.credits.get(sender) ?? 0n);
    if (answer === "ok") this.credits.delete(sender);
    return answer;
  }

  withdrawFees(sender: Address, to: Address): string {
    const answer = sender === this.owner ? this.release(to, this.fees) : "NotOwner";
    if (answer === "ok") this.fees = 0n;
    return answer;
  }

  private find(creator: Address, players: number): Game | string {
    const game = this.games.get(creator);
    if (!game) return "NoSuchGame";
    if (game.over) return "GameOver";
    if (game.players.length === players) return game;
    return players === 1 ? "GameAlreadyStarted" : "GameNotStarted";
  }

  private end(ending: string, game: Game, payees: Address[]): string {
    game.over = true;
    this.endings.push(ending);
    const fees = ending === "cancel" ? 0n : 2n * (this.stake / 10n);
    this.fees += fees;
    const share = (BigInt(game.players.length) * this.stake - fees) / BigInt(payees.length);
    for (const payee of payees) add(this.rejecting.has(payee) ? this.credits : this.received, payee, share);
    return "ok";
  }

  private release(to: Address, amount: bigint): string {
    if (amount === 0n) return "NothingToWithdraw";
    if (this.rejecting.has(to)) return "PaymentRejected";
    add(this.received, to, amount);
    return "ok";
  }
}

export function add(totals: Map<Address, bigint>, address: Address, amount: bigint): void {
  totals.set(address, (totals.get(address) ?? 0n) + amount);
}
