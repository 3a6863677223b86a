/** The racers' boards as they ended, under the results. */

/** @import { Boards, Race } from "./news.js" */

import { byId } from "../dom.js";
import { isForfeit } from "./forfeits.js";
import { Rivals } from "./rivals.js";

const MOST_BOARDS = 12;

export class FinalBoards {
  #section = byId("final-boards");
  #rivals;

  /** Brings the results that the page has just fetched to life. */
  static async open() {
    const game = await import(byId("final-boards").dataset.script ?? "");
    return new FinalBoards(new Rivals(byId("final-rivals"), game));
  }

  /** @param {Rivals} rivals */
  constructor(rivals) {
    this.#rivals = rivals;
  }

  /**
   * @param {Race} race
   * @param {Boards | null} boards
   */
  draw(race, boards) {
    const lanes = race.lanes.filter((lane) => !isForfeit(lane)).slice(0, MOST_BOARDS);
    const shown = boards?.race === race.number && lanes.length ? boards : null;
    this.#section.hidden = !shown;
    this.#rivals.draw(lanes, shown);
  }
}
