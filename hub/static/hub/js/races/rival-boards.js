/** The racers' boards, drawn small by the game, for those who may watch them. */

/** @import { GameModule } from "../protocol.js" */
/** @import { Boards, Race, RaceLane } from "./messages.js" */

import { byId, make } from "../dom.js";

const MOST_FINAL_BOARDS = 12;

export class RivalBoards {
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

/** The boards as they ended, under the results. */
export class FinalBoards {
  #section = byId("final-boards");
  #rivals;

  /** Call this once the page has fetched the results. */
  static async open() {
    const game = await import(byId("final-boards").dataset.script ?? "");
    return new FinalBoards(new RivalBoards(byId("final-rivals"), game));
  }

  /** @param {RivalBoards} rivals */
  constructor(rivals) {
    this.#rivals = rivals;
  }

  /**
   * @param {Race} race
   * @param {Boards | null} boards
   */
  draw(race, boards) {
    const lanes = race.lanes.filter((lane) => !lane.is_forfeit).slice(0, MOST_FINAL_BOARDS);
    // Against ghosts alone there would be only the board that the player has just left.
    const fewest = race.ghosts.length ? 2 : 1;
    const shown = boards?.race === race.number && lanes.length >= fewest ? boards : null;
    this.#section.hidden = !shown;
    this.#rivals.draw(lanes, shown);
  }
}
