"""One of everything that an address can name, made through the real services."""

import json
from datetime import timedelta
from urllib.parse import urlsplit

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

import engine
from accounts.models import Player
from accounts.signing_in.sign_in_links import SignInTokens
from exams.running.controls import start_exam
from fairplay import review
from fairplay.flags import raise_flag
from fairplay.models import Sanction
from fairplay.renaming import rename
from fairplay.reports import report
from fairplay.rules import Finding
from gateway.agents import claim_url
from matches.setup.challenges import issue_challenge
from matches.setup.terms import Entrant, Proposal
from notifications.models import Device
from notifications.unsubscribing import unsubscribe_url
from portal.pages.site_pages import default_page
from puzzles.attempts import deal
from puzzles.streaks import DAY, today
from tests.support.api import session_token
from tests.support.cast import PASSWORD, register, sign_up
from tests.support.events import Event
from tests.support.games import CLASSIC, practice, standard
from tests.support.hosting import Hosted
from tests.support.providers.stripe import signature
from tests.support.pushes import UNCALLED, answer, next_parcel
from tests.support.puzzles import solution_of, stocked
from tests.support.rated import beat, give_up, rating, seated
from tests.wallet.doing import buy, check_out, give, last_event, signed_in
from tournaments.entering.check_in import call_the_roll
from tournaments.models import Tournament
from tournaments.running.announcements import announce
from tournaments.running.controls import pause
from tournaments.running.sanctions import disqualify
from tournaments.viewing.links import link_of
from wallet.models import Agreement, Code, FraudWarning, Outage, Product, Shop, Tariff
from wallet.rewards.ads import reserve_slot
from wallet.store.buying.receipts import receipt_link
from wallet.store.refund_requests import ask_for_refund

SETTINGS = {
    "ACCOUNT_RATE_LIMITS": False,
    "ACCOUNT_REAUTHENTICATION_TIMEOUT": 24 * 3600,
    "GRIDLOCK_METRICS_TOKEN": "the-metrics-token",
}
GROUPS = {
    "organiser": "Organisers",
    "another organiser": "Organisers",
    "support": "Support",
    "fair play": "Fair play",
    "analyst": "Analyst",
}


