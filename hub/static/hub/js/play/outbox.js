/** Numbers an attempt's moves, and keeps those not yet acknowledged, across a reload too. */

/** @typedef {{n: number, move: string}} Numbered */

export class Outbox {
  #key;
  #last = 0;
  /** The epoch in which these moves were last sent. */
  #epoch = 0;
  /** @type {Numbered[]} */
  unsaved = [];

  /** @param {string} token */
  constructor(token) {
    this.#key = `fireside.outbox.${token}`;
    try {
      const { epoch, unsaved } = JSON.parse(localStorage.getItem(this.#key) ?? "");
      this.#epoch = epoch;
      this.unsaved = [...unsaved];
    } catch {
      // Nothing was kept, or storage is switched off.
    }
  }

  get moves() {
    return this.unsaved.map(({ move }) => move);
  }

  /** @param {string} move */
  add(move) {
    const numbered = { n: ++this.#last, move };
    this.unsaved.push(numbered);
    this.#store();
    return numbered;
  }

  /** @param {number} n */
  acknowledge(n) {
    this.unsaved = this.unsaved.filter((numbered) => numbered.n > n);
    this.#store();
  }

  /**
   * Keeps only the moves that still follow on from what the server has.
   * @param {{epoch: number, played_epoch: number, acked: number}} snapshot
   */
  reconcile({ epoch, played_epoch, acked }) {
    const rest = this.unsaved.filter(({ n }) => n > acked);
    const playedElsewhere = played_epoch > this.#epoch;
    this.unsaved = playedElsewhere || rest[0]?.n !== acked + 1 ? [] : rest;
    this.#last = acked + this.unsaved.length;
    this.#epoch = epoch;
    this.#store();
  }

  discard() {
    this.unsaved = [];
    this.#store();
  }

  #store() {
    try {
      if (this.unsaved.length === 0) return localStorage.removeItem(this.#key);
      localStorage.setItem(
        this.#key,
        JSON.stringify({ epoch: this.#epoch, unsaved: this.unsaved }),
      );
    } catch {
      // Without storage the moves still outlive a dropped connection, though not a reload.
    }
  }
}
