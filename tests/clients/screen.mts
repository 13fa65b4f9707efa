// Stands in for the interface of the app in docs/apps.md. It is the player, their friend and the
// network's faults, and it checks what the player is shown.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Game } from "./app.mts";
import type * as Gridlock from "./gridlock.ts";
import { Api } from "./gridlock.ts";

export const site = process.argv[2];
export const language = "es-MX, en;q=0.5";
export const pushToken = "740f4707";

const name = `App${crypto.randomUUID().slice(0, 8)}`;
const stranger = new Api({ baseUrl: site });
const guest = (await stranger.accounts.startGuest()).data;
const headers = { "X-Session-Token": guest.sessionToken };
const friend = new Api({ baseUrl: site, baseApiParams: { headers } });
const slow = { game: "laundry", listed: true, turnSeconds: 86_400 } as const;
const friendsTable = (await friend.challenges.challenge(slow)).data;

const drawn: Gridlock.Turn[] = [];
const said: string[] = [];
const shown = new Set<string>();
let playerId = "";
let latest: Game;
let hasJoined = false;

const movesIn = (turn: Gridlock.Turn) => (Array.isArray(turn.validMoves) ? turn.validMoves : []);

async function until(condition: () => unknown) {
  for (let tries = 0; !condition(); tries++) {
    assert(tries < 3000, `This never came true: ${condition}`);
    await sleep(20);
  }
}

async function letFriendMove(gameId: string) {
  const turn = (await friend.playing.getTurn(gameId)).data;
  const [move] = movesIn(turn);
  if (move) await friend.playing.move(gameId, { ...move, nonce: turn.nonce! });
}

export function draw(turn: Gridlock.Turn) {
  assert.notEqual(turn.seat, null, "The player was shown a spectator's view.");
  drawn.push(turn);
}

export const say = (message: string) => said.push(message);

export async function chooseMove(game: Game) {
  latest = game;
  if (!game.turn.practice) await letFriendMove(game.turn.gameId);
  await until(() => game.turn.validMoves); // Only the stream brings an opponent's move.
  return movesIn(game.turn)[0];
}

export async function chooseSpecial(game: Game) {
  await chooseMove(game);
  const moves = movesIn(game.turn) as Gridlock.UltimateMove[];
  return moves.find((move) => move.pay) ?? moves.find((move) => move.type === "anchor")!;
}

export function drawPreview(board: Gridlock.Board) {
  assert.notDeepEqual(board, latest.turn.board);
  assert.equal(latest.turn.actionCount, 2);
  assert.equal(latest.turn.recentMoves[0], "T1: X juega en A1");
  shown.add("preview");
}

export async function askForAccount() {
  await latest.send({ type: "standard", cell: 0 }, drawn[0]); // As if its reply had been lost.
  assert.deepEqual([latest.turn.actionCount, said], [2, []]);
  await latest.send({ type: "standard", cell: 81 });
  assert.match(said.pop()!, /^Esta jugada necesita una casilla/);
  return { username: name, email: `${name}@example.com`, password: "a private phrase" };
}

export async function askForProfile() {
  assert.equal(latest.turn.gameId, drawn[0].gameId);
  assert.equal(latest.turn.players[0].name, name);
  assert(latest.turn.actionCount >= 3);
  return { name: `${name}Two`, colours: ["#1f9e6b", "#f08bd0"] };
}

export function drawProfile(me: Gridlock.Me) {
  assert.deepEqual([me.name, me.colours[0]], [`${name}Two`, "#1f9e6b"]);
  playerId = me.playerId;
}

export async function confirmPayment(price: number, balance: number) {
  assert.deepEqual([price, balance], [5, 50]);
  return true;
}

export function drawWallet(lines: Gridlock.WalletLine[]) {
  const read = lines.map(({ amount, label }) => `${amount} ${label}`).join("; ");
  assert.match(read, /^-5 \S+ en Gridlock Ultimate; 50 Regalo de bienvenida$/);
}

export async function chooseTable(tables: Gridlock.ChallengeSummary[]) {
  return tables.find((table) => table.challengeId === friendsTable.challengeId)!;
}

export function drawTable(table: Gridlock.ChallengeSummary) {
  shown.add(`${table.challenger.playerId === playerId ? "own" : "friend's"} table ${table.status}`);
  if (table.challenger.playerId === playerId && !hasJoined) {
    hasJoined = true;
    void friend.challenges.acceptChallenge(table.challengeId, {});
  }
}

/** The friend moves and offers a draw while this phone is in a tunnel. */
export async function wantsDraw(game: Game) {
  const { gameId, actionCount, seat } = game.turn;
  assert.deepEqual(game.turn.waitingFor, []);
  assert.equal(game.turn.clocks?.length, 2);
  game.link.abort();
  await letFriendMove(gameId);
  await friend.playing.offerDraw(gameId);
  await until(() => game.turn.drawOfferedBy === 1 - seat!);
  assert.equal(game.turn.actionCount, actionCount + 1);
  return true;
}

export async function choosePhrase(choices: Gridlock.Wording[]) {
  assert.equal(latest.turn.result?.reason, "agreement");
  await friend.playing.sayPhrase(latest.turn.gameId, { phrase: "well_played" });
  return choices.find((choice) => choice.text === "Buena partida")!.phrase;
}

export function drawInbox(inbox: Gridlock.Inbox) {
  assert.equal(inbox.phrases[0].text, "Bien jugado");
}

export async function tappedNotice(): Promise<Gridlock.AppPush> {
  assert.equal((await friend.playing.getInbox()).data.phrases[0].text, "Good game");
  const sent = (await friend.challenges.challenge({ opponents: [playerId] })).data;
  const pushed = () => existsSync("push.json") && JSON.parse(readFileSync("push.json", "utf8"));
  await until(() => pushed().challengeId === sent.challengeId);
  const notice: Gridlock.AppPush = pushed();
  assert.deepEqual([notice.device.token, notice.language], [pushToken, "es"]);
  assert.match(`${notice.title} ${notice.body}`, /desafía/);
  return notice;
}

export async function sayGoodbye() {
  await assert.rejects(friend.friends.getPlayer(playerId), { status: 404 });
  for (const each of ["preview", "own table open", "friend's table open"]) assert(shown.has(each));
  assert.deepEqual(said, []);
  console.log("The player saw all that the page promises.");
}
