/** A player's own front page keeps itself up to date. */
import "./refresh.js";
import "./time-left.js";
