// index.html opens a WebSocket while the scripts are on their way, which saves two round trips.

/** @type {WebSocket | undefined} */
let early = Reflect.get(window, 'earlySocket');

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
