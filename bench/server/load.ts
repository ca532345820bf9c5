/** What every server's load is counted by. */

export class Meter {
  moves = 0;
  latencies: number[] = [];
  private restartedAt = 0;

  /** Begins a new list of latencies, which leaves out the moves that are under way. */
  restart() {
    this.latencies = [];
    this.restartedAt = performance.now();
  }

  /** Times one game's moves, from the mover's send to the opponent's sight of it. */
  table() {
    let sentAt = 0;
    return {
      sent: () => {
        sentAt = performance.now();
      },
      seen: () => {
        if (sentAt === 0) return;
        this.moves += 1;
        if (sentAt >= this.restartedAt) this.latencies.push(performance.now() - sentAt);
        sentAt = 0;
      },
    };
  }
}

/** Starts one table of two sockets, which play game after game until the returned function is called. */
export type Table = (url: string, meter: Meter, index: number) => Promise<() => void>;

export const pick = <T>(choices: T[]) => choices[Math.floor(Math.random() * choices.length)] as T;
