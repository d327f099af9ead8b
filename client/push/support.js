// Whether notifications can work here.

/** An iPad says that it is a Mac. */
const isApple = () =>
  /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

/** @returns {'' | 'http' | 'ios' | 'browser' | 'denied'} */
export function obstacle() {
  if (!isSecureContext) return 'http';
  if (!(navigator.serviceWorker && 'PushManager' in window && 'Notification' in window)) {
    return isApple() && !matchMedia('(display-mode: standalone)').matches ? 'ios' : 'browser';
  }
  return Notification.permission === 'denied' ? 'denied' : '';
}
