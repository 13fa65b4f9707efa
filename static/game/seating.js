/** @import { GameModule, Turn } from "./types.js" */

/** Who sits where, and what the page calls them. */
export class Seating {
  /**
   * @param {GameModule} game
   * @param {Turn["players"]} players
   * @param {number[]} ownSeats
   */
  constructor(game, players, ownSeats) {
    this.game = game;
    this.players = players;
    this.ownSeats = ownSeats;
    this.isPlayer = ownSeats.length > 0;
    this.sharesDevice = ownSeats.length > 1;
  }

  /** @param {number} seat */
  isYou(seat) {
    return !this.sharesDevice && this.ownSeats[0] === seat;
  }

  /** @param {number} seat */
  hasTwin(seat) {
    return (
      this.players.filter(({ playerId }) => playerId === this.players[seat].playerId).length > 1
    );
  }

  /** @param {number} seat */
  nameOf = (seat) => (this.hasTwin(seat) ? this.game.seatName(seat) : this.players[seat].name);

  /** @param {number[]} seats */
  namesOf(seats) {
    return new Intl.ListFormat(document.documentElement.lang).format(
      seats.map((seat) => this.nameOf(seat)),
    );
  }

  /**
   * @param {Turn} turn
   * @param {number} seat
   */
  isOut(turn, seat) {
    return this.game.seatsOut?.(turn).includes(seat) ?? false;
  }

  /**
   * Whether the reader played, and has no seat left in the game.
   * @param {Turn} turn
   */
  hasLeft(turn) {
    return this.isPlayer && this.ownSeats.every((seat) => this.isOut(turn, seat));
  }

  /**
   * On a shared device, the seat whose view should replace this turn's.
   * @param {Turn} turn
   */
  nextAtDevice(turn) {
    if (!this.sharesDevice || turn.result) return undefined;
    const due = turn.toMove.filter((seat) => this.ownSeats.includes(seat));
    if (turn.seat === null) return due[0] ?? this.ownSeats[0];
    return due.includes(turn.seat) ? undefined : due.at(0);
  }
}
