// Plays the bot with the first code that fits the clues: node bot.mjs http://localhost:8080
import { connect } from 'bullpen-kit';
import WebSocket from 'ws'; // Node 22 has its own.

const all = Array.from({ length: 10_000 }, (_, n) => String(n).padStart(4, '0'));
let fitting = all.filter((code) => new Set(code).size === 4);

const me = await connect(process.argv[2], { name: 'Example', bot: true, WebSocket });
const duel = await me.create({ opponent: 'bot' });
await duel.secret('0427');
while (await duel.myTurn()) {
  const { code, a, b } = await duel.guess(fitting[0]);
  console.log(`${code} ${a}A${b}B`);
  fitting = fitting.filter((secret) => {
    const placed = [...code].filter((digit, i) => secret[i] === digit).length;
    const shared = [...code].filter((digit) => secret.includes(digit)).length;
    return placed === a && shared - placed === b;
  });
}
console.log(duel.state.result);
me.close();
