import { isDevelopment } from "../chain/networks";
import { sleep, untilVisible } from "../chain/pacing";

/** What a search may spend before it waits to be asked for more: about 0.5% of a free plan's day. */
const STEPS = 60;
/** A free plan allows about two searches of logs a second. */
const STEP_PAUSE_MS = 600;
const DEVELOPMENT_STEP_PAUSE_MS = 20;

/** Bounds and paces the steps of a search. A step is one request for logs, or one look at an old block. */
export class Budget {
  private left = STEPS;
  private hasExtraStep = false;
  private nextStepAt = 0;
  private readonly pauseMs: number;

  constructor(chainId: number) {
    this.pauseMs = isDevelopment(chainId) ? DEVELOPMENT_STEP_PAUSE_MS : STEP_PAUSE_MS;
  }

  get isSpent(): boolean {
    return this.left === 0;
  }

  refill() {
    this.left = STEPS;
  }

  /** Lets a poll take one step even when the budget is spent, to keep up with new blocks. */
  allowOneStep() {
    this.hasExtraStep = true;
  }

  /** Waits for the next step's turn, and says whether there is one. */
  async step(signal: AbortSignal): Promise<boolean> {
    if (this.isSpent && !this.hasExtraStep) return false;
    if (this.nextStepAt > Date.now()) await sleep(this.nextStepAt - Date.now());
    await untilVisible();
    signal.throwIfAborted();
    this.left = Math.max(this.left - 1, 0);
    this.hasExtraStep = false;
    this.nextStepAt = Date.now() + this.pauseMs;
    return true;
  }
}
