// What one account's searches have found, kept across reloads.
import type { Address } from "viem";
import { stored } from "../../storage";
import { byPosition, type Creation, type Ending, type GameEvent } from "../chain/events";
import { DEEPEST_REORGANISATION } from "../chain/networks";
import type { Block } from "../chain/Rpc";
import { seatOf } from "../games";
import { contains, type Range, upTo, withRange } from "./ranges";
import { parseSaved } from "./saved";

const MOST_EVENTS = 1000;
const MOST_RANGES = 100;

interface Findings {
  /** The newest block that the findings rest on. */
  tip: Block | null;
  searched: Range[];
  /** Oldest first. */
  events: GameEvent[];
}

export class Journal {
  private readonly savedFindings;
  private findings: Findings;

  /** `name` tells apart every chain, contract and account. */
  constructor(
    name: string,
    private readonly account: Address,
  ) {
    this.savedFindings = stored(`parlor.stake.findings.${name}`);
    const isValid = ({ searched, events }: Findings) => Array.isArray(searched) && Array.isArray(events);
    this.findings = parseSaved(this.savedFindings.get(), isValid, { tip: null, searched: [], events: [] });
  }

  get tip(): Block | null {
    return this.findings.tip;
  }

  get searched(): Range[] {
    return this.findings.searched;
  }

  /** Records all the events of a range, in place of whatever was known of it. */
  addRange({ from, to }: Range, found: GameEvent[], tip: Block) {
    const others = this.findings.events.filter(({ block }) => block < from || block > to);
    const searched = withRange(this.searched, { from, to }).slice(-MOST_RANGES);
    this.save({ tip, searched, events: [...others, ...found].sort(byPosition) });
  }

  /** Records a final ending that was found some other way. */
  addEnding(ending: Ending) {
    const others = this.findings.events.filter((event) => byPosition(event, ending) !== 0);
    this.save({ ...this.findings, events: [...others, ending].sort(byPosition) });
  }

  /** Forgets everything after a block. */
  rewind(last: number) {
    const events = this.findings.events.filter(({ block }) => block <= last);
    this.save({ tip: null, searched: upTo(this.searched, last), events });
  }

  /** Creations that no known event follows, newest first. Only storage can say whether they are still live. */
  unendedCreations(): Creation[] {
    const latest = new Map(this.findings.events.map((event) => [event.creator, event]));
    const creations = [...latest.values()].filter((event) => event.kind === "creation");
    return creations.sort(byPosition).reverse();
  }

  /** The endings of the account's games, newest first. */
  ownEndings(): Ending[] {
    const endings = this.findings.events.filter((event) => event.kind === "ending");
    return endings.filter(({ game }) => seatOf(game, this.account) !== null).reverse();
  }

  /** Everyone known to have been given a credit. */
  creditors(): Address[] {
    return this.findings.events.flatMap((event) => (event.kind === "ending" ? event.credited : []));
  }

  /** The creation of the game that an ending ended, if every block between them has been searched. */
  creationOf(ending: Ending): Creation | null {
    const previous = this.previousEvent(ending);
    return previous?.kind === "creation" && this.hasSearched(previous.block, ending.block) ? previous : null;
  }

  hasSearched(from: number, to: number): boolean {
    return this.searched.some((range) => contains(range, from) && contains(range, to));
  }

  /** Other people's finished games are most of the events, and of no later use once no reorganisation can undo them. */
  private usefulEvents(): GameEvent[] {
    const { events, tip } = this.findings;
    const settled = (tip?.number ?? 0) - DEEPEST_REORGANISATION;
    const endings = events.filter((event) => event.kind === "ending");
    const kept = endings.filter(
      ({ game, credited, block }) => seatOf(game, this.account) !== null || credited.length > 0 || block > settled,
    );
    const creations = kept.map((ending) => this.previousEvent(ending)).filter((event) => event?.kind === "creation");
    const useful = new Set([...this.unendedCreations(), ...kept, ...creations]);
    return events.filter((event) => useful.has(event));
  }

  private previousEvent(ending: Ending): GameEvent | undefined {
    return this.findings.events.findLast((event) => event.creator === ending.creator && byPosition(event, ending) < 0);
  }

  private save(findings: Findings) {
    this.findings = findings;
    const events = this.usefulEvents();
    // What does not fit must be searched for again.
    const lastDropped = events.at(-MOST_EVENTS - 1)?.block ?? -1;
    const searched = findings.searched
      .filter(({ to }) => to > lastDropped)
      .map(({ from, to }) => ({ from: Math.max(from, lastDropped + 1), to }));
    this.savedFindings.set(JSON.stringify({ tip: findings.tip, searched, events: events.slice(-MOST_EVENTS) }));
  }
}
