import { api } from "../js/api.js";
import { required } from "../js/dom.js";
import { filled } from "../js/text.js";
import { ask } from "./notices.js";

const { walletUrl = "", signUpUrl } = required("#game").dataset;

export const canPay = !signUpUrl;

/** @param {number} count */
export function credits(count) {
  return filled(ngettext("%(count)s credit", "%(count)s credits", count), { count });
}

/**
 * Shows the price beside the balance, and asks. Throws if the balance can't be had.
 * @param {number} price
 */
export async function agreesToPay(price) {
  if (signUpUrl) {
    return ask({
      title: gettext("This move costs credits"),
      text: gettext("Guests have no wallet. Sign up to get one; this game stays yours."),
      link: { label: gettext("Sign up"), href: signUpUrl },
    });
  }
  const balance = await refreshBalance();
  const amounts = { price: credits(price), balance: credits(balance) };
  if (balance < price) {
    return ask({
      title: gettext("Not enough credits"),
      text: filled(gettext("This move costs %(price)s, and you have %(balance)s."), amounts),
      link: { label: gettext("Open your wallet"), href: walletUrl },
    });
  }
  return ask({
    title: filled(gettext("Play this move for %(price)s?"), amounts),
    text: filled(gettext("Your free uses are spent. You have %(balance)s."), amounts),
    confirm: filled(gettext("Pay %(price)s"), amounts),
  });
}

/** @returns {Promise<number>} the balance, which the site's header then shows too */
export async function refreshBalance() {
  const { balance } = await api("GET", "/wallet");
  for (const shown of document.querySelectorAll("[data-balance]")) {
    shown.textContent = balance.toLocaleString(document.documentElement.lang);
  }
  return balance;
}
