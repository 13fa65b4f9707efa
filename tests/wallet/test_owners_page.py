import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.lifecycle import exporters
from accounts.models import Player
from portal.account.deletion import delete_account
from portal.account.merge import merge_accounts
from portal.figures import page, summing
from portal.figures.bookmarks import take_new_ids
from portal.models import ActiveDay, Bookmark
from tests.support.figures import check_sums, rows_in, total
from tests.support.games import CLASSIC, practice
from tests.support.races import race
from tests.wallet.doing import buy, give, pay, signed_in
from wallet.models import Product, Purchase, Transfer
from wallet.rewards.ads import reserve_slot
from wallet.store.incoming.simulating import simulate

PAGE = "/admin/portal/dailysum/"


class Analyst:
    def __init__(self):
        self.member = Player.objects.create_user("Ana", is_staff=True)
        self.member.groups.add(Group.objects.get(name="Analyst"))

    def get(self, **query):
        return signed_in(self.member).get(PAGE, query)

    def headlines(self, name, **query):
        return self.get(**query).context["sections"][name].headlines

    def sheet(self, name, **query):
        return rows_in(self.get(csv=name, **query).content)


@pytest.fixture
def analyst(db):
    return Analyst()


@pytest.fixture
def stripe(stripe, settings):
    settings.STRIPE_SECRET_KEY = stripe.go_live()
    return stripe


def move(player):
    practice(player, "self", options=CLASSIC).play(0)


def test_a_late_refund_counts_on_its_own_day_and_leaves_the_sales_month_alone(
    analyst, dana, stripe, clock
):
    intent = buy(stripe, dana, "credits_1200")
    assert analyst.headlines("revenue") == {"USD": "$9.99"}
    clock.advance(days=40)
    stripe.deliver(*stripe.refund(intent, 300))
    assert analyst.headlines("revenue") == {"USD": "\N{MINUS SIGN}$3.00"}
    assert analyst.headlines("revenue", end="2030-03-01") == {"USD": "$9.99"}
    clock.advance(days=2)
    stripe.deliver(stripe.fail_refund(stripe.all("refund")[-1]))
    rows = analyst.sheet("revenue", start="2030-03-01")
    assert [(row["day"], row["net"]) for row in rows] == [
        ("2030-03-01", "9.99"),
        ("2030-04-10", "-3.00"),
        ("2030-04-12", "3.00"),
    ]


def test_currencies_stay_apart_and_tax_is_not_revenue(analyst, dana, stripe, revenuecat):
    intent = buy(stripe, dana, "credits_1200")
    taxed = Purchase.objects.get()
    taxed.cents, taxed.tax_cents, taxed.paid_amount, taxed.currency = 1200, 200, 1080, "eur"
    taxed.save()
    stripe.deliver(*stripe.refund(intent, 600))
    yen = {"price": 1.0, "currency": "JPY", "price_in_purchased_currency": 160}
    unknown = dict.fromkeys(yen)
    for name, price in [("a", yen), ("b", unknown)]:
        revenuecat.deliver(revenuecat.event("NON_RENEWING_PURCHASE", dana, name, **price))
    assert analyst.headlines("revenue") == {"EUR": "4.50 EUR", "JPY": "160 JPY"}
    columns = ("paid", "refunded", "tax", "net", "sold")
    assert {r["currency"]: [r[c] for c in columns] for r in analyst.sheet("revenue")} == {
        "EUR": ["10.80", "5.40", "0.90", "4.50", "1"],
        "JPY": ["160", "0", "", "160", "1"],
        "": ["", "", "", "", "1"],
    }


def test_tests_are_never_added_to_real_money(analyst, dana, stripe, settings):
    simulate("renewal", dana)
    assert "no money stands behind them" in analyst.get().text
    settings.GRIDLOCK_IS_LOCAL = False
    assert analyst.headlines("revenue") == {}
    settings.GRIDLOCK_IS_LOCAL = True
    buy(stripe, dana)
    assert analyst.headlines("revenue") == {"USD": "$0.99"}
    assert "1 test purchase is left out" in analyst.get().text
    assert analyst.headlines("revenue", show="tests") == {"USD": "$4.99"}
    came = {row["kind"]: row["in"] for row in analyst.sheet("credits") if row["in"]}
    assert came == {"purchase": "100", "test_purchase": "600"}


def test_a_payer_counts_once_in_any_dates_and_after_a_merge(analyst, alice, bob, clock):
    for buyer in (alice, bob, alice, alice):
        clock.advance(days=1)
        simulate("purchase", buyer)

    def payers(**dates):
        figures = analyst.headlines("payers", **dates)
        return figures["Payers"], figures["First-time payers"]

    assert [payers(), payers(start="2030-03-04")] == [("2", "2"), ("1", "0")]
    merge_accounts(bob, alice)
    assert [payers(), payers(start="2030-03-03")] == [("1", "1"), ("1", "0")]


def test_a_pass_is_held_until_it_runs_out_or_is_refunded(analyst, alice, bob, clock):
    for buyer in (alice, bob):
        simulate("renewal", buyer)
    clock.advance(days=10)
    simulate("refund", bob)
    clock.advance(days=19)
    simulate("renewal", alice)
    clock.advance(days=31)
    rows = analyst.sheet("payers", start="2030-03-01")
    assert [int(row["pass_holders"]) for row in rows] == [2] * 10 + [1] * 50 + [0]
    assert [total(rows, name) for name in ("new_passes", "renewals", "refunds")] == [2, 1, 1]


