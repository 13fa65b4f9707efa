/**
 * What the game page and a game's board know of each other.
 *
 * The page loads `static/<game>/board.css` and `static/<game>/board.js`, whose exports are a
 * `GameModule`. It owns the connection, players, clocks, move list, past positions, payment, the
 * cover screen and the result. The board draws scenes and turns gestures into moves. It holds no
 * rules: targets come from `validMoves`, and outcomes and reasons from `Host.preview`.
 *
 * In CSS, `data-seat="1"` on any element sets `--seat` to that seat's colour. The class
 * `board-frame` makes an element fill the board's square. The page takes the keys `z`, `m`, arrows, Home and End, unless a
 * board's own handler calls `preventDefault` first.
 */

/**
 * @template [View=any]
 * @typedef {object} GameModule
 * @property {(host: Host<View>) => Board<View>} createBoard called again after each cover screen
 * @property {(seat: number) => Element} emblem a fresh SVG of the seat's shape, in `currentColor`
 * @property {(seat: number) => string} seatName such as "Cross"; used where names are alike
 * @property {(turn: Turn<View>, seat: number) => Node | string} score shown beside the player
 * @property {(turn: Turn<View>, seat: number) => string} [remark] a few words under their name
 * @property {(text: string) => string} retell a line of history or a refusal, with a player's words
 *   for the engine's ids and numbers. The page then puts a name in place of each "seat 0".
 * @property {(view: View, nameOf: (seat: number) => string) => string} [warning] of a threat, if any
 * @property {(turn: Turn<View>, nameOf: (seat: number) => string) => string | undefined} endReason
 *   who did what, if the game has ended for one of its own reasons.
 *   The page words `resignation`, `agreement`, `forfeit`, `aborted`, `deserted` and `time_up`.
 * @property {(turn: Turn<View>) => boolean} hasSecrets whether seats that share a device need the
 *   cover screen between them now. It may be asked of any seat's turn, or a spectator's.
 * @property {(events: GameEvent[]) => Sound} soundOf what an action sounds like
 * @property {(turn: Turn<View>) => number[]} [seatsOut] those that left a game that goes on
 * @property {(move: Move, view: View) => string[]} [controlsOf] a selector for each thing that is
 *   pressed to make the move, in order. A lesson lights them up when it gives the answer away.
 */

/**
 * @template [View=any]
 * @typedef {object} Board
 * @property {(scene: Scene<View>) => void | Promise<unknown>} draw shows the scene at once. If it
 *   animates, it returns a promise, and the next action waits for that. It may be called again at
 *   any time, also with the same turn or in mid-animation, so keep a half-made move for as long as
 *   `turn.nonce` stays the same. `turn.seat` is null for a spectator, and changes in pass-and-play.
 * @property {(events: GameEvent[]) => void} [pointOut] shows where one action happened
 * @property {() => void} [destroy] stops timers and outside listeners. The page empties both elements.
 */

/**
 * @template [View=any]
 * @typedef {object} Scene
 * @property {Turn<View>} turn
 * @property {Move[]} moves what may be played now. Empty off turn, for a spectator, in the past,
 *   and while a move is on its way.
 * @property {GameEvent[]} events to animate. Each action's are given once; otherwise this is empty.
 * @property {GameEvent[][]} [recent] to mark: those of each action since the seat's last turn
 * @property {View | null} before the view that was drawn last
 * @property {boolean} live false while the reader looks at an earlier position
 * @property {number} speed of a replay, which is 1 otherwise
 * @property {boolean} sending a move is on its way; `turn.board` is its `expected`, if it had one
 */

