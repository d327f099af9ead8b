// From how far away a link can be opened. src/reach.rs is its twin.

const MACHINE = /(^|\.)localhost$|^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const PRIVATE = [
  /^(10\.\d+|172\.(1[6-9]|2\d|3[01])|192\.168|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/,
  /^\[f([cd]\w|e[89ab])\w:/,
  /^[^.[]+$|\.(local|internal|lan|home|arpa|test|invalid)$/,
];

/** @param {URL} link */
export function reachOf(link) {
  const host = link.hostname.replace(/\.$/, '');
  if (MACHINE.test(host)) return 'machine';
  return PRIVATE.some((form) => form.test(host)) ? 'network' : 'internet';
}