def test_a_renewal_that_names_no_first_period_is_no_new_pass(analyst, dana, revenuecat, clock):
    for name in "ab":
        revenuecat.deliver(revenuecat.period("RENEWAL", dana, name, original_transaction_id=None))
        clock.advance(days=30)
    figures = analyst.headlines("payers", start="2030-03-01")
    assert (figures["New passes"], figures["Renewals"]) == ("1", "1")


def test_each_ad_has_one_fate_and_a_release_keeps_its_first_reason(analyst, dana, admob, clock):
    app, slots = signed_in(dana), [reserve_slot(dana) for _slot in range(5)]

    def release(slot, query=""):
        return app.delete(f"/api/v1/wallet/ad-slots/{slot.token}{query}").status_code

    assert release(slots[0], "?reason=bored") == 400
    assert [release(slots[0], f"?reason={why}") for why in ("no_fill", "other")] == [204, 204]
    release(slots[1])
    release(slots[2], "?reason=closed_early")
    assert analyst.headlines("ads")["Released"] == "3"
    clock.advance(minutes=20)
    admob.deliver(admob.callback(slots[2].token))
    reserve_slot(dana)
    row = analyst.sheet("ads")[-1]
    assert {name: int(row[name]) for name in list(row)[2:] if row[name] != "0"} == {
        "reserved": 6,
        "granted": 1,
        "released": 2,
        "lapsed": 2,
        "live": 1,
        "released_no_fill": 1,
        "released_no_reason": 1,
    }


def test_retention_counts_only_days_that_are_over_and_follows_merges_and_deletions(
    analyst, alice, bob, dana, clock
):
    def retention():
        table = analyst.get(start="2030-03-01").context["sections"]["players"].tables[0]
        return [row[1] for row in table.rows]

    for player in (alice, alice, dana):
        move(player)
    clock.advance(days=1)
    move(dana)
    assert retention() == ["too soon"] * 3
    clock.advance(days=6)
    move(bob)
    clock.advance(days=1)
    assert retention() == ["50% (1 of 2)", "0% (0 of 2)", "too soon"]
    merge_accounts(bob, alice)
    move(dana)
    delete_account(dana)
    assert retention() == ["50% (1 of 2)", "50% (1 of 2)", "too soon"]
    people = [row for row in analyst.sheet("players", start="2030-03-01") if row["who"] == "people"]
    assert [int(row["active"]) for row in people] == [2, 1, 0, 0, 0, 0, 0, 1, 1]
    assert total(people, "new") == 2
    assert {row.player for row in ActiveDay.objects.all()} == {alice}
    assert exporters["activeDays"](alice) == ["2030-03-01", "2030-03-08"]


def test_a_move_touches_none_of_these_tables(alice):
    game = practice(alice, "self", options=CLASSIC)
    with CaptureQueriesContext(connection) as queries:
        game.play(0)
    assert queries
    assert not [query for query in queries if "portal_" in str(query["sql"])]


def test_a_row_that_commits_after_a_later_one_is_read_once(dana, clock):
    ids = [give(dana, 1) and Transfer.objects.latest("pk").pk for _row in range(4)]
    bookmark, rows = Bookmark(table="transfers"), Transfer.objects.all()
    assert take_new_ids(bookmark, rows.exclude(pk__in=ids[1:3]), 10) == [ids[0], ids[3]]
    clock.advance(hours=1)
    assert take_new_ids(bookmark, rows.exclude(pk=ids[1]), 10) == [ids[2]]
    assert take_new_ids(bookmark, rows, 10) == [ids[1]]
    assert take_new_ids(bookmark, rows, 10) == []


def test_a_long_history_is_summed_in_steps_and_the_page_says_so(analyst, dana, monkeypatch):
    monkeypatch.setattr(summing, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(page, "MOST_SECONDS_SUMMING", 0)
    give(dana, 10)
    for _spend in range(2):
        pay(dana, 1)
    assert "still being summed" in analyst.get(csv="credits").text
    assert analyst.headlines("credits") == {"In": "10", "Out": "2", "Outstanding at the end": "8"}


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_that_sum_at_once_count_each_row_once(dana, dawdle):
    summing.catch_up(60)
    give(dana, 10)
    dawdle(Bookmark)
    race(lambda: summing.catch_up(60), lambda: summing.catch_up(60))
    check_sums()


def test_a_products_name_stays_text(analyst, dana):
    Product.objects.filter(code="credits_100").update(code="-1-1", name="<i>Gold</i>")
    simulate("purchase", dana)
    assert "&lt;i&gt;Gold" in analyst.get().text
    assert analyst.sheet("revenue")[0]["product"] == "'-1-1"


@pytest.mark.parametrize(
    "query",
    [{"start": "soon"}, {"start": "2030-03-02"}, {"end": "0001-01-01"}, {"csv": "secrets"}],
)
def test_bad_dates_are_explained(analyst, query):
    reply = analyst.get(**query)
    assert (reply.status_code, "errornote" in reply.text) == (400, True)


def test_the_longest_period_has_few_bars_and_ends_today(analyst, alice, clock):
    reply = analyst.get(start="2000-01-01", end="9999-12-31")
    assert reply.context["period"].end == clock.now.date()
    assert "120 days to a bar" in reply.text
