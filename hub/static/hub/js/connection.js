/** A socket that beats, notices when the server has gone quiet, and comes back by itself. */

const QUIET_MS = 4000;
const LONGEST_WAIT_MS = 3000;
const GAVE_UP = 4000;
/** Close codes after which trying again would get the same answer. */
const FINAL = new Set([1000, 4403, 4404, 4409]);

/**
 * @typedef {object} Listener
 * @property {() => string} path Asked again for every try.
 * @property {(message: any) => void} onMessage
 * @property {() => void} onLost The connection will be tried again.
 * @property {(code: number, reason: string) => void} onClosed It will not.
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #listener;
  #heartbeatMs;
  #sentAt = 0;
  /** When the oldest message still without any answer was sent. @type {number | null} */
  #waitingSince = null;
  #failures = 0;
  #lastError = "";
  #retry = 0;
  #ticker = 0;

  /**
   * @param {Listener} listener
   * @param {number} heartbeatMs
   */
  constructor(listener, heartbeatMs) {
    this.#listener = listener;
    this.#heartbeatMs = heartbeatMs;
    addEventListener("offline", () => this.#socket && this.#lose());
    addEventListener("online", () => this.#retry && this.open());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.#retry) this.open();
    });
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  get isConnecting() {
    return this.#socket?.readyState === WebSocket.CONNECTING;
  }

  open() {
    this.close();
    const url = new URL(this.#listener.path(), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#sentAt = performance.now();
    this.#waitingSince = this.#sentAt + QUIET_MS; // A handshake is given twice as long.
    this.#ticker = setInterval(() => this.#tick(), 250);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#waitingSince = null;
      if (message.type === "error") this.#lastError = message.message;
      else this.#failures = 0;
      this.#listener.onMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (!FINAL.has(code)) return this.#lose();
      this.close();
      this.#listener.onClosed(code, this.#lastError);
    };
  }

  /** @param {number} code */
  close(code = 1000) {
    clearInterval(this.#ticker);
    clearTimeout(this.#retry);
    this.#retry = 0;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close(code);
    this.#socket = null;
  }

  /** @param {object} message */
  send(message) {
    if (!this.isOpen) return;
    this.#socket?.send(JSON.stringify(message));
    this.#sentAt = performance.now();
    this.#waitingSince ??= this.#sentAt;
  }

  #tick() {
    const now = performance.now();
    if (this.#waitingSince !== null && now - this.#waitingSince > QUIET_MS) this.#lose();
    // Any message does for a heartbeat.
    else if (now - this.#sentAt >= this.#heartbeatMs) this.send({ type: "heartbeat" });
  }

  #lose() {
    this.close(GAVE_UP);
    // Jitter keeps a restarted server from meeting all its players at once.
    const wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.open(), wait);
    this.#listener.onLost();
  }
}
