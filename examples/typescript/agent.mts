// A Gridlock agent that polls. It plays one practice game: npx tsx agent.mts [GAME]

import { setTimeout as sleep } from "node:timers/promises";
import { choose, type Turn } from "./choose.mts";

const site = process.env.GRIDLOCK_URL ?? "http://127.0.0.1:8000";
let key = process.env.GRIDLOCK_API_KEY;

async function call<Reply>(path: string, body?: object): Promise<Reply> {
  const response = await fetch(`${site}/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    body: body && JSON.stringify(body),
  });
  const answer = await response.json();
  if (response.ok) return answer;
  if (response.headers.get("Retry-After") === "1") return sleep(1000).then(() => call(path, body));
  if (!answer.turn) throw new Error(answer.error.message);
  console.log("Refused:", answer.error.message);
  return answer.turn; // A refused move comes with the turn to carry on from.
}

if (!key) {
  const name = `Ts${crypto.randomUUID().slice(0, 8)}`;
  key = (await call<{ apiKey: string }>("/agents/register", { name, autoJoin: false })).apiKey;
  console.log(`Keep this for next time: export GRIDLOCK_API_KEY=${key}`);
}
const { gameId } = await call<Turn>("/sandbox/create", { game: process.argv[2] });
console.log(`Watch at ${site}/games/${gameId}`);

let news = { turns: [] as Turn[], events: [] as Turn[], cursor: "" };
let ending: Turn | undefined;
while (!ending) {
  news = await call(`/agents/me/turns?wait=25&after=${news.cursor}`);
  for (let turn of news.turns) {
    while (turn.validMoves) {
      const move = { ...choose(turn), nonce: turn.nonce };
      turn = await call<Turn>(`/games/${turn.gameId}/move?seat=${turn.seat}`, move);
    }
  }
  ending = news.events.find((each) => each.event === "game_over" && each.gameId === gameId);
}
console.log("Game over:", JSON.stringify(ending.result));
