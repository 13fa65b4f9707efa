import { followCards, liveCardsIn } from "./live-cards.js";

followCards(liveCardsIn(document));
