from khgame.ssh.screens.typeahead import PROBE, TypeaheadGuard


def painted(typeahead, at):
    typeahead.new_question()
    assert typeahead.probe(at) == PROBE and typeahead.probe(at) == ""
    return typeahead


def replying():
    typeahead = painted(TypeaheadGuard(), 0)
    typeahead.replied()
    return typeahead


def test_a_terminal_that_never_replies_is_heard_after_a_moment():
    typeahead = painted(TypeaheadGuard(), 10)
    assert [typeahead.admits("1", time) for time in (9, 10.1, 10.3)] == [False, False, True]


def test_every_question_in_flight_must_have_been_seen():
    typeahead = painted(painted(replying(), 10), 11)
    typeahead.replied()
    assert not typeahead.admits("1", 12)
    typeahead.replied()
    assert typeahead.admits("1", 12)


def test_a_held_key_answers_once_but_another_key_need_not_wait():
    typeahead = replying()
    typeahead.heard("enter", 10)
    painted(typeahead, 10).replied()
    assert not any(typeahead.admits("enter", 10 + repeat / 30) for repeat in range(90))
    assert typeahead.admits("2", 13)


def test_a_lost_reply_is_asked_for_again_without_letting_an_old_key_in():
    typeahead = painted(replying(), 10)
    assert not typeahead.admits("1", 40)
    assert typeahead.probe(40) == PROBE
    assert not typeahead.admits("2", 40.1)
    typeahead.replied()
    assert typeahead.admits("2", 41)
