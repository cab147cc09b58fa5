from khgame.ssh.fence import PROBE, Fence


def painted(fence, at):
    fence.new_question()
    assert fence.probe(at) == PROBE and fence.probe(at) == ""
    return fence


def replying():
    fence = painted(Fence(), 0)
    fence.replied()
    return fence


def test_a_terminal_that_never_replies_is_heard_after_a_moment():
    fence = painted(Fence(), 10)
    assert [fence.admits("1", time) for time in (9, 10.1, 10.3)] == [False, False, True]


def test_every_question_in_flight_must_have_been_seen():
    fence = painted(painted(replying(), 10), 11)
    fence.replied()
    assert not fence.admits("1", 12)
    fence.replied()
    assert fence.admits("1", 12)


def test_a_held_key_answers_once_but_another_key_need_not_wait():
    fence = replying()
    fence.heard("enter", 10)
    painted(fence, 10).replied()
    assert not any(fence.admits("enter", 10 + repeat / 30) for repeat in range(90))
    assert fence.admits("2", 13)


def test_a_lost_reply_is_asked_for_again_without_letting_an_old_key_in():
    fence = painted(replying(), 10)
    assert not fence.admits("1", 40)
    assert fence.probe(40) == PROBE
    assert not fence.admits("2", 40.1)
    fence.replied()
    assert fence.admits("2", 41)
