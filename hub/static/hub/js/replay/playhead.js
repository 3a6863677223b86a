/** Where a replay has got to, in one or more runs that share a clock. It touches no page. */

/** With no waits, long thinks are skipped, and a flurry is slowed until it can be followed. */
const [SHORTEST_MS, LONGEST_MS] = [120, 900];

/** @typedef {{ms: number, moves: number[]}} Stop How many moves each run has made by then. */

export class Playhead {
  /** A multiple of real time, or 0 for no waits. */
  speed = 0;
  index = 0;
  /** How much of the way to the next stop has been played, from 0 to 1. */
  #part = 0;
  /** @type {Stop[]} */
  #stops;

  /** @param {number[][]} runs For each, the time of every move. */
  constructor(runs) {
    const moves = runs.map(() => 0);
    this.#stops = [{ ms: 0, moves: [...moves] }];
    const played = runs.flatMap((times, run) => times.map((ms) => ({ ms, run })));
    for (const { ms, run } of played.sort((one, other) => one.ms - other.ms)) {
      moves[run] = (moves[run] ?? 0) + 1;
      this.#stops.push({ ms, moves: [...moves] });
    }
  }

  get last() {
    return this.#stops.length - 1;
  }

  get isAtEnd() {
    return this.index === this.last;
  }

  get moves() {
    return this.#stop.moves;
  }

  get ms() {
    return this.#stop.ms + this.#part * this.#gap;
  }

  /** @param {number} index */
  go(index) {
    this.index = Math.max(0, Math.min(index, this.last));
    this.#part = 0;
  }

  /** @param {number} ms */
  seek(ms) {
    this.go(this.#stops.findLastIndex((stop) => stop.ms <= ms));
    if (this.#gap) this.#part = Math.max(0, ms - this.#stop.ms) / this.#gap;
  }

  /** @param {number} ms Of the viewer's time. */
  advance(ms) {
    while (!this.isAtEnd) {
      const left = (1 - this.#part) * this.#duration;
      if (ms < left) {
        this.#part += ms / this.#duration;
        return;
      }
      ms -= left;
      this.go(this.index + 1);
    }
  }

  get #stop() {
    return /** @type {Stop} */ (this.#stops[this.index]);
  }

  get #gap() {
    return (this.#stops[this.index + 1] ?? this.#stop).ms - this.#stop.ms;
  }

  get #duration() {
    if (this.speed) return this.#gap / this.speed;
    return Math.min(LONGEST_MS, Math.max(SHORTEST_MS, this.#gap));
  }
}
