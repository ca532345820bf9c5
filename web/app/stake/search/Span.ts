/** The limit of the most common hosted node. */
const FIRST_BLOCKS = 10_000;
const MOST_BLOCKS = 1_000_000;
/** Limits go down to a few blocks, which halving would take too many refusals to reach. */
const SHRINK_FACTOR = 4;
/** Each try nearer the limit wastes a request, so none is made for a smaller gain than this. */
const LEAST_GROWTH = 1.25;
/** A refusal may have been for one crowded stretch, so it is forgotten after this many answers. */
const ANSWERS_TO_FORGET = 24;

/** How many blocks to ask for in one `eth_getLogs`. It closes in on the node's limit, which no method tells. */
export class Span {
  blocks = FIRST_BLOCKS;
  private widestAccepted = 0;
  private narrowestRefused = Number.POSITIVE_INFINITY;
  private answers = 0;

  accepted(blocks: number) {
    this.widestAccepted = Math.max(this.widestAccepted, blocks);
    if (blocks < this.blocks) return;
    this.answers += 1;
    if (this.answers >= ANSWERS_TO_FORGET) this.narrowestRefused = Number.POSITIVE_INFINITY;
    if (this.narrowestRefused <= blocks * LEAST_GROWTH) return;
    const halfway = Math.floor((blocks + this.narrowestRefused) / 2);
    this.blocks = Math.min(2 * blocks, halfway, MOST_BLOCKS);
  }

  refused(blocks: number) {
    this.narrowestRefused = blocks;
    this.answers = 0;
    if (this.widestAccepted >= blocks) this.widestAccepted = 0;
    this.blocks = Math.max(this.widestAccepted, Math.floor(blocks / SHRINK_FACTOR), 1);
  }
}
