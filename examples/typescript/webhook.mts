// A Gridlock agent that is pushed its turns, and answers each with a move.
// GRIDLOCK_WEBHOOK_SECRET=whsec_... npx tsx webhook.mts [PORT]

import { createHmac, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { choose, type Turn } from "./choose.mts";

const MOST_BYTES = 4 * 1024 * 1024;
const secret = process.env.GRIDLOCK_WEBHOOK_SECRET;
if (!secret) throw new Error("Set GRIDLOCK_WEBHOOK_SECRET.");
const key = Buffer.from(secret.replace(/^whsec_/, ""), "base64");

function isSigned(headers: IncomingHttpHeaders, body: Buffer): boolean {
  const sentAt = headers["webhook-timestamp"];
  const isFresh = Math.abs(Date.now() / 1000 - Number(sentAt)) <= 300;
  const hmac = createHmac("sha256", key).update(`${headers["webhook-id"]}.${sentAt}.`).update(body);
  const expected = Buffer.from(`v1,${hmac.digest("base64")}`);
  const signatures = String(headers["webhook-signature"]).split(" ").map((s) => Buffer.from(s));
  return isFresh && signatures.some((s) => s.length === expected.length && timingSafeEqual(s, expected));
}

const server = createServer((request, response) => {
  let body = Buffer.alloc(0);
  request.on("data", (chunk: Buffer) => {
    body = Buffer.concat([body, chunk]);
    if (body.length > MOST_BYTES) request.destroy();
  });
  request.on("end", () => {
    if (!isSigned(request.headers, body)) return response.writeHead(401).end("The signature is wrong");
    const turn: Turn = JSON.parse(body.toString());
    response.writeHead(200, { "Content-Type": "application/json" });
    response.end(JSON.stringify(turn.validMoves ? choose(turn) : {}));
  });
});
server.listen(Number(process.argv[2] ?? 8001), "127.0.0.1", () => {
  console.log(`Listening at http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
