/** The racers' boards, drawn small by the game, for those who may watch them. */

/** @import { GameModule } from "../protocol.js" */
/** @import { Boards, RaceLane } from "./news.js" */

import { make } from "../dom.js";

export class Rivals {
  #list;
  #game;
  /** @type {Map<number, {item: HTMLElement, redraw: (glimpse: any) => void, shown?: any}>} */
  #boards = new Map();

  /**
   * @param {HTMLElement} list
   * @param {GameModule} game
   */
  constructor(list, game) {
    this.#list = list;
    this.#game = game;
  }

  /**
   * @param {RaceLane[]} lanes
   * @param {Boards | null} boards
   */
  draw(lanes, boards) {
    const shown = boards?.view ? lanes : [];
    this.#list.hidden = shown.length === 0;
    for (const [seat, { item }] of this.#boards) {
      if (shown.some((lane) => lane.seat === seat)) continue;
      item.remove();
      this.#boards.delete(seat);
    }
    for (const lane of shown) {
      const board = this.#boards.get(lane.seat) ?? this.#add(lane, boards?.view);
      const glimpse = boards?.glimpses[lane.seat];
      if (glimpse && glimpse !== board.shown) board.redraw(glimpse);
      board.shown = glimpse;
    }
  }

  /**
   * @param {RaceLane} lane
   * @param {any} view
   */
  #add({ seat, name }, view) {
    const frame = make("div", "");
    const item = make("li", "", make("bdi", "", name), frame);
    item.ariaLabel = name;
    this.#list.append(item);
    const board = { item, redraw: this.#game.watch(frame, view), shown: undefined };
    this.#boards.set(seat, board);
    return board;
  }
}