class World:
    """Its attributes fill in the table's {names}. Rows of other people's stay out of the cast."""

    password = PASSWORD
    picture = next(iter(engine.games["ultimate"].illustrations()))
    metrics_token = SETTINGS["GRIDLOCK_METRICS_TOKEN"]

    def __init__(self, stripe, revenuecat, admob):
        self.stripe = stripe
        self._people()
        self._agents()
        self._commentary()
        self._games()
        self._money(revenuecat, admob)
        self._events()
        self._hosted_events()
        self._fair_play()
        self._puzzles()
        self._logins()
        self._notifications()
        default_page("terms").save()

    def __getitem__(self, name):
        value = getattr(self, name)
        return getattr(value, "pk", value)

    @property
    def stripe_signature(self):
        return signature(self.stripe_event)

    def _people(self):
        cast = {"player": sign_up("Alice"), "another player": sign_up("Bob")}
        for role, group in GROUPS.items():
            cast[role] = sign_up(role.title().replace(" ", ""))
            cast[role].is_staff = True
            cast[role].save()
            cast[role].groups.add(Group.objects.get(name=group))
        cast["superuser"] = Player.objects.create_superuser("Root", "root@example.com", PASSWORD)
        self.sessions = {role: confirmed_session(person) for role, person in cast.items()}
        guest = Player.objects.create_user("Guest123456", kind=Player.Kind.GUEST)
        self.sessions["guest"] = session_token(guest)
        self.cast, self.player = cast, cast["player"]
        self.email = self.player.email = "the-players-address@example.com"
        self.player.save()
        self.opponent, self.cheat = sign_up("Opponent"), sign_up("Cheat")
        self.newcomer = sign_up("Latecomer")
        self.group = Group.objects.get(name="Support")

    def _agents(self):
        self.callback_token = "the-callbacks-token"
        callback = {
            "autoJoin": False,
            "callbackUrl": UNCALLED,
            "callbackToken": self.callback_token,
        }
        self.agent = register("Helper", self.player, **callback)
        self.webhook_secret = self.agent.agent.webhook_secret
        answer(next_parcel())
        self.agents_game = seated(self.agent, self.opponent, options=CLASSIC, rated=False).id
        self.agents_reply = "the-agents-plan"
        self.delivery = answer(next_parcel(), self.agents_reply.encode())
        self.unclaimed = register("Stray", description="For staff to clear")
        self.claim_token = claim_url(self.unclaimed.agent).rpartition("/")[2]
        self.examinee = register("Candidate", self.player, autoJoin=False, maxGames=1)
        self.exam = start_exam(self.examinee.pk, "laundry", by=self.player)
        self.exams_game = self.exam.games.get().game_id

    def _games(self):
        player, opponent = self.player, self.opponent
        self.finished = beat(player, opponent, moves=2, options=CLASSIC).games.get()
        self.rating = rating(player, "classic")
        self.game = seated(player, opponent, options=CLASSIC, rated=False).row
        private = seated(self.agent, opponent, options=CLASSIC, rated=False, is_private=True)
        self.private_game = private.id
        self.seed = self.game.state["seed"]
        self.practice = practice(player, "self", options=CLASSIC).id
        shopping = seated(player, opponent, game="tactics", rated=False)
        self.shopping = shopping.id
        self.buying = json.dumps({**shopping.turn(0)["validMoves"][0], "nonce": 1})
        proposal = Proposal("ultimate", options=CLASSIC)
        self.sent = issue_challenge(Entrant(player), [opponent], proposal)
        self.invitation = issue_challenge(Entrant(opponent), [player], proposal)
        self.agents_invitation = issue_challenge(Entrant(opponent), [self.agent], proposal)
        self.open_challenge = issue_challenge(Entrant(opponent), [], proposal)

    def _commentary(self):
        """Each seat of two games has a memo and reasoning. One game is over."""
        self.memo, self.opponents_memo = "the-agents-own-notes", "the-opponents-notes"
        self.early_reasoning, self.last_reasoning = "the-agents-thoughts", "the-final-thoughts"
        self.opponents_reasoning = "the-opponents-thoughts"

        def talking(thoughts, opponents_thoughts):
            game = seated(self.agent, self.opponent, options=CLASSIC, rated=False)
            move = standard(0) | {"memo": self.memo, "reasoning": thoughts}
            delivery = answer(next_parcel(), move)
            game.play(
                1, standard(1) | {"memo": self.opponents_memo, "reasoning": opponents_thoughts}
            )
            return game, [delivery, answer(next_parcel())]

        self.talking, in_play = talking(self.early_reasoning, self.opponents_reasoning)
        finished, past = talking(self.last_reasoning, "")
        give_up(finished, self.opponent)
        self.talking, self.talked = self.talking.id, finished.id
        self.deliveries_with_memos = [*in_play, *past]

    def _money(self, revenuecat, admob):
        player, stripe = self.player, self.stripe
        self.tariff, self.product = Tariff.objects.create(), Product.objects.first()
        self.app_user_id = str(player.wallet.app_user_id)
        buy(stripe, player)
        buy(stripe, player)
        self.purchase, regretted = player.wallet.purchases.all()
        self.receipt = urlsplit(receipt_link(self.purchase)).path.rpartition("/")[2]
        self.refund_reason = "the-players-regret"
        self.refund_request = ask_for_refund(player, regretted.pk, self.refund_reason)
        self.order = player.wallet.orders.first()
        self.shop, self.agreement = Shop.objects.create(), Agreement.objects.first()
        self.code = Code.objects.create(text="WELCOME", credits=5, most_uses=100)
        stripe.deliver(stripe.warn_of_fraud(self.purchase.payment.intent))
        self.fraud_warning = FraudWarning.objects.get()
        buy(stripe, player, "pass_monthly")
        self.held_pass = player.wallet.subscriptions.get()
        self.transfer = give(player, 5)
        self.lot = self.transfer.lots.get()
        self.ad_slot = reserve_slot(player).token
        self.outage = Outage.objects.create(began_at=timezone.now(), ended_at=timezone.now())
        revenuecat.deliver(revenuecat.event("NON_RENEWING_PURCHASE", player, product_id="unknown"))
        self.stuck_event = last_event()
        Product.objects.create(code="unknown", name="Now known", credits=1, cents=99)
        self.stripe_event = json.dumps(stripe.pay(check_out(stripe, player))[0])
        paid = revenuecat.event("NON_RENEWING_PURCHASE", player, "another")
        self.revenuecat_event = json.dumps({"event": paid})
        self.revenuecat_auth = revenuecat.settings["REVENUECAT_WEBHOOK_AUTH"]
        admob.deliver(admob.callback(reserve_slot(player).token))  # Fetches its keys.
        self.ad_callback = admob.callback(self.ad_slot)
        self.forged_ad_callback = self.ad_callback.replace("reward_amount=999", "reward_amount=9")

    def _events(self):
        organiser, pair = self.cast["organiser"], [self.player, self.opponent]
        past = Event(pair, organiser).finish(pair)
        self.past_event, (self.pairing,) = past.row, past.pairings()
        self.entry_code = "the-entry-code"
        event = Event([*pair, self.cheat], organiser, prizes=[10], entry_code=self.entry_code)
        self.event, self.entry = event.row, event.entry(self.player)
        self.disqualified = event.entry(self.cheat)
        disqualify(self.disqualified, organiser, "For the table")
        self.open_event = Event([], organiser).id
        self.arena = Event([self.player], organiser, format="arena", minutes=30).id
        roll = Event([self.player], organiser, check_in=True)
        call_the_roll(roll.id, organiser)
        announce(roll.id, organiser, "For the table")
        self.roll_event, self.absent = roll.id, roll.entry(self.player)
        self.announcement = roll.row.announcements.get()
        bans = {"game_name": "tactics", "options": {}, "map_bans": True}
        self.banning_event = Event(pair, organiser, **bans).next_round().id
        self.paused_event = Event([], organiser).id
        pause(self.paused_event, organiser, "For the table")
        self.running_event = Event([self.opponent, self.cheat], organiser).next_round().id
        hidden = {"visibility": "private", "rated": False, "entry_code": "the-private-code"}
        private = Event([self.agent, self.opponent], organiser, **hidden)
        self.private_event = private.next_round().id
        self.private_events_game = private.pairings()[0].series.games.get()
        self.viewing_key = link_of(private.row, organiser).key
        self.event_type = ContentType.objects.get_for_model(Tournament)
        self.tomorrow = f"{timezone.now() + timedelta(days=1):%Y-%m-%dT%H:%M}"

    def _hosted_events(self):
        """The player is their host."""
        hosted, running = Hosted(self.player), Hosted(self.player)
        self.hosted, self.hosts_code, self.pupil = hosted.id, hosted.code, hosted.guest("Ann")
        hosted.guest("Ben")
        pupils = [running.guest(name) for name in ("Ann", "Ben", "Cat")]
        running.next_round().finish_round(pupils).act("pause")
        self.paused_hosted = running.id
        self.hosts_match = next(each for each in running.pairings() if each.b)

    def _fair_play(self):
        referee, evidence = self.cast["fair play"], [self.finished.series_id]
        self.flag = raise_flag(Finding("staff", self.player.pk, None, evidence))
        self.decided_flag = raise_flag(Finding("staff", self.opponent.pk, None, evidence))
        self.sanction = Sanction(kind=Sanction.Kind.VOID_GAINS, player=self.opponent)
        review.confirm(self.decided_flag, referee, "For the table", [self.sanction])
        self.renaming = rename(self.cheat, "Reformed", referee, "For the table")
        self.report_text = "the-reporters-words"
        self.report = report(self.opponent, self.finished, self.report_text)

    def _puzzles(self):
        self.puzzle, self.tomorrows_puzzle = stocked(day=today()), stocked(day=today() + DAY)
        self.puzzle_seed, move = self.puzzle.position["seed"], solution_of(self.puzzle)[0]
        self.puzzle_check = json.dumps({"move": move})
        self.puzzle_move = json.dumps({"move": move, "nonce": 0})
        stocked(number=1)
        self.puzzle_attempt = deal(self.opponent)

    def _notifications(self):
        self.device_token = "the-token-of-the-players-phone"
        self.device = Device.objects.create(
            player=self.player, type="app", name="apns", address=self.device_token
        )
        self.unsubscribing = unsubscribe_url(self.player).rpartition("/")[2]

    def _logins(self):
        player = Player.objects.get(pk=self.player.pk)
        self.address = EmailAddress.objects.create(user=player, email=player.email, primary=True)
        # Whoever has one of these keys is told whose it is.
        holder = self.newcomer
        self.email_key = EmailConfirmationHMAC(
            holder.emailaddress_set.create(email=holder.email)
        ).key
        self.spare_email = "spare@example.com"
        EmailAddress.objects.create(user=player, email=self.spare_email)
        self.reset_key = (
            f"{user_pk_to_url_str(holder)}-{default_token_generator.make_token(holder)}"
        )
        self.reset_user, _, self.reset_token = self.reset_key.partition("-")
        self.sign_in_token = SignInTokens().make_token(self.opponent)
        self.totp_secret = generate_totp_secret()
        self.authenticator = TOTP.activate(player, self.totp_secret).instance
        self.recovery_code = RecoveryCodes.activate(player).get_unused_codes()[0]
        self.social_app = SocialApp.objects.create(provider="github", name="GitHub", client_id="x")
        self.social_account = SocialAccount.objects.create(user=player, provider="github", uid="1")
        self.social_token = SocialToken.objects.create(account=self.social_account, token="x")


def confirmed_session(person):
    """With the password given again, as the second factor's pages ask."""
    client = signed_in(person)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client.session.session_key
