// index.html opens a WebSocket while the scripts are on their way, which saves two round trips.

/** @type {WebSocket | undefined} */
const own = Reflect.get(window, 'earlySocket');
let early = own;

/** Whether the server is known to be there, although nothing has been said to it yet. */
export const hasAnswered = () => own?.readyState === WebSocket.OPEN;

/** Stands in for WebSocket. The first `new` hands out the page's own, if that is still alive. */
export class Socket {
  /** @param {string} url */
  constructor(url) {
    const socket = early && early.readyState <= WebSocket.OPEN ? early : new WebSocket(url);
    early = undefined;
    if (socket.readyState === WebSocket.OPEN) {
      queueMicrotask(() => socket.dispatchEvent(new Event('open')));
    }
    // biome-ignore lint/correctness/noConstructorReturn: the kit takes only a constructor.
    return socket;
  }
}
