/**
 * What a game's `board.js` and the hub promise each other. Types only: a game imports no code of
 * the hub's, and is handed a `Host` instead.
 *
 * @typedef {object} Host
 * @property {string} level
 * @property {(move: string) => void} play Sends a move that the board has already shown.
 * @property {(text: string) => void} announce Tells a screen reader.
 * @property {<T extends boolean | string>(key: string, fallback: T) => T} preference
 * @property {(key: string, value: boolean | string) => void} remember Keeps a preference.
 */

/**
 * @typedef {object} Board
 * @property {(view: any, unsaved: string[]) => void} show
 *   Draws the server's view with the moves it has not yet stored on top, and takes input.
 * @property {(events: any[], view: any, unsaved: string[]) => void} reveal
 *   Plays out what a stored move brought to light. `view` is the state after it.
 * @property {() => void} cover Takes the board out of the page.
 * @property {(view: any, outcome: string) => void} finish Draws the last state, for looking only.
 */

/**
 * @typedef {object} GameModule
 * @property {(root: HTMLElement, host: Host) => Board} mount `root` holds the game's board.html.
 */

export {};
