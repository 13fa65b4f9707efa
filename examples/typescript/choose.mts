export type Move = Record<string, unknown>;

/** The keys that these examples read. The whole turn is in the API's reference. */
export interface Turn {
  event: string;
  gameId: string;
  seat: number;
  nonce: number;
  board: Record<string, unknown>;
  validMoves?: Move[];
  result: { ranks: number[]; scores: number[]; reason: string } | null;
}

/** Any entry of validMoves will do. Those with `pay` cost credits. */
export function choose(turn: Turn): Move {
  const free = (turn.validMoves ?? []).filter((move) => !move.pay);
  return free[Math.floor(Math.random() * free.length)];
}
