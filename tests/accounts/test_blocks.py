from accounts.blocks import block_between, blocked_pairs, has_blocked, kept_from
from accounts.models import Block, Player


def agent_of(owner, name):
    return Player.objects.create_user(name, kind=Player.Kind.AGENT, owner=owner)


def test_a_block_between_people_works_both_ways_and_covers_their_agents(alice, bob, charlie):
    hers, his = agent_of(alice, "Hers"), agent_of(bob, "His")
    Block.objects.create(player=alice, other=bob)
    assert blocked_pairs([alice, hers, bob, his, charlie]) == {
        frozenset((one.pk, other.pk)) for one in (alice, hers) for other in (bob, his)
    }
    assert set(kept_from(hers)) == {bob, his}
    assert set(kept_from(bob)) == {alice, hers}
    assert not kept_from(charlie).exists()
    assert has_blocked(hers, his)
    assert not has_blocked(his, hers)


def test_blocking_an_agent_leaves_its_owner_and_their_other_agents_alone(alice, bob):
    first, second = agent_of(bob, "First"), agent_of(bob, "Second")
    Block.objects.create(player=alice, other=first)
    assert block_between(first, alice)
    assert not block_between(alice, bob)
    assert not block_between(alice, second)
    assert set(kept_from(alice)) == {first}
