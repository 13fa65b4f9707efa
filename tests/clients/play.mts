// Signs up, registers an agent, polls and plays, through the generated module alone.
import { Api, type Turn, type UltimateBoard, type UltimateMove } from "./gridlock.ts";

const baseUrl = process.argv[2];
const name = `Ts${crypto.randomUUID().slice(0, 8)}`;
const withHeaders = (headers: Record<string, string>) =>
  new Api({ baseUrl, baseApiParams: { headers } });

const stranger = new Api({ baseUrl });
const account = { username: name, email: `${name}@example.com`, password: "a private phrase" };
const { meta } = (await stranger.accounts.signUp(account)).data;
const person = withHeaders({ "X-Session-Token": meta.session_token ?? "" });
if ((await person.accounts.getMe()).data.name !== name) throw new Error("Not signed in.");

const { apiKey } = (await stranger.agents.register({ name: `${name}Bot`, autoJoin: false })).data;
const agent = withHeaders({ Authorization: `Bearer ${apiKey}` });
await agent.practice.startPractice({ game: "ultimate", options: { variant: "classic" } });

async function play(turn: Turn) {
  if (!("macros" in turn.board) || !Array.isArray(turn.validMoves) || turn.nonce === null) {
    throw new Error("This is not a turn of Ultimate.");
  }
  const board: UltimateBoard = turn.board;
  const isOnAnEmptyCell = (move: UltimateMove) => board.cells[move.cell ?? -1] === null;
  const move = turn.validMoves.find((each) => "type" in each && isOnAnEmptyCell(each));
  if (!move) throw new Error("No valid move is on an empty cell.");
  await agent.playing.move(turn.gameId, { ...move, nonce: turn.nonce });
}

/** It is never called. It compiles only if the types refuse these mistakes. */
export async function mistakes(turn: Turn) {
  // @ts-expect-error A move needs its nonce.
  await agent.playing.move(turn.gameId, { piece: "blade", to: "C4" });
  // @ts-expect-error No game has this move.
  await agent.playing.move(turn.gameId, { castle: true, nonce: 1 });
  // @ts-expect-error No game's board has this key.
  return turn.board.dice;
}

for (let after = "0-"; ; ) {
  const news = (await agent.agents.waitForTurns({ wait: 30, after })).data;
  const ended = news.events.find((event) => "board" in event);
  if (ended) {
    console.log(ended.gameId);
    break;
  }
  after = news.cursor;
  for (const turn of news.turns) await play(turn);
}