/**
 * @template [View=any]
 * @typedef {object} Host
 * @property {HTMLElement} boardElement an empty square that fits the screen. It is a CSS size
 *   container, so `cqw` units work in it.
 * @property {HTMLElement} panelElement for the game's own controls: beside the board, or under it
 *   on a phone. It takes no room while it is empty.
 * @property {boolean} isPlayer false for a spectator
 * @property {boolean} canPay false for a guest, who is listed no paid move; `play` of any move
 *   with `pay` then tells them why
 * @property {(move: Move, expected?: View) => Promise<boolean>} play asks first if the move costs
 *   credits, draws `expected` at once, and sends the move (a purchase too). False means that it
 *   was not made: the page has said why and drawn the server's board again.
 * @property {(move: Move) => Promise<Preview<View>>} preview cached for the position; never rejects
 * @property {boolean} [hasNoPreviews] as in a puzzle, where `preview` gives only refusals
 * @property {Draft} draft
 * @property {(seat: number) => string} nameOf
 * @property {(text: string) => void} notify shows a passing notice over the board, and speaks it;
 *   empty text takes it down
 * @property {(text: string) => void} announce speaks only. The page announces each action itself.
 */

/**
 * @template [View=any]
 * @typedef {{board: View, refusal?: undefined} | {board?: undefined, refusal: string}} Preview
 */

/**
 * @typedef {object} Draft a half-made move that outlives a reload, until the seat's nonce changes
 * @property {() => any} load null if there is none
 * @property {(value: unknown) => void} save any JSON value; null drops it
 */

/**
 * The API's turn object. A timed flag in `board` is as it stood when the turn was sent, so a board
 * that shows one takes it down by its own timer.
 * @template [View=any]
 * @typedef {object} Turn
 * @property {"your_turn" | "buy_phase" | "waiting" | "game_over"} event
 * @property {string} gameId
 * @property {number | null} seat
 * @property {number | null} nonce
 * @property {number} turnNumber
 * @property {number} actionsRemaining
 * @property {number[]} toMove
 * @property {View} board
 * @property {Move[]} [validMoves]
 * @property {GameEvent[]} events
 * @property {string[]} recentMoves
 * @property {number} actionCount
 * @property {number} revision
 * @property {string | null} timeoutAt
 * @property {number | null} turnSeconds
 * @property {number} [bankSeconds]
 * @property {(number | null)[]} [clocks] the seconds in each seat's bank
 * @property {string | null} [clocksAt] those of `toMove` have run since
 * @property {number[]} [waitingFor]
 * @property {string | null} [waitsUntil]
 * @property {number[]} [gone]
 * @property {boolean} [canClaim]
 * @property {Player[]} players
 * @property {Series} series
 * @property {Ending[]} endings
 * @property {{ranks: number[], scores: number[], reason: string} | null} result
 * @property {Record<string, number> | null} prices of paid moves, by tier
 * @property {boolean} canAbort
 * @property {number | null} drawOfferedBy
 */

/**
 * @typedef {{seat: number, playerId: string, name: string, kind: string, colours: string[], strikes: number,
 *   rating: number | null, provisional: boolean}} Player
 */
/**
 * @typedef {{bestOf: number, score: number[], games: string[], nextGameId: string | null, over: boolean,
 *   calledOff: boolean, forfeitedBy: number[]}} Series
 */
/** @typedef {{type: string, seat: number | null, cause: string, by: string | null}} Ending */
/** @typedef {Record<string, any>} Move */
/** @typedef {{type: string} & Record<string, any>} GameEvent */
/** @typedef {"move" | "capture" | "claim" | "explosion"} Sound */

/**
 * What the server embeds in the page.
 * @typedef {object} Page
 * @property {Turn} turn
 * @property {number[]} ownSeats
 * @property {number} serverTime in milliseconds
 * @property {string} boardUrl
 * @property {string | null} sceneUrl of the game's 3D model: see `../scene/types.js`
 * @property {boolean} [opensFlat] unless the reader has chosen 3D; by default, only for a player
 * @property {{at: number | null, view: Viewpoint, play: boolean, until: number | null}} replay
 *   what the address asks for
 * @property {boolean} [mayBringForfeits] its end may be followed by a no-show's forfeit of the match
 * @property {number} runLength how many positions the server sends at a time
 */

/** @typedef {number | "all" | null} Viewpoint a seat's, nothing hidden, or the reader's own */

export {};
